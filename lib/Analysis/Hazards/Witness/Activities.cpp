#include "Analysis/Hazards/Witness/Activities.h"

namespace tileproof {

Activity &Activities::begin(const Agent &agent) {
  if (agent.serial >= current.size())
    current.resize(agent.serial + 1);
  Activity &activity =
      *(current[agent.serial] = llvm::makeIntrusiveRefCnt<Activity>());
  if (timing)
    activity.time = timing->workOf(agent);
  return activity;
}

void Activities::wake() {
  if (std::exchange(awake, true))
    return;
  for (const auto &[port, channel] : watch.array->channels())
    if (channel->state() == Channel::State::Moving)
      transferBegan(*channel);
  if (latest.first)
    accessed(*latest.first, latest.second);
}

void Activities::beginTransfer(const Channel &channel) {
  Activity &activity = begin(channel);
  std::optional<Spot> spot = watch.spotOf(channel);
  if (!spot)
    return;
  const BufferDescriptor &descriptor = channel.current();
  activity.begin = watch.addressOf(*spot) - descriptor.circle.start;
  activity.end = watch.addressOf(*spot) + channel.extent();
  if (descriptor.circle.bytes == 0)
    activity.pattern = descriptor.pattern;
}

void Activities::timeEnd(const Channel &channel) {
  WorkTime &time = of(channel)->time;
  time.end = timing->workOf(channel).end;
  time.timed = timing->workOf(channel).timed;
}

void Activities::timeFirstWord(const StreamSink &sink, uint64_t words) {
  // A receiver touches nothing until the first word comes.
  if (const Channel *channel = asChannel(sink.owner);
      channel && channel->movedInDescriptor() == words) {
    double &begin = of(*channel)->time.begin;
    begin =
        std::max(begin, timing->timeOf(channel) - static_cast<double>(words));
  }
}

void Activities::beginAccess(const Core &core, const BufferAccess &access) {
  Activity &activity = begin(core);
  // Short of a site, the model has yet to count the time.
  if (timing && core.state() != Core::State::Requesting)
    activity.time = {.begin = timing->timeOf(&core)};
  const Buffer &buffer = watch.configuration().buffers[access.buffer];
  activity.begin = watch.addressOf({buffer.tile, buffer.address});
  activity.end = activity.begin + buffer.bytes;
  activity.access = access.access;
  activity.offset = access.offset;
}

} // namespace tileproof
