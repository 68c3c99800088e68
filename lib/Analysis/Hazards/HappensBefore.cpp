#include "Analysis/Hazards/HappensBefore.h"

namespace tileproof {
namespace {

void join(std::vector<double> &into, const std::vector<double> &other) {
  if (into.size() < other.size())
    into.resize(other.size());
  double *__restrict to = into.data();
  const double *__restrict from = other.data();
  for (size_t i = 0, size = other.size(); i < size; ++i)
    to[i] = to[i] > from[i] ? to[i] : from[i];
}

void describeClock(Snapshot &snapshot, std::vector<double> &clock) {
  snapshot.fixed(clock.size());
  for (uint32_t place = 0; place < clock.size(); ++place)
    snapshot.time(place, clock[place]);
}

} // namespace

HappensBefore::Stream &HappensBefore::streamOf(const StreamSink &sink) {
  if (sink.serial >= streams.size())
    streams.resize(sink.serial + 1);
  return streams[sink.serial];
}

Moment HappensBefore::now(const Agent *agent) {
  Party &party = partyOf(agent);
  if (!party.place) {
    party.place = places.size();
    places.push_back(agent);
  }
  return {*party.place, party.time};
}

bool HappensBefore::knows(const Agent *agent, Moment moment) {
  const Party &party = partyOf(agent);
  return party.place == moment.place || moment.time == 0 ||
         (moment.place < party.clock.size() &&
          party.clock[moment.place] >= static_cast<double>(moment.time));
}

const HappensBefore::Clock &HappensBefore::publish(const Agent *agent) {
  Party &party = partyOf(agent);
  if (!agent || agent->kind != Agent::DmaChannel)
    ++party.time;
  if (party.place) {
    if (party.clock.size() <= *party.place)
      party.clock.resize(*party.place + 1);
    party.clock[*party.place] = static_cast<double>(party.time);
  }
  return party.clock;
}

void HappensBefore::polled(const Agent *agent) {
  for (const Agent *other : places)
    if (other != agent)
      join(partyOf(agent).clock, publish(other));
}

void HappensBefore::consume(Ring<Credit> &credits, uint64_t amount,
                            Clock &into) {
  while (amount > 0 && !credits.empty()) {
    Credit &first = credits[0];
    uint64_t taken = std::min(amount, first.amount);
    if (first.place)
      first.clock[*first.place] += static_cast<double>(taken);
    join(into, first.clock);
    amount -= taken;
    first.amount -= taken;
    if (first.amount == 0)
      credits.pop();
  }
}

void HappensBefore::loaded(Array &next) {
  *this = {};
  const TargetModel &device = next.fabric.device;
  counting = device.architecture->countingLocks;
  // Each tile may have a core and a control port besides its channels.
  size_t agents = 1;
  for (uint32_t tile = 0; tile < device.tileCount(); ++tile)
    agents += 2 * device.limits(device.tileAt(tile)).channels + 2;
  parties.resize(agents);
  locks.resize(size_t{device.tileCount()} * lockIdsPerTile);
  for (const auto &[lock, info] : next.fabric.configuration.locks)
    if (info.initial > 0)
      locks[lock].credits.push().amount = info.initial;
}

void HappensBefore::tctTaken(const Channel &channel) {
  Ring<Clock> &tcts = partyOf(&channel).tcts;
  join(partyOf(nullptr).clock, tcts[0]);
  tcts.pop();
}

void HappensBefore::enabled(const Agent &agent) {
  join(partyOf(&agent).clock, publish(nullptr));
}

void HappensBefore::taskPushed(const Channel &channel) {
  partyOf(&channel).pushes.push() = publish(nullptr);
}

void HappensBefore::taskStarted(const Channel &channel) {
  Party &party = partyOf(&channel);
  join(party.clock, party.pushes[0]);
  party.pushes.pop();
}

void HappensBefore::taskFinished(const Channel &channel) {
  if (channel.pending().front().tct)
    partyOf(&channel).tcts.push() = publish(&channel);
}

void HappensBefore::channelReset(const Channel &channel) {
  // What it would have done is never done, and the rest is over.
  partyOf(&channel).pushes.clear();
  partyOf(&channel).time += channel.remaining();
  join(partyOf(nullptr).clock, publish(&channel));
}

void HappensBefore::transferBegan(const Channel &channel) {
  if (!channel.sink)
    return;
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
  if (!channel.source || !channel.source->path)
    return;
  for (const StreamSink *sink : channel.source->path->sinks) {
    Stream &stream = streamOf(*sink);
    for (size_t i = stream.beginnings.size(); i-- > 0;)
      if (stream.beginnings[i].amount + stream.mostBuffering <
          stream.delivered) {
        join(partyOf(&channel).clock, stream.beginnings[i].clock);
        break;
      }
  }
}

void HappensBefore::acquired(const Agent *agent, const LockUse &use) {
  Lock &lock = locks[use.lock];
  if (use.action == LockAction::AcquireAtLeast) {
    consume(lock.credits, use.value, partyOf(agent).clock);
    if (lock.changes)
      join(*lock.changes, publish(agent));
    return;
  }
  if (!lock.changes) {
    lock.changes.emplace();
    for (size_t i = 0; i < lock.credits.size(); ++i)
      join(*lock.changes, lock.credits[i].clock);
  }
  join(partyOf(agent).clock, *lock.changes);
}

void HappensBefore::released(const Agent *agent, const LockUse &use) {
  Lock &lock = locks[use.lock];
  const Clock &clock = publish(agent);
  if (!lock.changes && (use.value <= 0 || !counting))
    lock.changes.emplace();
  if (lock.changes)
    join(*lock.changes, clock);
  if (use.value < 0) {
    consume(lock.credits, -use.value, *lock.changes);
  } else if (std::cmp_greater(lock.credits.size(), maxLockValue)) {
    join(lock.credits[lock.credits.size() - 1].clock, clock);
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
  Credit &credit = stream.words.push();
  credit.amount = words;
  credit.clock = publish(source.owner);
  credit.place = source.owner->kind == Agent::DmaChannel && !source.header
                     ? partyOf(source.owner).place
                     : std::nullopt;
  if (credit.place)
    credit.clock[*credit.place] -= static_cast<double>(words);
  stream.delivered += words;
  stream.mostBuffering = std::max<uint64_t>(stream.mostBuffering,
                                            source.path->route->buffering.most);
}

void HappensBefore::received(const StreamSink &sink, uint64_t words) {
  Stream &stream = streamOf(sink);
  Party &party = partyOf(sink.owner);
  consume(stream.words, words, party.clock);
  stream.received += words;
  party.time += words;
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
    describeClock(snapshot, party.clock);
  }
  auto describeCredits = [&](Ring<Credit> &credits) {
    snapshot.fixed(credits.size());
    for (size_t i = 0; i < credits.size(); ++i) {
      snapshot.fixed(credits[i].amount, credits[i].place);
      describeClock(snapshot, credits[i].clock);
    }
  };
  for (Lock &lock : locks) {
    if (lock.credits.empty() && !lock.changes)
      continue;
    snapshot.fixed(&lock, lock.changes.has_value());
    describeCredits(lock.credits);
    if (lock.changes)
      describeClock(snapshot, *lock.changes);
  }
  // A stream's words are counted on an axis of its own.
  auto axis = static_cast<uint32_t>(places.size());
  for (Stream &stream : streams) {
    describeCredits(stream.words);
    snapshot.fixed(stream.mostBuffering, stream.beginnings.size());
    snapshot.time(axis, stream.delivered);
    snapshot.time(axis, stream.received);
    for (size_t i = 0; i < stream.beginnings.size(); ++i) {
      Credit &beginning = stream.beginnings[i];
      snapshot.fixed(std::min(stream.delivered - beginning.amount,
                              stream.mostBuffering + 1));
      snapshot.time(axis, beginning.amount);
      describeClock(snapshot, beginning.clock);
    }
    ++axis;
  }
}

} // namespace tileproof
