// Where a fifo's objects are kept, how many there really are, and their locks.

#include "Elaborate/Fifos.h"

using namespace mlir;

namespace tileproof {
namespace {

/// More objects than this cannot be served by any tile's descriptors or locks.
constexpr int64_t mostObjects = 1024;

int32_t repeatsOf(aie::FifoOp fifo) {
  return static_cast<int32_t>(fifo.getRepeatCount().value_or(1));
}

bool isStreamEnd(aie::FifoOp fifo, unsigned end) {
  aie::EndPortAttr port = fifo.getEndPort(end);
  return port && port.getBundle() == aie::WireBundle::Core;
}

bool reaches(const Device &device, Coord user, Coord owner) {
  return device.kindOf(user) == TileKind::Memory
             ? device.dmaWindow(user, owner).has_value()
             : device.coreReaches(user, owner);
}

} // namespace

std::optional<Coord> Fifos::sharedTile(Fifo &fifo) {
  aie::FifoOp op = fifo.op;
  if (fifo.ends.size() != 2 || fifo.ends[0].link || fifo.ends[1].link ||
      op.getTransportMode() == aie::TransportMode::Dma || op.getRepeatCount() ||
      isStreamEnd(op, 0) || isStreamEnd(op, 1) || op.getConsumerElemType() ||
      !op.getDimensionsToStream().empty() ||
      !op.getDimensionsFromStream(0).empty())
    return std::nullopt;
  Coord producer = fifo.ends[0].tile;
  Coord consumer = fifo.ends[1].tile;
  auto bothReach = [&](Coord owner) {
    return reaches(work.device, producer, owner) &&
           reaches(work.device, consumer, owner);
  };
  if (fifo.allocate)
    if (Coord tile = work.tileOf(fifo.allocate.getDelegateTile());
        bothReach(tile))
      return tile;
  for (Coord tile : {producer, consumer})
    if (bothReach(tile))
      return tile;
  return std::nullopt;
}

Coord Fifos::homeFor(Coord tile, uint64_t bytes) {
  Coord home = tile;
  if (work.device.kindOf(tile) == TileKind::Memory)
    for (int32_t shift : {0, -1, 1})
      if (Coord near = {tile.column + shift, tile.row};
          work.device.contains(near) &&
          bytesUsed[near] + bytes <= work.device.limits(near).memoryBytes) {
        home = near;
        break;
      }
  bytesUsed[home] += bytes;
  return home;
}

Fifos::Slice Fifos::makePool(Fifo &fifo, unsigned end, Coord tile,
                             int64_t objects) {
  Pool pool = {fifo.cargo(end), tile};
  if (objects < 1 || objects > mostObjects) {
    work.error(Rule::TileOverfull, pool.fifo.at,
               cat(pool.fifo.name, " cannot have ", objects, " objects on ",
                   work.describe(tile)));
    objects = 1;
  }
  ArrayAttr initial = end == 0 ? fifo.op.getInitValuesAttr() : nullptr;
  for (size_t i = 0; std::cmp_less(i, objects); ++i) {
    Buffer buffer = {pool.fifo.name, pool.fifo.at,
                     homeFor(tile, pool.fifo.objectBytes),
                     pool.fifo.objectBytes};
    if (initial && i < initial.size() &&
        buffer.bytes <= work.device.limits(tile).memoryBytes)
      buffer.initial = bytesOf(cast<ElementsAttr>(initial[i]));
    pool.buffers.push_back(work.addBuffer(std::move(buffer)));
  }
  work.configuration.pools.push_back(pool);
  return {static_cast<uint32_t>(work.configuration.pools.size() - 1), 0,
          pool.fifo.objectBytes};
}

void Fifos::addLocks(Slice &slice, Fifo &owner, Coord tile, bool startsFull) {
  if (owner.op.getDisableSynchronization())
    return;
  const Pool &pool = work.configuration.pools[slice.pool];
  auto add = [&](std::vector<LockId> &to, int32_t initial, bool countsFree) {
    if (std::optional<LockId> lock =
            work.takeLock(tile, std::nullopt,
                          {"", pool.fifo.at, initial, slice.pool, countsFree}))
      to.push_back(*lock);
  };
  if (!work.device.architecture->countingLocks) {
    for (size_t i = 0; i < pool.buffers.size(); ++i)
      add(slice.free, startsFull, !startsFull);
    slice.full = slice.free;
    return;
  }
  int64_t worth = int64_t{slice.repeats} * std::ssize(pool.buffers);
  if (worth > maxLockValue) {
    work.error(Rule::LockOutOfRange, pool.fifo.at,
               cat("the locks of ", pool.fifo.name, " on ", work.describe(tile),
                   " would count to ", worth, ", but a lock holds only 0 to ",
                   maxLockValue));
    return;
  }
  add(slice.free, startsFull ? 0 : static_cast<int32_t>(worth), true);
  add(slice.full, startsFull ? static_cast<int32_t>(worth) : 0, false);
}

void Fifos::allocateEnd(Fifo &fifo, unsigned index) {
  End &end = fifo.ends[index];
  aie::FifoOp op = fifo.op;
  if (end.link || isStreamEnd(op, index) ||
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

  Slice slice = makePool(fifo, index, end.tile, objects);
  if (objects != depth)
    work.configuration.pools[slice.pool].overriddenDepth = depth;
  slice.repeats = end.produces ? repeatsOf(op) : 1;
  addLocks(slice, fifo, end.tile, startsFull);
  end.slices = {slice};
}

void Fifos::allocateLink(aie::FifoLinkOp link) {
  LinkEnds ends = *endsOf(link);
  auto [input, inputEnd] = ends.inputs.front();
  Fifo *output = ends.outputs.front();
  Coord tile = output->ends.front().tile;
  bool joins = ends.inputs.size() > 1;
  bool distributes = ends.outputs.size() > 1;
  if (link.isTimeShared() || (joins && distributes) ||
      work.device.limits(tile).memoryBytes == 0)
    return work.gap(link, "this kind of link");

  bool outputOwns =
      joins ||
      (!distributes &&
       (output->op.getInitValues() ||
        (output->cargo(0).objectBytes > input->cargo(inputEnd).objectBytes &&
         !output->op.getPadDimensions())));
  Fifo &owner = outputOwns ? *output : *input;
  unsigned ownerEnd = outputOwns ? 0 : inputEnd;
  Coord home = tile;
  if (owner.allocate)
    if (Coord wanted = work.tileOf(owner.allocate.getDelegateTile());
        work.device.dmaWindow(tile, wanted))
      home = wanted;
  Slice whole = makePool(owner, ownerEnd, home, owner.op.getDepth(ownerEnd));

  SmallVector<int64_t> offsets =
      joins ? link.getJoinOffsets() : link.getDistributeOffsets();
  size_t branches = std::max(ends.inputs.size(), ends.outputs.size());
  if (branches == 1 || offsets.size() != branches)
    offsets.assign(branches, 0);
  uint64_t elementBytes = owner.cargo(ownerEnd).elementBytes;
  for (size_t i = 0; i < branches; ++i) {
    auto [from, fromEnd] = ends.inputs[joins ? i : 0];
    Fifo *to = ends.outputs[distributes ? i : 0];
    Slice slice = whole;
    slice.offsetBytes = offsets[i] * elementBytes;
    uint64_t end =
        i + 1 < branches ? offsets[i + 1] * elementBytes : whole.bytes;
    if (slice.offsetBytes > end || end > whole.bytes)
      return work.gap(link,
                      "a link whose offsets do not rise within the object");
    slice.bytes = end - slice.offsetBytes;
    slice.repeats = repeatsOf(to->op);
    addLocks(slice, owner, tile, outputOwns && output->op.getInitValues());
    from->ends[fromEnd].slices.push_back(slice);
    to->ends.front().slices.push_back(slice);
  }
}

void Fifos::allocate() {
  collect();
  for (const Buffer &buffer : work.configuration.buffers)
    bytesUsed[buffer.tile] += buffer.bytes;

  DenseSet<Operation *> linksDone;
  for (Fifo &fifo : fifos) {
    if (fifo.op.getPacket() || fifo.op.getPlio())
      work.gap(fifo.op, "a fifo that uses packets or PLIO");
    if (std::optional<Coord> tile = sharedTile(fifo)) {
      fifo.split = false;
      Slice slice = makePool(fifo, 0, *tile, fifo.op.getDepth(0));
      addLocks(slice, fifo, *tile, fifo.op.getInitValues().has_value());
      fifo.ends[0].slices = fifo.ends[1].slices = {slice};
      continue;
    }
    for (auto [index, end] : llvm::enumerate(fifo.ends)) {
      allocateEnd(fifo, index);
      if (end.link && linksDone.insert(end.link).second)
        allocateLink(end.link);
    }
  }

  // Pinned channels go first, then those that must reach a neighbour's memory.
  auto urgency = [&](Fifo &fifo, unsigned index) {
    if (aie::EndPortAttr port = fifo.op.getEndPort(index);
        port && port.getChannel())
      return 0;
    const End &end = fifo.ends[index];
    for (const Slice &slice : end.slices)
      for (uint32_t buffer : work.configuration.pools[slice.pool].buffers)
        if (work.configuration.buffers[buffer].tile != end.tile)
          return 1;
    return 2;
  };
  for (int round = 0; round < 3; ++round)
    for (Fifo &fifo : fifos)
      for (unsigned index = 0; fifo.split && index < fifo.ends.size(); ++index)
        if (urgency(fifo, index) == round)
          takePort(fifo, index);
  exposeToCores();
}

} // namespace tileproof
