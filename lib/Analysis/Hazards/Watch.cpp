#include "Analysis/Hazards/Watch.h"

#include "Analysis/Hangs/WaitNotes.h"
#include "Support/Wording.h"

namespace tileproof {

void HostBytes::add(uint64_t from, uint64_t to) {
  if (count == 0)
    begin = end = from;
  if (HostAddress::argumentOf(from) != HostAddress::argumentOf(begin))
    return;
  begin = std::min(begin, from);
  end = std::max(end, to);
  count += to - from;
}

void Watch::loaded(Array &next) {
  array = &next;
  instruction = {};
  poolOf.assign(configuration().buffers.size(), nullptr);
  bytesOf.clear();
  for (const Buffer &buffer : configuration().buffers)
    bytesOf.push_back(buffer.bytes);
  for (const Pool &pool : configuration().pools)
    if (!pool.external)
      for (uint32_t buffer : pool.buffers)
        poolOf[buffer] = &pool;
}

std::optional<Spot> Watch::spotOf(const Channel &channel) const {
  const BufferDescriptor &descriptor = channel.current();
  const TargetModel &device = array->fabric.device;
  Coord tile = channel.port.tile;
  if (descriptor.addressOpen || channel.extent() == 0)
    return std::nullopt;
  if (device.kindOf(tile) == TileKind::Shim)
    return HostAddress::argumentOf(descriptor.address)
               ? std::optional(Spot{std::nullopt, descriptor.address})
               : std::nullopt;
  uint32_t window = device.limits(tile).memoryBytes;
  std::optional<Coord> owner =
      device.dmaWindowOwner(tile, descriptor.address / window);
  return owner ? std::optional(Spot{owner, descriptor.address % window})
               : std::nullopt;
}

uint64_t Watch::addressOf(const Spot &spot) const {
  // This leaves room on both sides of each tile for what overruns it.
  constexpr unsigned tileBits = 24;
  if (!spot.tile)
    return spot.address;
  uint64_t tile = array->fabric.device.indexOf(*spot.tile) + 1;
  return (tile << tileBits) + spot.address;
}

std::optional<uint32_t> Watch::bufferAt(const Spot &spot) const {
  const std::vector<Buffer> &all = configuration().buffers;
  auto found = std::ranges::find_if(all, [&](const Buffer &buffer) {
    return buffer.tile == spot.tile &&
           spot.address - buffer.address < buffer.bytes;
  });
  return found == all.end() ? std::nullopt
                            : std::optional<uint32_t>(found - all.begin());
}

std::string Watch::nameOf(const Spot &spot) const {
  if (std::optional<uint32_t> buffer = bufferAt(spot))
    return cat(poolOf[*buffer] ? "an object of " : "",
               configuration().buffers[*buffer].name);
  if (spot.tile)
    return cat("address ", hex(spot.address), " of tile ", *spot.tile);
  uint32_t argument = *HostAddress::argumentOf(spot.address);
  if (uint32_t external = argument - HostAddress::firstExternal;
      external < configuration().externals.size())
    return configuration().externals[external].name;
  return cat("argument ", argument);
}

std::string Watch::nameOf(const Agent *agent) const {
  if (!agent)
    return "the host";
  const Channel *channel = asChannel(agent);
  bool named =
      channel && !configuration().payloadOf(channel->port).name.empty();
  return cat(named ? "the DMA of " : "",
             tileproof::nameOf(configuration(), *agent));
}

std::string Watch::causeOf(const Spot &spot) const {
  if (std::optional<uint32_t> buffer = bufferAt(spot)) {
    OpId at = configuration().buffers[*buffer].at;
    return cat("op ", at.key());
  }
  return spot.tile ? cat(*spot.tile) : nameOf(spot);
}

std::vector<uint64_t> Watch::partsOf(const Spot &spot) const {
  if (!spot.tile)
    return {part::argument(*HostAddress::argumentOf(spot.address))};
  std::optional<uint32_t> buffer = bufferAt(spot);
  if (!buffer)
    return {};
  std::vector<uint64_t> parts = {part::buffer(*buffer)};
  for (const auto &[lock, info] : configuration().locks)
    if (info.pool && &configuration().pools[*info.pool] == poolOf[*buffer])
      parts.push_back(part::lock(lock));
  return parts;
}

bool Watch::isResult(uint32_t argument) const {
  return options.hasSequence &&
         (!options.buffers || options.buffers->saved.empty() ||
          options.buffers->saved.contains(argument));
}

std::string Watch::nameOf(const HostBytes &bytes) const {
  uint32_t argument = *HostAddress::argumentOf(bytes.begin);
  uint64_t unit = argument < sequence.arguments.size()
                      ? sequence.arguments[argument].elementBytes
                      : 0;
  std::string noun = unit == 0 ? "byte" : "element";
  unit = std::max<uint64_t>(unit, 1);
  uint64_t first = HostAddress::offsetOf(bytes.begin) / unit;
  uint64_t last = HostAddress::offsetOf(bytes.end - 1) / unit;
  uint64_t count = (bytes.count + unit - 1) / unit;
  std::string name = nameOf(Spot{std::nullopt, bytes.begin});
  if (first == last)
    return cat(noun, " ", first, " of ", name);
  return cat(count > last - first ? "" : cat(count, " of the "), noun, "s ",
             first, " to ", last, " of ", name);
}

Finding *Watch::report(Rule rule, const std::string &cause, OpId at,
                       std::string message) {
  if (!reports() || !reported.emplace(rule, cause).second)
    return nullptr;
  return &array->fabric.faults.add(rule, at, std::move(message));
}

} // namespace tileproof
