#include "Analysis/Hazards/HappensBefore.h"

namespace tileproof {

Moment HappensBefore::now(const Agent *agent) {
  Party &party = partyOf(agent);
  if (!party.place) {
    party.place = places.size();
    party.isRounded = roundsTimes && agent && asChannel(agent) &&
                      agent->name.sends() && agent->name.tile.row == 0;
    places.push_back(agent);
  }
  return {*party.place, party.time};
}

bool HappensBefore::knows(const Agent *agent, Moment moment) {
  const Party &party = partyOf(agent);
  if (party.place == moment.place || party.clock.knows(moment))
    return true;
  isInDoubt |= partyOf(places[moment.place]).isRounded;
  return false;
}

bool HappensBefore::hostKnowsAll() {
  return std::ranges::all_of(places, [&](const Agent *agent) {
    return !agent || (asChannel(agent) && agent->name.tile.row == 0 &&
                      hostKnows(now(agent)));
  });
}

const VectorClock &HappensBefore::publish(const Agent *agent) {
  Party &party = partyOf(agent);
  if (!agent || agent->kind != Agent::DmaChannel)
    ++party.time;
  if (party.place)
    party.clock.learn({*party.place, party.time});
  return party.clock;
}

void HappensBefore::polled(const Agent *agent) {
  for (const Agent *other : places)
    if (other != agent)
      partyOf(agent).clock.learn(publish(other));
}

void HappensBefore::consume(Ring<Credit> &credits, uint64_t amount,
                            VectorClock &into) {
  while (amount > 0 && !credits.empty()) {
    Credit &first = credits[0];
    uint64_t taken = std::min(amount, first.amount);
    into.learn(first.clock);
    amount -= taken;
    first.amount -= taken;
    if (first.amount == 0)
      credits.pop();
  }
}

void HappensBefore::loaded(Array &next) {
  const TargetModel &device = next.fabric.device;
  counting = device.architecture->countingLocks;
  // Each tile may have a core and a control port besides its channels.
  size_t agents = 1;
  for (uint32_t tile = 0; tile < device.tileCount(); ++tile)
    agents += 2 * device.limits(device.tileAt(tile)).channels + 2;
  parties.assign(agents, {});
  locks = LockTable<Lock>(device.tileCount());
  tasks.clear();
  places.clear();
  changes.clear();
  streams.clear();
  for (const auto &[lock, info] : next.fabric.configuration.locks)
    if (info.initial > 0)
      locks[lock].credits.push().amount = info.initial;
}

void HappensBefore::tctTaken(const Channel &channel) {
  Ring<VectorClock> &tcts = tasksOf(channel).tcts;
  partyOf(nullptr).clock.learn(tcts[0]);
  tcts.pop();
}

void HappensBefore::enabled(const Agent &agent) {
  partyOf(&agent).clock.learn(publish(nullptr));
}

void HappensBefore::taskPushed(const Channel &channel) {
  tasksOf(channel).pushes.push() = publish(channel.pending().back().pusher);
}

void HappensBefore::taskStarted(const Channel &channel) {
  Ring<VectorClock> &pushes = tasksOf(channel).pushes;
  partyOf(&channel).clock.learn(pushes[0]);
  pushes.pop();
}

void HappensBefore::taskFinished(const Channel &channel) {
  if (channel.pending().front().tct)
    tasksOf(channel).tcts.push() = publish(&channel);
}

void HappensBefore::channelReset(const Channel &channel) {
  // What it would have done is never done, and the rest is over.
  tasksOf(channel).pushes.clear();
  partyOf(&channel).time += channel.remaining();
  partyOf(nullptr).clock.learn(publish(&channel));
}

void HappensBefore::transferBegan(const Channel &channel) {
  if (!channel.sink) {
    publish(&channel);
    return;
  }
  Stream &stream = streamOf(*channel.sink);
  // Only the last that a sender has passed is of use.
  while (stream.beginnings.size() > 1 &&
         stream.beginnings[1].amount + stream.mostBuffering < stream.delivered)
    stream.beginnings.pop();
  Credit &beginning = stream.beginnings.push();
  beginning.amount = stream.received;
  beginning.clock = publish(&channel);
}

void HappensBefore::transferEnded(const Channel &channel) {
  learnFromReceivers(channel);
}

void HappensBefore::learnFromReceivers(const Channel &channel) {
  if (!channel.source || !channel.source->path)
    return;
  VectorClock &clock = partyOf(&channel).clock;
  for (const StreamSink *sink : channel.source->path->sinks) {
    Stream &stream = streamOf(*sink);
    if (stream.delivered <= stream.mostBuffering)
      continue;
    uint64_t taken = stream.delivered - stream.mostBuffering;
    for (size_t i = stream.beginnings.size(); i-- > 0;)
      if (stream.beginnings[i].amount < taken) {
        clock.learn(stream.beginnings[i].clock);
        break;
      }
    // The host's memory is followed word by word.
    if (!asChannel(sink->owner) || sink->owner->name.tile.row != 0)
      continue;
    if (const Party &writer = partyOf(sink->owner); writer.place)
      clock.learn({*writer.place, writer.time - stream.received +
                                      std::min(stream.received, taken)});
  }
}

void HappensBefore::noteChange(LockId id, const VectorClock &clock) {
  locks[id].keepsChanges = true;
  changes[id].learn(clock);
}

void HappensBefore::acquireExactly(const Agent *agent, LockId id) {
  Lock &lock = locks[id];
  if (!std::exchange(lock.keepsChanges, true))
    for (size_t i = 0; i < lock.credits.size(); ++i)
      changes[id].learn(lock.credits[i].clock);
  partyOf(agent).clock.learn(changes[id]);
}

void HappensBefore::acquired(const Agent *agent, const LockUse &use) {
  if (use.action != LockAction::AcquireAtLeast)
    return acquireExactly(agent, use.lock);
  Lock &lock = locks[use.lock];
  consume(lock.credits, use.value, partyOf(agent).clock);
  if (lock.keepsChanges)
    noteChange(use.lock, publish(agent));
}

void HappensBefore::released(const Agent *agent, const LockUse &use) {
  Lock &lock = locks[use.lock];
  const VectorClock &clock = publish(agent);
  if (lock.keepsChanges || use.value <= 0 || !counting)
    noteChange(use.lock, clock);
  if (use.value < 0) {
    consume(lock.credits, -use.value, changes[use.lock]);
  } else if (std::cmp_greater(lock.credits.size(), maxLockValue)) {
    lock.credits[lock.credits.size() - 1].clock.learn(clock);
  } else if (use.value > 0) {
    Credit &credit = lock.credits.push();
    credit.amount = use.value;
    credit.clock = clock;
  }
}

void HappensBefore::lockSet(LockId lock, int32_t value) {
  locks[lock].credits.clear();
  released(nullptr, {lock, LockAction::Release, value});
}

void HappensBefore::sent(const StreamSource &source, uint64_t words) {
  partyOf(source.owner).time += words;
}

void HappensBefore::delivered(const StreamSource &source,
                              const StreamSink &sink, uint64_t words) {
  Stream &stream = streamOf(sink);
  Words &credit = stream.words.push();
  credit.amount = words;
  credit.place.reset();
  const Party &sender = partyOf(source.owner);
  const Channel *channel = source.header ? nullptr : asChannel(source.owner);
  credit.clock = channel ? sender.clock : publish(source.owner);
  if (channel && sender.place &&
      (!sender.isRounded || channel->remaining() == 0)) {
    credit.place = sender.place;
    credit.time = sender.time - words;
  }
  stream.delivered += words;
  stream.mostBuffering = std::max<uint64_t>(stream.mostBuffering,
                                            source.path->route->buffering.most);
}

void HappensBefore::received(const StreamSink &sink, uint64_t words) {
  Stream &stream = streamOf(sink);
  Party &party = partyOf(sink.owner);
  stream.received += words;
  party.time += words;
  while (words > 0 && !stream.words.empty()) {
    Words &first = stream.words[0];
    uint64_t taken = std::min(words, first.amount);
    party.clock.learn(first.clock);
    if (first.place)
      party.clock.learn({*first.place, first.time += taken});
    words -= taken;
    first.amount -= taken;
    if (first.amount == 0)
      stream.words.pop();
  }
}

void HappensBefore::describe(Snapshot &snapshot) {
  for (Party &party : parties) {
    if (party.time == 0 && party.clock.empty())
      continue;
    snapshot.fixed(&party);
    if (party.place)
      snapshot.time(*party.place, party.time);
    else
      snapshot.count(party.time);
    party.clock.describe(snapshot);
  }
  auto describeCredits = [&](auto &credits) {
    snapshot.fixed(credits.size());
    for (size_t i = 0; i < credits.size(); ++i) {
      snapshot.fixed(credits[i].amount);
      credits[i].clock.describe(snapshot);
    }
  };
  for (Lock &lock : locks.all())
    if (!lock.credits.empty()) {
      snapshot.fixed(&lock);
      describeCredits(lock.credits);
    }
  for (auto &[lock, clock] : changes) {
    snapshot.fixed(lock);
    clock.describe(snapshot);
  }
  // A stream's words are counted on an axis of its own.
  auto axis = static_cast<uint32_t>(places.size());
  for (Stream &stream : streams) {
    describeCredits(stream.words);
    for (size_t i = 0; i < stream.words.size(); ++i) {
      Words &words = stream.words[i];
      snapshot.fixed(words.place);
      if (words.place)
        snapshot.time(*words.place, words.time);
    }
    snapshot.fixed(stream.mostBuffering, stream.beginnings.size());
    snapshot.time(axis, stream.delivered);
    snapshot.time(axis, stream.received);
    for (size_t i = 0; i < stream.beginnings.size(); ++i) {
      Credit &beginning = stream.beginnings[i];
      snapshot.fixed(std::min(stream.delivered - beginning.amount,
                              stream.mostBuffering + 1));
      snapshot.time(axis, beginning.amount);
      beginning.clock.describe(snapshot);
    }
    ++axis;
  }
}

} // namespace tileproof
