#include "Hazards/HappensBefore.h"

namespace tileproof {
namespace {

void join(std::vector<uint64_t> &into, const std::vector<uint64_t> &other) {
  if (into.size() < other.size())
    into.resize(other.size());
  for (size_t i = 0; i < other.size(); ++i)
    into[i] = std::max(into[i], other[i]);
}

} // namespace

HappensBefore::Party &HappensBefore::partyOf(const Agent *agent) {
  size_t index = agent ? agent->serial + 1 : 0;
  if (index >= parties.size())
    parties.resize(index + 1);
  return parties[index];
}

HappensBefore::Lock &HappensBefore::lockOf(LockId id) {
  auto [slot, fresh] = locks.try_emplace(id);
  const auto &declared = array->fabric.configuration.locks;
  if (fresh)
    if (auto info = declared.find(id);
        info != declared.end() && info->second.initial > 0)
      slot->second.credits.push_back(
          {static_cast<uint64_t>(info->second.initial), {}});
  return slot->second;
}

HappensBefore::Stream &HappensBefore::streamOf(const Inlet &inlet) {
  if (inlet.serial >= streams.size())
    streams.resize(inlet.serial + 1);
  return streams[inlet.serial];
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
          party.clock[moment.place] >= moment.time);
}

HappensBefore::Clock HappensBefore::publish(const Agent *agent) {
  Party &party = partyOf(agent);
  if (!agent || agent->kind != Agent::DmaChannel)
    ++party.time;
  if (party.place) {
    if (party.clock.size() <= *party.place)
      party.clock.resize(*party.place + 1);
    party.clock[*party.place] = party.time;
  }
  return party.clock;
}

void HappensBefore::learnEverything(const Agent *agent) {
  for (const Agent *other : places) {
    Clock clock = publish(other);
    join(partyOf(agent).clock, clock);
  }
}

void HappensBefore::consume(std::deque<Credit> &credits, uint64_t amount,
                            Clock &into) {
  while (amount > 0 && !credits.empty()) {
    Credit &first = credits.front();
    uint64_t taken = std::min(amount, first.amount);
    if (first.place)
      first.clock[*first.place] += taken;
    join(into, first.clock);
    amount -= taken;
    first.amount -= taken;
    if (first.amount == 0)
      credits.pop_front();
  }
}

void HappensBefore::loaded(Array &next) {
  *this = {};
  array = &next;
}

void HappensBefore::tokenTaken(const Channel &channel) {
  std::deque<Clock> &tokens = partyOf(&channel).tokens;
  join(partyOf(nullptr).clock, tokens.front());
  tokens.pop_front();
}

void HappensBefore::enabled(const Agent &agent) {
  Clock host = publish(nullptr);
  join(partyOf(&agent).clock, host);
}

void HappensBefore::taskPushed(const Channel &channel) {
  Clock host = publish(nullptr);
  partyOf(&channel).pushes.push_back(std::move(host));
}

void HappensBefore::taskStarted(const Channel &channel) {
  Party &party = partyOf(&channel);
  join(party.clock, party.pushes.front());
  party.pushes.pop_front();
}

void HappensBefore::taskFinished(const Channel &channel) {
  if (channel.pending().front().token)
    partyOf(&channel).tokens.push_back(publish(&channel));
}

void HappensBefore::channelReset(const Channel &channel) {
  // What it would have done is never done, and the rest is over.
  partyOf(&channel).pushes.clear();
  partyOf(&channel).time += channel.remaining();
  Clock clock = publish(&channel);
  join(partyOf(nullptr).clock, clock);
}

void HappensBefore::transferBegan(const Channel &channel) {
  if (!channel.inlet)
    return;
  Stream &stream = streamOf(*channel.inlet);
  stream.beginnings.push_back({stream.received, publish(&channel)});
  // Only the last that a sender has passed is of use.
  while (stream.beginnings.size() > 1 &&
         stream.beginnings[1].amount + stream.mostSlack < stream.delivered)
    stream.beginnings.pop_front();
}

void HappensBefore::transferEnded(const Channel &channel) {
  if (!channel.outlet || !channel.outlet->path)
    return;
  for (const Inlet *inlet : channel.outlet->path->inlets) {
    Stream &stream = streamOf(*inlet);
    auto passed = std::ranges::find_if(
        stream.beginnings.rbegin(), stream.beginnings.rend(),
        [&](const Credit &each) {
          return each.amount + stream.mostSlack < stream.delivered;
        });
    if (passed != stream.beginnings.rend())
      join(partyOf(&channel).clock, passed->clock);
  }
}

void HappensBefore::acquired(const Agent *agent, const LockUse &use) {
  Lock &lock = lockOf(use.lock);
  if (use.action == LockAction::AcquireAtLeast) {
    consume(lock.credits, use.value, partyOf(agent).clock);
    if (lock.changes)
      join(*lock.changes, publish(agent));
  } else if (lock.changes) {
    join(partyOf(agent).clock, *lock.changes);
  } else {
    lock.changes.emplace();
    for (const Credit &credit : lock.credits)
      join(*lock.changes, credit.clock);
    join(partyOf(agent).clock, *lock.changes);
  }
}

void HappensBefore::released(const Agent *agent, const LockUse &use) {
  Lock &lock = lockOf(use.lock);
  Clock clock = publish(agent);
  if (!lock.changes &&
      (use.value <= 0 || !array->fabric.device.architecture->countingLocks))
    lock.changes.emplace();
  if (lock.changes)
    join(*lock.changes, clock);
  if (use.value < 0)
    consume(lock.credits, -use.value, *lock.changes);
  else if (std::cmp_greater(lock.credits.size(), maxLockValue))
    join(lock.credits.back().clock, clock);
  else if (use.value > 0)
    lock.credits.push_back(
        {static_cast<uint64_t>(use.value), std::move(clock)});
}

void HappensBefore::lockSet(LockId lock, int32_t value) {
  lockOf(lock).credits.clear();
  released(nullptr, {lock, LockAction::Release, value});
}

void HappensBefore::sent(const Outlet &outlet, uint64_t words) {
  partyOf(outlet.owner).time += words;
}

void HappensBefore::delivered(const Outlet &outlet, const Inlet &inlet,
                              uint64_t words) {
  Credit credit = {words, publish(outlet.owner)};
  if (outlet.owner->kind == Agent::DmaChannel && !outlet.header) {
    credit.place = partyOf(outlet.owner).place;
    if (credit.place)
      credit.clock[*credit.place] -= words;
  }
  Stream &stream = streamOf(inlet);
  stream.words.push_back(std::move(credit));
  stream.delivered += words;
  stream.mostSlack =
      std::max<uint64_t>(stream.mostSlack, outlet.path->route->slack.most);
}

void HappensBefore::received(const Inlet &inlet, uint64_t words) {
  Stream &stream = streamOf(inlet);
  Party &party = partyOf(inlet.owner);
  consume(stream.words, words, party.clock);
  stream.received += words;
  party.time += words;
}

} // namespace tileproof
