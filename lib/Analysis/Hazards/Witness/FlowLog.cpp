#include "Analysis/Hazards/Witness/FlowLog.h"

#include "llvm/ADT/SmallVector.h"

namespace tileproof {
namespace {

/// How far behind the run propagation stays, in events.
constexpr size_t flowWindow = size_t{1} << 13;
/// How long taint is followed, in events and runs of adjacent bytes.
constexpr uint64_t mostFlowEffort = 2'000'000;
/// How long a run with no taint is kept from skipping periods.
constexpr uint64_t mostCleanEffort = 200'000;

} // namespace

void FlowLog::resume() {
  hasTaint = true;
  hostHasReceived = false;
  isPaused = false;
  resumedAt = effort();
}

void FlowLog::spoilBuffered(const StreamSink &sink, Taint taint) {
  propagation.streamOf(sink.serial)
      .add(countsOf(sink).received, countsOf(sink).delivered, taint);
}

size_t FlowLog::replayOp() {
  const Event &first = events.front();
  llvm::SmallVector<const Activity *> accesses;
  for (const Event &event : events) {
    if (event.kind != Event::Access || event.serial != first.serial)
      break;
    const CoreAccess &access = *event.activity->access;
    if (access.firstOfOp != first.activity->access->firstOfOp ||
        (!accesses.empty() && access.number <= accesses.back()->access->number))
      break;
    accesses.push_back(event.activity.get());
  }
  propagation.execute(first.serial, accesses);
  return accesses.size();
}

void FlowLog::replay(size_t count) {
  for (size_t kept = events.size() - count; events.size() > kept;) {
    const Event &event = events.front();
    size_t done = 1;
    if (hasTaint) {
      switch (event.kind) {
      case Event::Send:
        propagation.send(event.activity.get(), event.step, event.words);
        break;
      case Event::Deliver:
        propagation.deliver(event.serial, event.position);
        break;
      case Event::Leave:
        propagation.deliverOutside();
        break;
      case Event::Receive:
        propagation.receive(event.serial, event.position, event.activity.get(),
                            event.step, event.words);
        break;
      case Event::Access:
        done = replayOp();
        break;
      case Event::Overwrite:
        propagation.memory.clear(event.position, event.position + wordBytes);
      }
    }
    for (; done > 0; --done, events.pop_front())
      if (events.front().activity)
        events.front().activity->isFollowed = true;
  }
}

void FlowLog::add(Event event) {
  if (!activities.isAwake())
    return;
  if (isPaused || watch.array->fabric.lostTrack) {
    if (event.activity)
      event.activity->isFollowed = true;
    return;
  }
  ++logged;
  events.push_back(std::move(event));
  if (events.size() < 2 * flowWindow)
    return;
  replay(flowWindow);
  if (effort() - resumedAt < (hasTaint ? mostFlowEffort : mostCleanEffort))
    return;
  if (hasTaint) {
    catchUp();
    onLimit(hostHasReceived);
    propagation = {};
    hasTaint = false;
  }
  resumedAt = effort();
  isPaused = watch.array->steadyState.enabled;
  if (isPaused)
    catchUp();
}

void FlowLog::loaded(Array &) {
  catchUp();
  propagation.reset();
  streams.clear();
}

void FlowLog::memoryWritten(Coord tile, uint32_t address) {
  add({.kind = Event::Overwrite, .position = watch.addressOf({tile, address})});
}

void FlowLog::logSending(const StreamSource &source, uint64_t words) {
  const Channel *channel = asChannel(source.owner);
  add({.kind = Event::Send,
       .activity = channel ? activities.of(*channel) : nullptr,
       .step = channel ? channel->movedInDescriptor() - words : 0,
       .words = words});
  if (source.path && llvm::any_of(source.path->sinks, [](StreamSink *sink) {
        return sink->port.kind == Port::Outside;
      }))
    add({Event::Leave});
}

void FlowLog::logReceiving(const StreamSink &sink, uint64_t words) {
  const Channel *channel = asChannel(sink.owner);
  hostHasReceived |= sink.port.tile.row == 0;
  add({Event::Receive, sink.serial, channel ? activities.of(*channel) : nullptr,
       countsOf(sink).received,
       channel ? channel->movedInDescriptor() - words : 0, words});
}

void FlowLog::describe(Snapshot &snapshot) { snapshot.fixed(logged); }

} // namespace tileproof
