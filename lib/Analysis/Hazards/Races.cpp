#include "Analysis/Hazards/Races.h"

#include "Support/Wording.h"

#include "llvm/Support/MathExtras.h"

namespace tileproof {
namespace {

/// Each run in a host argument costs memory, and a transposition has one for
/// every word.
constexpr uint64_t mostRuns = 2'000'000;

Use useOf(const Channel &channel) {
  return channel.sink ? Use::Write : Use::Read;
}

} // namespace

void Races::loaded(Array &array) {
  tiles.assign(array.fabric.device.tileCount(), {});
  unplaced.clear();
  objects.clear();
  for (const Pool *pool : watch.poolOf)
    objects.push_back({shortcuts.trustsPools && pool && pool->guarded});
  arguments.clear();
  latest.clear();
  hostWords.clear();
}

bool Races::isHeldAt(uint32_t fifoEnd, uint32_t buffer) const {
  const Holding &holding = watch.array->cores.holding(fifoEnd);
  for (uint32_t i = 0; i < holding.held; ++i)
    if (holding.buffer(i) == buffer)
      return true;
  return false;
}

bool Races::holds(const Core &core, uint32_t buffer) {
  const Configuration &configuration = watch.configuration();
  for (const Site &site : core.outline.sites)
    if (site.kind == Site::AcquireObjects &&
        &configuration.pools[configuration.fifoEnds[site.fifoEnd].pool] ==
            watch.poolOf[buffer] &&
        isHeldAt(site.fifoEnd, buffer)) {
      objects[buffer].fifoEnd = site.fifoEnd;
      objects[buffer].holder = &core;
      return true;
    }
  return false;
}

void Races::touch(Shadow &shadow, const Agent *agent, Spot spot, uint64_t bytes,
                  const Touch &touch) {
  auto report = [&](const Touch &earlier, uint64_t begin, uint64_t end) {
    Race race = {{order.agentAt(earlier.moment.place), earlier},
                 {agent, touch},
                 {spot.tile, begin},
                 end - begin};
    if (touch.use != Use::Write && earlier.use != Use::Write)
      return reportDoubt(watch, race, Doubt::KernelMayWrite);
    reportRace(watch, witnesses, race);
    if (!spot.tile)
      held.mergesPeriods &=
          !arguments[*HostAddress::argumentOf(begin)].hasMergedPeriods;
  };
  shadow.touch(
      spot.address, spot.address + bytes, touch,
      [&](Moment moment) { return order.knows(agent, moment); }, report,
      watch.array->fabric.steps);
  if (unplaced.empty() || !spot.tile)
    return;
  if (auto found = unplaced.find(*spot.tile); found != unplaced.end())
    compare(found->second, agent, spot, bytes, touch);
}

// One of the two sides is unplaced.
void Races::compare(const Shadow &shadow, const Agent *agent, Spot spot,
                    uint64_t bytes, const Touch &touch) {
  shadow.forEachUnordered(
      spot.address, spot.address + bytes,
      [&](Moment moment) { return order.knows(agent, moment); },
      [&](const Touch &earlier, uint64_t address) {
        if (touch.use != Use::Read || earlier.use != Use::Read)
          reportDoubt(watch,
                      {{order.agentAt(earlier.moment.place), earlier},
                       {agent, touch},
                       {spot.tile, address},
                       1},
                      Doubt::Unplaced);
      });
}

// It must not replace a touch that is certain, so it has a shadow of its own.
void Races::touchSomewhere(const Core &core, const BufferAccess &access) {
  const Buffer &placed = watch.configuration().buffers[access.buffer];
  Fabric &fabric = watch.array->fabric;
  Spot spot = {placed.tile, placed.address};
  Touch whole = {access.access->use, access.access->at, order.now(&core)};
  ++whole.moment.time;
  Shadow &own = unplaced[placed.tile];
  compare(tiles[fabric.device.indexOf(placed.tile)], &core, spot, placed.bytes,
          whole);
  compare(own, &core, spot, placed.bytes, whole);
  own.touch(
      spot.address, spot.address + placed.bytes, whole,
      [](Moment) { return true; }, nullptr, fabric.steps);
}

void Races::accessed(const Core &core, const BufferAccess &access) {
  if (!access.access->hasExtent && access.access->bytes == 0)
    return;
  const Object &object = objects[access.buffer];
  if (!object.isTrusted)
    touchBuffer(core, access);
  else if (object.holder != &core || !isHeldAt(object.fifoEnd, access.buffer))
    held.trustsPools &= holds(core, access.buffer);
}

void Races::touchBuffer(const Core &core, const BufferAccess &access) {
  if (!access.access->hasExtent)
    return touchSomewhere(core, access);
  const Buffer &placed = watch.configuration().buffers[access.buffer];
  Shadow &shadow = tiles[watch.array->fabric.device.indexOf(placed.tile)];
  Touch whole = {.use = access.access->use,
                 .at = access.access->at,
                 .moment = order.now(&core),
                 .activity = witnesses.activities.of(core)};
  ++whole.moment.time;
  // What lies outside the buffer is a finding of its own.
  access.access->forEachRun(
      access.offset, placed.bytes, [&](uint64_t begin, uint64_t end) {
        watch.array->fabric.steps += access.access->sweeps.empty() ? 0 : 1;
        touch(shadow, &core, {placed.tile, placed.address + begin}, end - begin,
              whole);
      });
}

void Races::executing(const Instruction &instruction) {
  const TargetModel &device = watch.array->fabric.device;
  for (const WriteMemory &write : memoryWritesOf(device, instruction.action)) {
    // To write again what is there disturbs no reader.
    auto [word, fresh] =
        hostWords.try_emplace({write.tile, write.address}, write.value);
    if (!fresh && std::exchange(word->second, write.value) == write.value)
      continue;
    Moment moment = order.now(nullptr);
    ++moment.time;
    touch(tiles[device.indexOf(write.tile)], nullptr,
          {write.tile, write.address}, wordBytes,
          {Use::Write, instruction.at, moment});
  }
}

void Races::touchTile(const Channel &channel, uint64_t wordsMoved) {
  const BufferDescriptor &descriptor = channel.current();
  if (descriptor.circle.bytes != 0)
    return;
  std::optional<Spot> spot = watch.spotOf(channel);
  if (!spot || !spot->tile)
    return;
  Shadow &shadow = tiles[watch.array->fabric.device.indexOf(*spot->tile)];
  Touch whole = {useOf(channel), descriptor.at, order.now(&channel),
                 std::nullopt, witnesses.activities.of(channel)};
  whole.moment.time += descriptor.length - wordsMoved;
  uint64_t limit = UINT64_MAX;
  if (descriptor.buffer) {
    const Buffer &buffer = watch.configuration().buffers[*descriptor.buffer];
    limit = buffer.address + buffer.bytes;
  }
  auto touchRun = [&](uint64_t offset, uint64_t words, uint64_t) {
    uint64_t address = spot->address + offset * wordBytes;
    ++watch.array->fabric.steps;
    if (address < limit)
      touch(shadow, &channel, {spot->tile, address},
            std::min(words * wordBytes, limit - address), whole);
  };
  if (isDense(descriptor.pattern, descriptor.length))
    touchRun(0, channel.extent() / wordBytes, 0);
  else
    forEachRun(descriptor.pattern, 0, descriptor.length, touchRun);
}

bool Races::admit(Argument &argument, const Stretch &stretch) {
  const Dimension &inner = stretch.pattern.front();
  uint64_t runs = stretch.steps;
  if (inner.stride == 1)
    runs = inner.wrap == 0 ? 1 : llvm::divideCeil(stretch.steps, inner.wrap);
  bool full = argument.runs > mostRuns;
  argument.transfers += stretch.firstStep == 0;
  argument.runs += runs;
  if (argument.runs <= mostRuns) {
    watch.array->fabric.steps += runs;
    return true;
  }
  if (full)
    return false;
  std::string name = watch.nameOf(Spot{std::nullopt, stretch.address});
  if (Finding *finding = watch.report(
          Rule::DataRace, "limit of " + name, stretch.touch.at,
          cat("races in ", name, " are looked for only in the first ", mostRuns,
              " runs of adjacent words that are moved")))
    finding->severity = Severity::Remark;
  return false;
}

void Races::follow(Argument &argument, const Stretch &stretch) {
  forEachRun(stretch.pattern, stretch.firstStep, stretch.steps,
             [&](uint64_t offset, uint64_t words, uint64_t step) {
               Touch run = stretch.touch;
               run.origin = stretch.address + offset * wordBytes;
               run.moment.time += step - stretch.firstStep;
               touch(argument.shadow, stretch.channel,
                     {std::nullopt, *run.origin}, words * wordBytes, run);
             });
}

Races::Stretch Races::stretchOf(const Channel &channel, uint64_t words) {
  const BufferDescriptor &descriptor = channel.current();
  Moment moment = order.now(&channel);
  ++moment.time;
  return {&channel,
          descriptor.address,
          descriptor.pattern,
          channel.movedInDescriptor(),
          words,
          {useOf(channel), descriptor.at, moment, std::nullopt,
           witnesses.activities.of(channel)}};
}

void Races::putOff(std::deque<Stretch> &earlier, const Stretch &stretch) {
  if (stretch.firstStep > 0 && !earlier.empty())
    earlier.back().steps += stretch.steps;
  else
    earlier.push_back(stretch);
  // Whatever races with a transfer races with its repeat too.
  if (earlier.size() > 1 && earlier.back().repeats(earlier.end()[-2]))
    earlier.erase(earlier.end() - 2);
}

bool Races::mayConflict(const Argument &argument, Hull &own,
                        const Channel &channel) {
  const BufferDescriptor &descriptor = channel.current();
  own.add(descriptor.address / wordBytes, descriptor.pattern,
          descriptor.length);
  return llvm::any_of(argument.untouched, [&](const auto &other) {
    return other.first != channel.port &&
           !(other.first.sends() && channel.port.sends()) &&
           own.mayOverlap(other.second.hull);
  });
}

void Races::touchHost(const Channel &channel, uint64_t words) {
  std::optional<Spot> spot = watch.spotOf(channel);
  if (!spot)
    return;
  Stretch stretch = stretchOf(channel, words);
  stretch.firstStep -= words;
  stretch.touch.moment.time -= words;
  if (channel.serial >= latest.size())
    latest.resize(channel.serial + 1);
  Latest &last = latest[channel.serial];
  if (uint32_t number = *HostAddress::argumentOf(spot->address);
      last.number != number)
    last = {number, &arguments[number]};
  Argument &argument = *last.argument;
  if (!argument.followed) {
    if (!last.backlog)
      last.backlog = &argument.untouched[channel.port];
    std::deque<Stretch> &own = last.backlog->stretches;
    argument.followed = (stretch.firstStep == 0 || own.empty() ||
                         own.back().address != stretch.address) &&
                        mayConflict(argument, last.backlog->hull, channel);
    if (!argument.followed)
      return putOff(own, stretch);
    held.skipsRounds &= !argument.hasSkippedRounds;
    for (const auto &[port, all] : std::exchange(argument.untouched, {}))
      for (const Stretch &earlier : all.stretches)
        if (admit(argument, earlier))
          follow(argument, earlier);
  }
  order.learnFromReceivers(channel);
  if (admit(argument, stretch))
    follow(argument, stretch);
}

void Races::transferSkipped(const Channel &channel) {
  std::optional<Spot> spot = watch.spotOf(channel);
  if (!spot)
    return;
  Argument &argument = arguments[*HostAddress::argumentOf(spot->address)];
  argument.hasSkippedRounds = true;
  held.skipsRounds &=
      !argument.followed &&
      !mayConflict(argument, argument.untouched[channel.port].hull, channel);
}

// Its shadow is too large to describe. So a skip stays within the transfers
// that are under way, and follows what they would have moved.
void Races::describeFollowed(Snapshot &snapshot, uint32_t number,
                             Argument &argument) {
  snapshot.fixed(argument.transfers);
  if (!shortcuts.mergesPeriods)
    return snapshot.fixed(argument.runs);
  snapshot.count(argument.runs, 0, mostRuns);
  for (const auto &[port, owned] : watch.array->channels()) {
    const Channel &channel = *owned;
    if (port.tile.row != 0 || channel.movedInDescriptor() == 0 ||
        !watch.spotOf(channel) ||
        HostAddress::argumentOf(channel.current().address) != number)
      continue;
    snapshot.chore(channel.movedInDescriptor(), [&](uint64_t words) {
      argument.hasMergedPeriods |= words > 0;
      follow(argument, stretchOf(channel, words));
    });
  }
}

void Races::describe(Snapshot &snapshot) {
  for (Shadow &shadow : tiles)
    shadow.describe(snapshot);
  snapshot.fixed(unplaced.size());
  for (auto &[tile, shadow] : unplaced)
    shadow.describe(snapshot);
  for (auto &[number, argument] : arguments) {
    snapshot.fixed(argument.followed, argument.runs > mostRuns);
    if (argument.followed && argument.runs <= mostRuns)
      describeFollowed(snapshot, number, argument);
    // What is put off is past, and stays so.
    if (snapshot.spansInstructions)
      continue;
    // Only the last two can change while their number does not.
    for (auto &[port, backlog] : argument.untouched) {
      std::deque<Stretch> &all = backlog.stretches;
      snapshot.fixed(all.size());
      for (Stretch &stretch : llvm::drop_begin(
               all, all.size() - std::min<size_t>(all.size(), 2))) {
        snapshot.fixed(stretch.address);
        snapshot.count(stretch.steps, 0, INT64_MAX, stretch.touch.moment.time);
        stretch.touch.describe(snapshot);
      }
    }
  }
}

} // namespace tileproof
