// The BDs and flows that carry a split fifo's objects.

#include "Elaborate/Fifos/Fifos.h"
#include "Elaborate/Routes/Flows.h"

using namespace mlir;

namespace tileproof {

std::optional<int64_t> Fifos::passesOf(Fifo &fifo, unsigned index) {
  std::optional<int64_t> passes = fifo.op.getIterCount();
  auto isOnMemTile = [&](const End &end) {
    return work.device.kindOf(end.tile) == TileKind::Memory;
  };
  if (!passes)
    return std::nullopt;
  // Beside a mem tile, a core tile's chain is endless for older compilers.
  const Compilers &compilers = work.compilers;
  bool endsAll = compilers.has(Feature::IterCountOnCoreTile) &&
                 (compilers.isNamed() || llvm::none_of(fifo.ends, isOnMemTile));
  const End &end = fifo.ends[index];
  int64_t repeated = *passes * (end.produces ? 1 : fifo.repeats());
  if (endsAll)
    return repeated;
  if (isOnMemTile(end))
    return passes;

  auto bytesOfPass = [&](const End &each) {
    uint64_t bytes = 0;
    for (const PoolSlice &slice : each.slices)
      bytes +=
          slice.bytes * work.configuration.pools[slice.pool].buffers.size();
    return bytes;
  };
  const End &other = *llvm::find_if(fifo.ends, isOnMemTile);
  if (!compilers.isNamed() &&
      !compilers.predate(Feature::IterCountOnCoreTile) &&
      bytesOfPass(end) < bytesOfPass(other))
    work.design.warnings.add(
        Rule::CompilerDependent, idOf(fifo.op),
        cat("mlir-aie since ", firstVersionWith(Feature::IterCountOnCoreTile),
            " also ends the chain of ", work.describe(end.tile), " after ",
            "iter_count passes, which move fewer bytes than the mem tile's; "
            "name your version with --compiler=YYYY-MM"));
  return std::nullopt;
}

void Fifos::programEnd(Fifo &fifo, unsigned index, std::vector<Ring> &rings) {
  const End &end = fifo.ends[index];
  aie::FifoOp op = fifo.op;
  if (end.tile.row > 0) {
    Rearming &rearming = work.rearmings[op.getSymName()];
    if (end.port && end.port->kind == Port::Dma)
      rearming.channels.push_back(*end.port);
    for (const PoolSlice &slice : end.slices)
      llvm::append_range(rearming.locks,
                         llvm::concat<const LockId>(slice.free, slice.full));
  }
  if (!end.port || end.port->kind != Port::Dma || end.slices.empty())
    return;

  Ring ring = {*end.port, fifo.payload(index), end.slices};
  ring.dimensions = {end.produces ? op.getDimensionsToStream()
                                  : op.getDimensionsFromStream(index - 1)};
  if (end.produces && op.getPadDimensions())
    ring.paddings = {*op.getPadDimensions()};
  ring.padWord = op.getPadValue();
  // On a mem tile the smaller side of a link moves whole objects of the pool.
  TileKind kind = work.device.kindOf(end.tile);
  if (!ring.paddings.empty() || (end.link && kind == TileKind::Core))
    ring.bytes = ring.payload.objectBytes;
  if (end.produces && end.slices.front().window) {
    ring.bytes = ring.payload.elementBytes;
    for (aie::DimensionAttr dimension : op.getDimensionsToStream())
      ring.bytes =
          llvm::SaturatingMultiply<uint64_t>(*ring.bytes, dimension.getSize());
  } else if (kind != TileKind::Shim) {
    ring.passes = passesOf(fifo, index);
  }
  ring.headers = end.headers;
  if (end.produces && fifo.packet && ring.headers.empty())
    ring.headers = {*fifo.packet};
  ring.op = op;
  rings.push_back(std::move(ring));
}

void Fifos::route(Fifo &fifo) {
  if (llvm::any_of(fifo.ends, [](const End &end) { return !end.port; }))
    return;
  Junction from = junctionOf(*fifo.ends.front().port);
  for (const End &end : llvm::drop_begin(fifo.ends)) {
    if (fifo.packet)
      addPacketFlow(work, from, junctionOf(*end.port), {fifo.packet->id},
                    idOf(fifo.op));
    else
      addFlow(work, from, junctionOf(*end.port), idOf(fifo.op));
  }
}

void Fifos::program(std::vector<Ring> &rings) {
  for (Fifo &fifo : fifos) {
    for (unsigned index = 0; index < fifo.ends.size(); ++index)
      programEnd(fifo, index, rings);
    route(fifo);
  }
}

} // namespace tileproof
