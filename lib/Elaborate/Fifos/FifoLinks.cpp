// The pool that the fifos of a link share.

#include "Elaborate/Fifos/Fifos.h"
#include "Elaborate/Routes/Flows.h"

using namespace mlir;

namespace tileproof {

void Fifos::allocateTimeShared(const LinkEnds &ends) {
  auto [input, inputEnd] = ends.inputs.front();
  End &filler = input->ends[inputEnd];
  End &drainer = ends.outputs.front()->ends.front();
  bool merges = ends.inputs.size() > 1;
  Fifo &owner = merges ? *ends.outputs.front() : *input;
  unsigned ownerEnd = merges ? 0 : inputEnd;
  PoolSlice slice =
      makePool(owner, ownerEnd, filler.tile, owner.op.getDepth(ownerEnd));
  guard(slice, owner, ownerEnd, filler.tile, /*startsFull=*/false);
  filler.slices = drainer.slices = {slice};

  // The fifos on each side share one channel, and packets tell them apart.
  for (auto [fifo, end] : ends.inputs) {
    if (merges && !fifo->packet)
      fifo->packet = takePacketId(work, nullptr);
    if (fifo != input)
      fifo->ends[end].shares = &filler;
  }
  for (Fifo *fifo : ends.outputs) {
    if (!fifo->packet && ends.outputs.size() > 1)
      fifo->packet = takePacketId(work, nullptr);
    if (fifo->packet)
      drainer.headers.push_back(*fifo->packet);
    if (fifo != ends.outputs.front())
      fifo->ends.front().shares = &drainer;
  }
}

bool Fifos::allocateWindows(Fifo &input, unsigned end, Fifo &output) {
  PayloadInfo payload = input.payload(end);
  Coord tile = input.ends[end].tile;
  uint64_t last = aie::lastIndex(output.op.getDimensionsToStream());
  uint64_t elements = 1;
  for (aie::DimensionAttr dimension : output.op.getDimensionsToStream())
    elements =
        llvm::SaturatingMultiply<uint64_t>(elements, dimension.getSize());
  uint64_t bytes = llvm::SaturatingMultiply(last, payload.elementBytes);
  // A larger output that its own pattern covers just gathers several inputs.
  bool gathers = bytes < output.payload(0).objectBytes && elements <= last + 1;
  if (bytes < payload.objectBytes || gathers || payload.objectBytes == 0 ||
      work.device.kindOf(tile) != TileKind::Memory)
    return false;
  auto window = static_cast<uint32_t>(
      std::min<uint64_t>(bytes / payload.objectBytes + 1, maxLockValue));
  int64_t objects =
      std::clamp<int64_t>(input.op.getDepth(end), window, maxLockValue + 1);
  Pool pool = {payload, tile};
  pool.buffers.assign(objects, work.addBuffer({payload.name, payload.at, tile,
                                               objects * payload.objectBytes}));
  PoolSlice slice = addPool(work, pool, "", objects, nullptr);
  slice.window = window;
  guard(slice, input, end, tile, /*startsFull=*/false);
  input.ends[end].slices = output.ends.front().slices = {slice};
  return true;
}

void Fifos::allocateLink(aie::FifoLinkOp link) {
  LinkEnds ends = endsOf(link);
  auto [input, inputEnd] = ends.inputs.front();
  Fifo *output = ends.outputs.front();
  Coord tile = output->ends.front().tile;
  bool joins = ends.inputs.size() > 1;
  bool distributes = ends.outputs.size() > 1;
  if (work.device.limits(tile).memoryBytes == 0)
    return work.markUnsupported(link, "a link on a shim tile");
  if (link.isTimeShared())
    return allocateTimeShared(ends);
  if (!joins && !distributes && allocateWindows(*input, inputEnd, *output))
    return;

  bool outputOwns =
      joins || (!distributes && (output->op.getInitValues() ||
                                 (output->payload(0).objectBytes >
                                      input->payload(inputEnd).objectBytes &&
                                  !output->op.getPadDimensions())));
  Fifo &owner = outputOwns ? *output : *input;
  unsigned ownerEnd = outputOwns ? 0 : inputEnd;
  Coord home = tile;
  if (owner.allocate)
    if (Coord wanted = work.tileOf(owner.allocate.getDelegateTile());
        work.device.dmaWindow(tile, wanted))
      home = wanted;
  PoolSlice whole =
      makePool(owner, ownerEnd, home, owner.op.getDepth(ownerEnd));

  SmallVector<int64_t> offsets =
      joins ? link.getJoinOffsets() : link.getDistributeOffsets();
  size_t branches = std::max(ends.inputs.size(), ends.outputs.size());
  if (branches == 1 || offsets.size() != branches)
    offsets.assign(branches, 0);
  uint64_t elementBytes = owner.payload(ownerEnd).elementBytes;
  for (size_t i = 0; i < branches; ++i) {
    auto [from, fromEnd] = ends.inputs[joins ? i : 0];
    Fifo *to = ends.outputs[distributes ? i : 0];
    PoolSlice slice = whole;
    slice.offsetBytes = offsets[i] * elementBytes;
    uint64_t end =
        i + 1 < branches ? offsets[i + 1] * elementBytes : whole.bytes;
    if (slice.offsetBytes > end || end > whole.bytes)
      return work.markUnsupported(
          link, "a link whose offsets do not rise within the object");
    slice.bytes = end - slice.offsetBytes;
    slice.repeats = to->repeats();
    guard(slice, owner, ownerEnd, tile,
          outputOwns && output->op.getInitValues(), i);
    from->ends[fromEnd].slices.push_back(slice);
    to->ends.front().slices.push_back(slice);
  }
}

} // namespace tileproof
