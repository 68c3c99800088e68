#include "Sim/Rounds.h"

#include "Sim/Array.h"

namespace tileproof {
namespace {

/// Fewer take about as long to prove as to follow.
constexpr size_t fewRounds = 16;
constexpr size_t longestRound = 4096;
/// The array's own period may be a multiple of the host's, as its fifos turn.
constexpr size_t mostRoundsInPeriod = 12;

auto allButOffset(const BufferDescriptor &each) {
  return std::tuple(HostAddress::argumentOf(each.address), each.valid,
                    each.length, each.pattern, each.iteration, each.acquire,
                    each.release, each.next, each.packet, each.suppressLast,
                    each.circle.bytes, each.exotic, each.addressOpen,
                    each.buffer);
}

/// Whether no load of it can halt its channel by its address.
bool isInReach(const BufferDescriptor &descriptor) {
  uint64_t words =
      extentOf(descriptor.pattern, descriptor.length) +
      uint64_t{descriptor.iteration.wrap} * descriptor.iteration.stride;
  return descriptor.circle.bytes == 0 &&
         HostAddress::offsetOf(descriptor.address) + words * wordBytes <=
             HostAddress::maxArgumentBytes;
}

} // namespace

void Rounds::begin(std::span<const Instruction> all) {
  auto isLoad = [](const Instruction &each) {
    return std::holds_alternative<Load>(each.action);
  };
  instructions = {all.begin(),
                  enabled ? std::ranges::find_if(all, isLoad) : all.end()};
  movesAddress.clear();
  round = 1;
  limit = 0;
  nextLook = 0;
  patience = 1;
}

/// False for any that does more than drive a shim's DMA.
bool Rounds::isAlike(size_t first, size_t second) const {
  const Action &one = instructions[first].action;
  const Action &other = instructions[second].action;
  if (one.index() != other.index())
    return false;
  if (const auto *wait = std::get_if<Await>(&one))
    return wait->channel == std::get<Await>(other).channel;
  if (const auto *push = std::get_if<Push>(&one)) {
    const Push &again = std::get<Push>(other);
    return push->channel.tile.row == 0 && push->channel == again.channel &&
           push->firstDescriptor == again.firstDescriptor &&
           push->runs == again.runs && push->tct == again.tct;
  }
  const auto *write = std::get_if<WriteDescriptor>(&one);
  if (!write || write->tile.row != 0)
    return false;
  const auto &again = std::get<WriteDescriptor>(other);
  return write->tile == again.tile && write->number == again.number &&
         movesAddress[first] == movesAddress[second] &&
         allButOffset(write->descriptor) == allButOffset(again.descriptor) &&
         isInReach(write->descriptor) && isInReach(again.descriptor);
}

bool Rounds::areShimsIdle() const {
  return std::ranges::all_of(array.channels(), [](const auto &each) {
    const Channel &channel = *each.second;
    return channel.tcts == 0 &&
           (channel.port.tile.row != 0 ||
            (channel.state() == Channel::State::Idle && !channel.takesTrace() &&
             !(channel.sink && channel.sink->outOfOrder)));
  });
}

void Rounds::take(Snapshot &snapshot, bool whole) {
  snapshot.spansInstructions = true;
  array.describe(snapshot, whole);
}

void Rounds::giveUp(size_t place) {
  if (std::exchange(phase, Phase::Rest) == Phase::Trial)
    array.cores.limitPeriods(nullptr);
  nextLook = place + patience * round;
  patience = std::min(2 * patience, instructions.size());
}

// The shortest period of each prefix follows from its longest border, as in the
// search of Knuth, Morris and Pratt.
void Rounds::beginScan(size_t place) {
  if (movesAddress.empty()) {
    std::map<std::pair<Coord, uint32_t>, uint64_t> addresses;
    for (const Instruction &each : instructions) {
      const auto *write = std::get_if<WriteDescriptor>(&each.action);
      movesAddress.push_back(
          write && std::exchange(addresses[{write->tile, write->number}],
                                 write->descriptor.address) !=
                       write->descriptor.address);
    }
  }
  if (limit < place + fewRounds * round || (limit - place) % round != 0) {
    size_t longest =
        std::min(longestRound, (instructions.size() - place) / fewRounds);
    limit = place;
    std::vector<uint32_t> borders = {0};
    for (uint32_t border = 0; place + borders.size() < instructions.size() &&
                              borders.size() - border <= longest;) {
      size_t next = place + borders.size();
      bool goesOn = isAlike(place + border, next);
      for (; !goesOn && border > 0; goesOn = isAlike(place + border, next))
        border = borders[border - 1];
      borders.push_back(border += goesOn);
      size_t period = borders.size() - border;
      if (borders.size() >= fewRounds * period &&
          borders.size() % period == 0) {
        round = period;
        limit = place + borders.size();
      }
    }
    if (limit == place) {
      round = borders.size() / 4 + 1;
      patience = 1;
      return giveUp(place);
    }
  }
  phase = Phase::Scan;
  start = place;
  nextLook = place + round;
  otherEffort = array.steadyState.effortSoFar();
  take(first, /*whole=*/false);
}

void Rounds::sample(size_t place) {
  size_t period = place - start;
  take(latest, /*whole=*/false);
  if (!latest.changesSince(first)) {
    nextLook = place + round;
    if (period == mostRoundsInPeriod * round || nextLook >= limit)
      giveUp(place);
    return;
  }
  phase = Phase::Trial;
  start = place;
  nextLook = place + period;
  std::vector<int64_t> slopes = latest.slopesSince(first);
  take(first, /*whole=*/true);
  first.setSlopes(slopes);
  steps = array.fabric.steps;
  periodsLeft = Snapshot::endless;
  array.cores.limitPeriods(&periodsLeft);
}

// The last period is followed, so that the channels remember its ops.
size_t Rounds::endTrial(size_t place) {
  size_t period = place - start;
  take(latest, /*whole=*/true);
  uint64_t periods = 0;
  if (place + period < limit && latest.keepsSlopes(first))
    periods = std::min<uint64_t>({periodsLeft, latest.periodsAllowed(first),
                                  (limit - place) / period - 1});
  if (periods * period >= fewRounds * round)
    patience = 1;
  giveUp(place + periods * period);
  if (periods == 0)
    return 0;

  Fabric &fabric = array.fabric;
  latest.leap(first, periods);
  fabric.skippedSteps +=
      static_cast<double>(fabric.steps - steps) * static_cast<double>(periods);
  for (const Instruction &each : instructions.subspan(place, periods * period))
    if (const auto *push = std::get_if<Push>(&each.action)) {
      array.channel(push->channel).showSkipped(*push, each.at);
    } else if (const auto *write = std::get_if<WriteDescriptor>(&each.action)) {
      Observers observers = std::exchange(fabric.observers, {});
      array.registers.write(*write);
      fabric.observers = std::move(observers);
    }
  return periods * period;
}

size_t Rounds::look(size_t place) {
  if (phase == Phase::Rest) {
    if (place > 0 && instructions.size() - place >= 2 * fewRounds &&
        std::holds_alternative<Await>(instructions[place - 1].action) &&
        !std::holds_alternative<Await>(instructions[place].action) &&
        areShimsIdle())
      beginScan(place);
  } else if (array.steadyState.effortSoFar() != otherEffort || place >= limit ||
             !areShimsIdle()) {
    giveUp(place);
  } else if (phase == Phase::Scan) {
    sample(place);
  } else {
    return endTrial(place);
  }
  return 0;
}

} // namespace tileproof
