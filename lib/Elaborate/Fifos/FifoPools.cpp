// Where a fifo's objects are kept, how many there really are, and their locks.

#include "Elaborate/Fifos/Fifos.h"
#include "Elaborate/Steps.h"

using namespace mlir;

namespace tileproof {

PoolSlice Fifos::makePool(Fifo &fifo, unsigned end, Coord tile,
                          int64_t objects) {
  return addPool(work, {fifo.payload(end), tile}, fifo.symbol(end), objects,
                 end == 0 ? fifo.op.getInitValuesAttr() : nullptr);
}

void Fifos::guard(PoolSlice &slice, Fifo &owner, unsigned end, Coord tile,
                  bool startsFull, unsigned number) {
  if (!owner.op.getDisableSynchronization())
    addLocks(work, slice, tile, owner.symbol(end), number, startsFull);
}

void Fifos::allocateExternal(Fifo &fifo, unsigned index) {
  End &end = fifo.ends[index];
  Pool pool = {.fifo = fifo.payload(index), .tile = end.tile, .external = true};
  for (Value buffer : end.externals.getExternalBuffers()) {
    if (!work.externals.contains(buffer))
      return work.markUnsupported(end.externals);
    pool.buffers.push_back(work.externals[buffer]);
  }
  if (pool.buffers.empty())
    return;
  PoolSlice slice = addPool(work, pool, "", std::ssize(pool.buffers), nullptr);
  slice.bytes = work.configuration.externals[pool.buffers.front()].bytes;
  guard(slice, fifo, index, end.tile, /*startsFull=*/false);
  end.slices = {slice};
}

void Fifos::allocateEnd(Fifo &fifo, unsigned index) {
  End &end = fifo.ends[index];
  aie::FifoOp op = fifo.op;
  if (end.externals && work.device.kindOf(end.tile) == TileKind::Shim)
    return allocateExternal(fifo, index);
  if (end.link || op.isStreamEnd(index) ||
      work.device.limits(end.tile).memoryBytes == 0)
    return;
  bool startsFull = end.produces && op.getInitValues();
  int64_t depth = op.getDepth(index);
  bool ownDepth =
      op.hasDepthList() &&
      (end.produces || op.getDimensionsFromStream(index - 1).empty());
  int64_t objects = depth;
  if (!ownDepth && !startsFull && end.largestAcquire > 0)
    objects =
        end.largestAcquire == 1 && depth == 1 ? 1 : end.largestAcquire + 1;

  std::string name = fifo.payload(index).name;
  if (op.hasDepthList() && objects != depth)
    work.design.warnings.add(
        Rule::LoweringDiffers, idOf(op),
        cat(name, " gets ", counted(objects, "object"), " on tile ", end.tile,
            ", not ", depth,
            ": mlir-aie ignores the listed depth of a core that has "
            "dimensionsFromStream"));
  if (end.produces && end.isUnrolled && objects > 1 && fifo.repeats() > 1 &&
      work.compilers.mayLack(Feature::RunTimeObjectCounts))
    work.design.warnings.add(
        Rule::LoweringDiffers, idOf(op),
        cat("when mlir-aie before ",
            firstVersionWith(Feature::RunTimeObjectCounts),
            " unrolls the loop that fills ", name,
            ", repeat_count makes it leave out acquires and keep their "
            "releases; dynamic_objfifo_lowering = true on the core avoids "
            "that"));

  PoolSlice slice = makePool(fifo, index, end.tile, objects);
  if (objects != depth)
    work.configuration.pools[slice.pool].overriddenDepth = depth;
  slice.repeats = end.produces ? fifo.repeats() : 1;
  // Constants that are sent again have nobody to wait for.
  if (!startsFull || end.largestAcquire > 0 ||
      op.getIterCount().value_or(1) == 1 ||
      !work.compilers.has(Feature::InitialValuesRepeat))
    guard(slice, fifo, index, end.tile, startsFull);
  end.slices = {slice};
}

void Fifos::allocate() {
  collect();
  DenseSet<Operation *> linksDone;
  for (Fifo &fifo : fifos) {
    if (auto [answer, tile] = work.sharing.of(fifo.op, work.tiles);
        answer == Sharing::Yes) {
      fifo.split = false;
      PoolSlice slice = makePool(fifo, 0, tile, fifo.op.getDepth(0));
      guard(slice, fifo, 0, tile, fifo.op.getInitValues().has_value());
      fifo.ends[0].slices = fifo.ends[1].slices = {slice};
      continue;
    }
    for (auto [index, end] : llvm::enumerate(fifo.ends)) {
      allocateEnd(fifo, index);
      if (end.link && linksDone.insert(end.link).second)
        allocateLink(end.link);
    }
  }
  spillObjects(work);
  if (work.compilers.choice.flags.packetFifos)
    sendAllAsPackets();
  takePorts();
  exposeToCores();
}

} // namespace tileproof
