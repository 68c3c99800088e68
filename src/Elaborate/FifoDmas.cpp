// The descriptors and routes that carry a split fifo's objects.

#include "Elaborate/Chains.h"
#include "Elaborate/Fifos.h"
#include "Elaborate/Layout.h"

using namespace mlir;

namespace tileproof {

std::optional<Descriptor> Fifos::describeSlice(Fifo &fifo, unsigned index,
                                               const Slice &slice,
                                               uint32_t object) {
  const End &end = fifo.ends[index];
  const Port &channel = *end.port;
  const Pool &pool = work.configuration.pools[slice.pool];
  Cargo cargo = fifo.cargo(index);
  std::optional<uint64_t> address =
      work.addressFor(channel, pool.buffers[object], cargo.at);
  if (!address)
    return std::nullopt;

  // On a mem tile the smaller side of a link moves whole objects of the pool.
  uint64_t bytes = slice.bytes;
  bool pads = end.produces && fifo.op.getPadDimensions();
  if (pads || (end.link && work.device.kindOf(end.tile) == TileKind::Core))
    bytes = cargo.objectBytes;
  Layout layout = {static_cast<int64_t>(cargo.elementBytes), 0,
                   static_cast<int64_t>(bytes / cargo.elementBytes)};
  layout.addSteps(end.produces ? fifo.op.getDimensionsToStream()
                               : fifo.op.getDimensionsFromStream(index - 1));
  if (pads)
    layout.pad(*fifo.op.getPadDimensions());
  if (slice.offsetBytes % wordBytes != 0) {
    work.error(Rule::BadDescriptor, positionOf(end.link),
               cat("this link cuts its objects at byte ", slice.offsetBytes,
                   ", but a DMA moves only whole words of ", wordBytes));
    return std::nullopt;
  }
  std::optional<Descriptor> descriptor = describeTransfer(
      work, channel, *address + slice.offsetBytes, layout, cargo.at);
  if (!descriptor || slice.free.empty() || slice.full.empty())
    return descriptor;

  // The producer's DMA empties its pool, and a consumer's fills its own.
  auto number = [&](const std::vector<LockId> &locks) {
    return work.lockNumberFor(channel, locks[object % locks.size()], cargo.at)
        .value_or(0);
  };
  uint32_t takes = number(end.produces ? slice.full : slice.free);
  uint32_t gives = number(end.produces ? slice.free : slice.full);
  if (work.device.architecture->countingLocks) {
    int32_t worth = end.produces ? 1 : slice.repeats;
    descriptor->acquire = {takes, LockAction::AcquireAtLeast, worth};
    descriptor->release = {gives, LockAction::Release, worth};
  } else {
    descriptor->acquire = {takes, LockAction::Acquire, end.produces};
    descriptor->release = {gives, LockAction::Release, !end.produces};
  }
  descriptor->acquireAt = cargo.at;
  return descriptor;
}

void Fifos::programEnd(Fifo &fifo, unsigned index) {
  const End &end = fifo.ends[index];
  if (!end.port || end.slices.empty())
    return;
  const Port &channel = *end.port;
  Position at = positionOf(fifo.op);
  size_t objects =
      work.configuration.pools[end.slices.front().pool].buffers.size();
  std::optional<int64_t> passes;
  if (work.device.kindOf(end.tile) == TileKind::Memory)
    passes = fifo.op.getIterCount();
  if (passes && !checkRuns(work, *passes, at))
    return;
  // A ring over one object repeats it by itself.
  int32_t repeats =
      end.produces && (objects > 1 || passes) ? end.slices.front().repeats : 1;

  std::vector<WriteDescriptor> ring;
  for (uint32_t object = 0; object < objects; ++object)
    for (int32_t copy = 0; copy < repeats; ++copy)
      for (const Slice &slice : end.slices) {
        std::optional<Descriptor> descriptor =
            describeSlice(fifo, index, slice, object);
        std::optional<uint32_t> number =
            descriptor ? work.takeDescriptor(channel, std::nullopt, at)
                       : std::nullopt;
        if (!number)
          return;
        if (!ring.empty())
          ring.back().descriptor.next = number;
        ring.push_back({end.tile, *number, *descriptor});
      }
  if (!passes)
    ring.back().descriptor.next = ring.front().number;

  std::vector<Instruction> &setUp = work.configuration.setUp;
  for (const WriteDescriptor &write : ring)
    setUp.push_back({at, write});
  setUp.push_back(
      {at, SetPadding{channel, static_cast<uint32_t>(fifo.op.getPadValue())}});
  setUp.push_back({at, Push{channel, ring.front().number,
                            static_cast<uint32_t>(passes.value_or(1))}});
}

void Fifos::route(Fifo &fifo) {
  if (llvm::any_of(fifo.ends, [](const End &end) { return !end.port; }))
    return;
  Route route = {positionOf(fifo.op), *fifo.ends.front().port, {}};
  uint32_t hops = 0;
  for (const End &end : llvm::drop_begin(fifo.ends)) {
    route.sinks.push_back({*end.port});
    hops = std::max(hops, distance(route.source.tile, end.tile));
  }
  route.slack =
      streamSlack(*work.device.architecture, hops, route.sinks.size() > 1);
  work.configuration.routes.push_back(std::move(route));
}

void Fifos::program() {
  for (Fifo &fifo : fifos) {
    for (unsigned index = 0; index < fifo.ends.size(); ++index)
      programEnd(fifo, index);
    route(fifo);
  }
}

} // namespace tileproof
