#include "Elaborate/Dma/Rings.h"

#include "Dialect/IR/LaterAttributes.h"
#include "Elaborate/Dma/Chains.h"
#include "Elaborate/Dma/Layout.h"

#include <numeric>

using namespace mlir;

namespace tileproof {
namespace {

/// More objects than this cannot be served by any tile's BDs or locks.
constexpr int64_t mostObjects = 1024;

template <typename Entry>
ArrayRef<Entry> entryFor(const std::vector<ArrayRef<Entry>> &all,
                         size_t slice) {
  return all.empty() ? ArrayRef<Entry>() : all[slice % all.size()];
}

void addLockUses(Elaboration &work, const Ring &ring, const PoolSlice &slice,
                 uint32_t object, BufferDescriptor &descriptor) {
  if (slice.free.empty() || slice.full.empty())
    return;
  // A sender empties its pool, and a receiver fills its own.
  bool sends = ring.channel.sends();
  auto number = [&](const std::vector<LockId> &locks) {
    return work
        .lockNumberFor(ring.channel, locks[object % locks.size()],
                       ring.payload.at)
        .value_or(0);
  };
  uint32_t takes = number(sends ? slice.full : slice.free);
  uint32_t gives = number(sends ? slice.free : slice.full);
  if (work.device.architecture->countingLocks) {
    int32_t worth = sends ? 1 : slice.repeats;
    descriptor.acquire = {takes, LockAction::AcquireAtLeast, worth};
    descriptor.release = {gives, LockAction::Release, worth};
  } else {
    descriptor.acquire = {takes, LockAction::Acquire, sends};
    descriptor.release = {gives, LockAction::Release, !sends};
  }
  descriptor.acquireAt = ring.payload.at;
}

/// The compiler refuses a BD whose pattern leaves its buffer.
bool staysInObject(Elaboration &work, const PayloadInfo &fifo,
                   ArrayRef<aie::DimensionAttr> dimensions, uint64_t bytes) {
  uint64_t last = 0;
  for (aie::DimensionAttr dimension : dimensions)
    last = llvm::SaturatingMultiplyAdd<uint64_t>(
        std::max<int64_t>(dimension.getSize(), 1) - 1, dimension.getStride(),
        last);
  uint64_t elements = bytes / fifo.elementBytes;
  if (last == 0 || last < elements)
    return true;
  work.error(Rule::DmaOutOfMemory, fifo.at,
             cat("the dimensions of ", fifo.name, " reach element ", last,
                 " of an object that has ", elements));
  return false;
}

std::optional<BufferDescriptor> describeSlice(Elaboration &work,
                                              const Ring &ring, size_t index,
                                              uint32_t object) {
  const PoolSlice &slice = ring.slices[index];
  const Pool &pool = work.configuration.pools[slice.pool];
  const PayloadInfo &payload = ring.payload;
  std::optional<uint64_t> address =
      pool.external
          ? HostAddress::ofExternal(pool.buffers[object])
          : work.addressFor(ring.channel, pool.buffers[object], payload.at);
  if (!address)
    return std::nullopt;
  uint64_t offset =
      slice.offsetBytes + (slice.window ? object * slice.bytes : 0);
  if (offset % wordBytes != 0) {
    work.error(Rule::BadDescriptor, payload.at,
               cat("the part of each object that belongs to ", payload.name,
                   " starts at byte ", offset,
                   ", but a DMA moves only whole words of ", wordBytes));
    return std::nullopt;
  }
  Layout layout = {static_cast<int64_t>(payload.elementBytes), 0,
                   static_cast<int64_t>(ring.bytes.value_or(slice.bytes) /
                                        payload.elementBytes)};
  addSteps(layout, entryFor(ring.dimensions, index));
  pad(layout, entryFor(ring.paddings, index));
  if (!ring.bytes && !entryFor(ring.paddings, index).empty()) {
    layout.length = 1;
    for (const Layout::Step &step : layout.steps)
      layout.length = llvm::SaturatingMultiply<uint32_t>(
          layout.length, step.padBefore + step.size + step.padAfter);
  }
  if (!pool.external && !slice.window &&
      !staysInObject(work, payload, entryFor(ring.dimensions, index),
                     work.configuration.buffers[pool.buffers[object]].bytes))
    return std::nullopt;
  std::optional<BufferDescriptor> descriptor = describeTransfer(
      work, ring.channel, *address + offset, layout, payload.at);
  if (!descriptor)
    return std::nullopt;
  if (!pool.external)
    descriptor->buffer = pool.buffers[object];
  if (slice.window && ring.channel.sends())
    descriptor->circle = {offset, pool.buffers.size() * slice.bytes};
  addLockUses(work, ring, slice, object, *descriptor);
  return descriptor;
}

} // namespace

PoolSlice addPool(Elaboration &work, Pool pool, const std::string &symbol,
                  int64_t objects, ArrayAttr initial) {
  uint64_t bytes = pool.fifo.objectBytes;
  if (auto wanted = work.options.depths.find(pool.fifo.name);
      wanted != work.options.depths.end() && pool.buffers.empty() && !initial)
    objects = wanted->second;
  if (objects < 1 || objects > mostObjects) {
    work.error(Rule::TileOverfull, pool.fifo.at,
               cat(pool.fifo.name, " cannot have ", objects, " objects on ",
                   work.describe(pool.tile)));
    objects = 1;
  }
  for (size_t i = pool.buffers.size(); std::cmp_less(i, objects); ++i) {
    Buffer buffer = {pool.fifo.name, pool.fifo.at, pool.tile, bytes};
    buffer.symbol = cat(symbol, "_buff_", i);
    if (initial && i < initial.size() &&
        bytes <= work.device.limits(pool.tile).memoryBytes)
      buffer.initial = bytesOf(cast<ElementsAttr>(initial[i]));
    pool.buffers.push_back(work.addBuffer(std::move(buffer)));
    if (work.device.kindOf(pool.tile) == TileKind::Memory)
      work.spillable.push_back(pool.buffers.back());
  }
  work.configuration.pools.push_back(std::move(pool));
  return {static_cast<uint32_t>(work.configuration.pools.size() - 1), 0, bytes};
}

void addLocks(Elaboration &work, PoolSlice &slice, Coord tile,
              const std::string &symbol, unsigned number, bool startsFull) {
  Pool &pool = work.configuration.pools[slice.pool];
  pool.guarded = true;
  auto add = [&](std::vector<LockId> &to, int32_t initial, bool countsFree,
                 const std::string &suffix) {
    if (std::optional<LockId> lock =
            work.takeLock(tile, std::nullopt,
                          {"", pool.fifo.at, initial, slice.pool, countsFree,
                           symbol + suffix}))
      to.push_back(*lock);
  };
  if (!work.device.architecture->countingLocks) {
    for (size_t i = 0; i < pool.buffers.size(); ++i)
      add(slice.free, startsFull, !startsFull, cat("_lock_", i));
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
  add(slice.free, startsFull ? 0 : static_cast<int32_t>(worth), true,
      cat("_prod_lock_", number));
  add(slice.full, startsFull ? static_cast<int32_t>(worth) : 0, false,
      cat("_cons_lock_", number));
}

static void programRing(Elaboration &work, const Ring &ring) {
  const Port &channel = ring.channel;
  const PoolSlice &first = ring.slices.front();
  OpId at = ring.payload.at;
  if (ring.passes && !checkRuns(work, *ring.passes, at))
    return;
  size_t objects = work.configuration.pools[first.pool].buffers.size();
  // A ring over one object repeats it by itself.
  int32_t copies =
      channel.sends() && (objects > 1 || ring.passes || ring.headers.size() > 1)
          ? first.repeats
          : 1;
  // The first window needs all its objects, and each later one just one more.
  size_t lead = channel.sends() && first.window > 1 ? 1 : 0;
  size_t turns = std::lcm(objects, std::max<size_t>(ring.headers.size(), 1));

  std::vector<WriteDescriptor> chain;
  for (size_t turn = 0; turn < turns + lead; ++turn)
    for (size_t i = 0; i < copies * ring.slices.size(); ++i) {
      std::optional<BufferDescriptor> descriptor =
          describeSlice(work, ring, i % ring.slices.size(), turn % objects);
      std::optional<uint32_t> number =
          descriptor ? work.takeDescriptor(channel, std::nullopt, at)
                     : std::nullopt;
      if (!number)
        return;
      if (!ring.headers.empty())
        descriptor->packet = ring.headers[turn % ring.headers.size()];
      if (!chain.empty())
        chain.back().descriptor.next = number;
      else if (lead && descriptor->acquire)
        descriptor->acquire->value = static_cast<int32_t>(first.window);
      chain.push_back({channel.tile, *number, *descriptor});
    }
  if (!ring.passes)
    chain.back().descriptor.next = chain[lead].number;

  std::vector<Instruction> &setUp = work.configuration.setUp;
  for (const WriteDescriptor &write : chain)
    setUp.push_back({at, write});
  setUp.push_back({at, SetPadding{channel, ring.padWord}});
  setUp.push_back({at, Push{channel, chain.front().number,
                            static_cast<uint32_t>(ring.passes.value_or(1))}});
}

/// Each object has a BD of its own, which leads to no other.
static void programPushes(Elaboration &work, const Ring &ring, bool isShared) {
  Configuration &configuration = work.configuration;
  const PoolSlice &slice = ring.slices.front();
  const Pool &pool = configuration.pools[slice.pool];
  OpId at = ring.payload.at;
  auto end =
      std::ranges::find_if(configuration.fifoEnds, [&](const FifoEnd &each) {
        return each.pool == slice.pool && each.produces;
      });
  bool startsFull =
      !pool.external &&
      !configuration.buffers[pool.buffers.front()].initial.empty();
  if (end == configuration.fifoEnds.end() || startsFull) {
    work.error(
        Rule::BadDescriptor, at,
        cat(ring.payload.name,
            isShared ? cat(" shares ", ring.channel) : " has push_queue",
            ", so a core of that tile must send each object by releasing it",
            startsFull ? ", and there can be no initial values" : ""));
    return;
  }
  // By itself such a fifo does what its ring would.
  if (!isShared && slice.repeats == 1)
    return programRing(work, ring);
  if (ring.slices.size() > 1 || ring.passes || ring.headers.size() > 1)
    return work.markUnsupported(ring.op, "pushes for a fifo of this kind");
  for (uint32_t object = 0; object < pool.buffers.size(); ++object) {
    std::optional<BufferDescriptor> descriptor =
        describeSlice(work, ring, 0, object);
    std::optional<uint32_t> number =
        descriptor ? work.takeDescriptor(ring.channel, std::nullopt, at)
                   : std::nullopt;
    if (!number)
      return;
    if (!ring.headers.empty())
      descriptor->packet = ring.headers.front();
    configuration.setUp.push_back(
        {at, WriteDescriptor{ring.channel.tile, *number, *descriptor}});
    end->pushes.push_back(
        {ring.channel, *number, static_cast<uint32_t>(slice.repeats)});
  }
}

void programRings(Elaboration &work, ArrayRef<Ring> rings) {
  std::map<Port, uint32_t> users;
  for (const Ring &ring : rings)
    ++users[ring.channel];
  for (const Ring &ring : rings) {
    bool isShared = users[ring.channel] > 1;
    if (ring.channel.sends() && (isShared || aie::asksForPushes(ring.op)))
      programPushes(work, ring, isShared);
    else if (!ring.channel.sends() &&
             (isShared || ring.op->hasAttr("out_of_order")))
      work.markUnsupported(ring.op, "fifos that are received out of order, or "
                                    "on one channel");
    else
      programRing(work, ring);
  }
}

} // namespace tileproof
