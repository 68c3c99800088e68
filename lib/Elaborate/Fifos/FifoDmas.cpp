// The BDs and flows that carry a split fifo's objects.

#include "Elaborate/Fifos/Fifos.h"
#include "Elaborate/Routes/Flows.h"

using namespace mlir;

namespace tileproof {

void Fifos::programEnd(Fifo &fifo, unsigned index) {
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
  } else if (kind == TileKind::Memory) {
    ring.passes = op.getIterCount();
  }
  ring.headers = end.headers;
  if (end.produces && fifo.packet && ring.headers.empty())
    ring.headers = {*fifo.packet};
  programRing(work, ring);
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

void Fifos::program() {
  for (Fifo &fifo : fifos) {
    for (unsigned index = 0; index < fifo.ends.size(); ++index)
      programEnd(fifo, index);
    route(fifo);
    if (fifo.op.getIterCount() && llvm::none_of(fifo.ends, [&](const End &end) {
          return work.device.kindOf(end.tile) == TileKind::Memory;
        }))
      work.markUnsupported(fifo.op, "an iter_count without a mem tile");
  }
}

} // namespace tileproof
