#include "Hazards/Races.h"

#include "Explain/WaitNotes.h"
#include "Support/Wording.h"

namespace tileproof {
namespace {

const char *verbOf(Use use, bool going) {
  if (use == Use::Either)
    return going ? "using" : "uses";
  if (use == Use::Read)
    return going ? "reading" : "reads";
  return going ? "writing" : "writes";
}

Use useOf(const Channel &channel) {
  return channel.inlet ? Use::Write : Use::Read;
}

} // namespace

void Races::loaded(Array &array) {
  tiles.assign(array.fabric.device.tileCount(), {});
  arguments.clear();
  hostWords.clear();
}

bool Races::trusts(std::optional<uint32_t> buffer) const {
  return trustsPools && buffer && watch.poolOf[*buffer] &&
         watch.poolOf[*buffer]->guarded;
}

bool Races::holds(const Core &core, uint32_t buffer) const {
  const Configuration &configuration = watch.configuration();
  const Pool &pool = *watch.poolOf[buffer];
  for (const Site &site : core.outline.sites)
    if (site.kind == Site::AcquireObjects &&
        &configuration.pools[configuration.fifoEnds[site.fifoEnd].pool] ==
            &pool) {
      const Holding &holding = watch.array->cores.holding(site.fifoEnd);
      for (uint32_t i = 0; i < holding.held; ++i)
        if (pool.buffers[(holding.first + i) % pool.buffers.size()] == buffer)
          return true;
    }
  return false;
}

void Races::touch(Shadow &shadow, const Agent *agent, Spot spot, uint64_t bytes,
                  const Touch &touch) {
  auto conflict =
      shadow.touch(spot.address, spot.address + bytes, touch,
                   [&](Moment moment) { return order.knows(agent, moment); });
  if (!conflict)
    return;
  spot.address = conflict->second;
  struct Side {
    const Agent *agent;
    Touch touch;
  };
  Side first = {agent, touch};
  Side second = {order.agentAt(conflict->first.moment.place), conflict->first};
  // The author of a design thinks from its cores.
  if (second.agent && asCore(second.agent) && !(agent && asCore(agent)))
    std::swap(first, second);
  std::string place = watch.nameOf(spot);
  if (!spot.tile)
    place = cat("byte ", HostAddress::offsetOf(spot.address), " of ", place);
  Finding *finding = watch.report(
      Rule::DataRace, watch.causeOf(spot), first.touch.at,
      cat(watch.nameOf(first.agent), " ", verbOf(first.touch.use, false), " ",
          place, " while ", watch.nameOf(second.agent), " may be ",
          verbOf(second.touch.use, true), " it: nothing orders the two"));
  if (!finding)
    return;
  finding->note(second.touch.at,
                cat(watch.nameOf(second.agent), " ",
                    verbOf(second.touch.use, false), " it here"));
  if (std::optional<uint32_t> buffer = watch.bufferAt(spot);
      buffer && !watch.poolOf[*buffer])
    finding->note(watch.configuration().buffers[*buffer].at,
                  "the buffer is declared here");
}

void Races::access(const Core &core, const CoreAccess &access, uint32_t buffer,
                   int64_t offset) {
  if (access.extent == CoreAccess::Unknown)
    return;
  if (trusts(buffer)) {
    trustBroken |= !holds(core, buffer);
    return;
  }
  const Buffer &placed = watch.configuration().buffers[buffer];
  // What lies outside the buffer is a finding of its own.
  if (offset < 0 || std::cmp_greater_equal(offset, placed.bytes))
    return;
  uint64_t bytes = std::min<uint64_t>(
      access.extent == CoreAccess::Dense ? access.bytes : access.elementBytes,
      placed.bytes - offset);
  Moment moment = order.now(&core);
  ++moment.time;
  touch(tiles[watch.array->fabric.device.indexOf(placed.tile)], &core,
        {placed.tile, placed.address + static_cast<uint64_t>(offset)}, bytes,
        {access.use, access.at, moment});
}

void Races::executing(const Instruction &instruction) {
  const auto *write = std::get_if<WriteMemory>(&instruction.action);
  if (!write)
    return;
  // To write again what is there disturbs no reader.
  auto [word, fresh] =
      hostWords.try_emplace({write->tile, write->address}, write->value);
  if (!fresh && std::exchange(word->second, write->value) == write->value)
    return;
  Moment moment = order.now(nullptr);
  ++moment.time;
  touch(tiles[watch.array->fabric.device.indexOf(write->tile)], nullptr,
        {write->tile, write->address}, wordBytes,
        {Use::Write, instruction.at, moment});
}

void Races::touchTile(const Channel &channel, uint64_t wordsMoved) {
  const Descriptor &descriptor = channel.current();
  if (trusts(descriptor.buffer) || descriptor.circle.bytes != 0)
    return;
  std::optional<Spot> spot = watch.spotOf(channel);
  if (!spot || !spot->tile)
    return;
  Shadow &shadow = tiles[watch.array->fabric.device.indexOf(*spot->tile)];
  Touch whole = {useOf(channel), descriptor.at, order.now(&channel)};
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

void Races::follow(Argument &argument, const Stretch &stretch) {
  // Each costs memory, and a transposition has one for every word.
  constexpr uint64_t mostRuns = 2'000'000;
  const Dimension &inner = stretch.pattern.front();
  uint64_t runWords = inner.wrap == 0 ? stretch.steps : inner.wrap;
  argument.runs += stretch.steps / (inner.stride == 1 ? runWords : 1);
  if (argument.runs > mostRuns) {
    std::string name = watch.nameOf(Spot{std::nullopt, stretch.address});
    if (Finding *finding = watch.report(
            Rule::DataRace, "limit of " + name, stretch.touch.at,
            cat("races in ", name, " are looked for only in the first ",
                mostRuns, " runs of adjacent words that are moved")))
      finding->severity = Severity::Remark;
    return;
  }
  forEachRun(stretch.pattern, stretch.firstStep, stretch.steps,
             [&](uint64_t offset, uint64_t words, uint64_t step) {
               Touch run = stretch.touch;
               run.origin = stretch.address + offset * wordBytes;
               run.moment.time += step - stretch.firstStep;
               ++watch.array->fabric.steps;
               touch(argument.shadow, stretch.channel,
                     {std::nullopt, *run.origin}, words * wordBytes, run);
             });
}

void Races::touchHost(const Channel &channel, uint64_t words) {
  std::optional<Spot> spot = watch.spotOf(channel);
  if (!spot)
    return;
  const Descriptor &descriptor = channel.current();
  Stretch stretch = {&channel,
                     spot->address,
                     descriptor.pattern,
                     channel.movedInDescriptor() - words,
                     words,
                     {useOf(channel), descriptor.at, order.now(&channel)}};
  stretch.touch.moment.time -= words - 1;
  Argument &argument = arguments[*HostAddress::argumentOf(spot->address)];
  std::vector<Stretch> &untouched = argument.untouched;
  argument.written |= channel.inlet != nullptr;
  argument.shared |= !untouched.empty() && untouched.back().channel != &channel;
  if (argument.written && argument.shared) {
    for (const Stretch &earlier : std::exchange(untouched, {}))
      follow(argument, earlier);
    return follow(argument, stretch);
  }
  // The transfer's earlier words are among the last few stretches.
  for (size_t i = untouched.size(); stretch.firstStep > 0 && i-- > 0;)
    if (untouched[i].channel == &channel) {
      untouched[i].steps += words;
      return;
    }
  untouched.push_back(stretch);
}

void Races::transferBegan(const Channel &channel) {
  if (channel.outlet && channel.port.tile.row > 0)
    touchTile(channel, 0);
}

void Races::sent(const Outlet &outlet, uint64_t words) {
  if (const Channel *channel = asChannel(outlet.owner);
      channel && channel->port.tile.row == 0)
    touchHost(*channel, words);
}

void Races::received(const Inlet &inlet, uint64_t words) {
  const Channel *channel = asChannel(inlet.owner);
  if (channel && channel->port.tile.row == 0)
    touchHost(*channel, words);
  // A receiver knows nothing of its sender until the first word comes.
  else if (channel && channel->movedInDescriptor() == words)
    touchTile(*channel, words);
}

} // namespace tileproof
