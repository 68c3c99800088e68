#include "Elaborate/Elaboration.h"

#include <cstring>

using namespace mlir;

namespace tileproof {

Elaboration::Elaboration(aie::DeviceOp op, const ElaborationOptions &options,
                         FindingList &report)
    : device(op.getTarget()), compilers(aie::compilersOf(op)), options(options),
      sharing(op), report(report) {
  design.device = op;
  configuration.device = &device;
  configuration.coresCountObjects =
      !compilers.mayLack(Feature::RunTimeObjectCounts);
}

Finding &Elaboration::error(Rule rule, OpId at, std::string message) {
  ++errors;
  return report.add(rule, at, std::move(message));
}

void Elaboration::addErrors(std::vector<Finding> findings) {
  errors += findings.size();
  for (Finding &finding : findings)
    report.add(std::move(finding));
}

bool Elaboration::require(Feature feature, Operation *op, Rule rule,
                          std::string why) {
  if (required.emplace(feature, op).second)
    errors += !requireFeature(compilers, feature,
                              {rule, idOf(op), std::move(why)}, report);
  return compilers.has(feature);
}

void Elaboration::markUnsupported(Operation *op, const std::string &what,
                                  const std::string &advice) {
  std::string message = cat("tileproof does not model ", what,
                            ", so it cannot tell what this design does");
  if (llvm::any_of(design.unsupported.findings(), [&](const Finding &earlier) {
        return earlier.message == message;
      }))
    return;
  Finding &finding =
      design.unsupported.add(Rule::NotModelled, idOf(op), message);
  if (!advice.empty())
    finding.note(idOf(op), advice);
}

void Elaboration::markUnsupported(Operation *op) {
  markUnsupported(op, cat("'", op->getName().getStringRef(), "' here"));
}

std::string Elaboration::describe(Coord tile) const {
  return cat(nameOf(device.kindOf(tile)), " ", tile);
}

uint32_t Elaboration::addBuffer(Buffer buffer, Pin pin) {
  bytesUsed[buffer.tile] += buffer.bytes;
  if (!buffer.symbol.empty())
    buffersByName.try_emplace(buffer.symbol, pins.size());
  configuration.buffers.push_back(std::move(buffer));
  pins.push_back(pin);
  return pins.size() - 1;
}

void Elaboration::shortage(Coord tile, const std::string &what, uint32_t limit,
                           OpId at, const std::string &user) {
  if (shortages.emplace(tile, what).second)
    error(Rule::TileOverfull, at,
          cat(describe(tile), " has ", counted(limit, what),
              ", and none is left for ", user));
}

std::optional<LockId> Elaboration::takeLock(Coord tile,
                                            std::optional<uint32_t> number,
                                            LockInfo info) {
  uint32_t limit = device.limits(tile).locks;
  for (uint32_t n = number.value_or(0); n < limit; ++n) {
    auto [slot, fresh] =
        configuration.locks.try_emplace(lockIdOf(device, tile, n), info);
    if (fresh)
      return slot->first;
    if (number) {
      error(Rule::TileOverfull, info.at,
            cat("lock ", n, " of ", describe(tile), " is declared twice"))
          .note(slot->second.at, "it is first declared here");
      return slot->first;
    }
  }
  shortage(tile, "lock", limit, info.at,
           info.pool ? configuration.pools[*info.pool].fifo.name : "this one");
  return std::nullopt;
}

bool Elaboration::channelExists(const Port &channel, OpId at) {
  uint32_t limit = device.limits(channel.tile).channels;
  if (channel.number >= limit)
    error(Rule::TileOverfull, at,
          cat(describe(channel.tile), " has ",
              counted(limit, cat(nameOf(channel.direction), " channel")),
              ", so there is no channel ", channel.number));
  return channel.number < limit;
}

std::optional<Port> Elaboration::takeChannel(Coord tile, Direction direction,
                                             std::optional<uint32_t> number,
                                             OpId at, const std::string &user) {
  Port port = {tile, Port::Dma, direction, number.value_or(0)};
  if (number) {
    if (!channelExists(port, at))
      return std::nullopt;
    addChannelUser(port, at, user);
    design.channelsInUse.insert(port);
    return port;
  }
  channelUsers[{tile, direction}].notes.push_back({at, user + " needs one"});
  for (; port.number < device.limits(tile).channels; ++port.number)
    if (design.channelsInUse.insert(port).second)
      return port;
  ++errors;
  return std::nullopt;
}

void Elaboration::addChannelUser(const Port &channel, OpId at,
                                 const std::string &user) {
  ChannelUsers &users = channelUsers[{channel.tile, channel.direction}];
  if (users.named.insert(channel.number).second)
    users.notes.push_back({at, cat(user, " has channel ", channel.number)});
}

void Elaboration::reportChannelShortages() {
  for (auto &[key, users] : channelUsers) {
    auto [tile, direction] = key;
    uint32_t limit = device.limits(tile).channels;
    if (users.notes.size() <= limit)
      continue;
    Value first;
    design.device.walk([&](Operation *op) {
      if (!first && isa<aie::TileOp, aie::LogicalTileOp>(op) &&
          tileOf(op->getResult(0)) == tile)
        first = op->getResult(0);
    });
    error(Rule::TileOverfull, idOf(first.getDefiningOp()),
          cat(aie::tileInfo(first)->coord()
                  ? describe(tile)
                  : cat("this ", nameOf(device.kindOf(tile))),
              " needs ",
              counted(users.notes.size(), cat(nameOf(direction), " channel")),
              ", but has ", limit))
        .notes = users.notes;
  }
}

bool Elaboration::descriptorExists(const Port &channel, int64_t number,
                                   OpId at) {
  const TileLimits &limits = device.limits(channel.tile);
  if (number >= 0 && std::cmp_less(number, limits.descriptors) &&
      device.channelMayUse(channel.tile, channel.number, number))
    return true;
  error(Rule::BadDescriptor, at,
        cat(channel, " cannot use BD ", number, ": the tile has ",
            limits.descriptors,
            limits.descriptorGroups > 1
                ? ", the lower half for even channels and the upper for odd"
                : ""));
  return false;
}

std::optional<uint32_t>
Elaboration::takeDescriptor(const Port &channel, std::optional<uint32_t> number,
                            OpId at) {
  if (number && !descriptorExists(channel, *number, at))
    return std::nullopt;
  const TileLimits &limits = device.limits(channel.tile);
  uint64_t &taken = descriptorsTaken[channel.tile];
  for (uint32_t n = number.value_or(0); n < limits.descriptors; ++n)
    if (number || (device.channelMayUse(channel.tile, channel.number, n) &&
                   (taken >> n & 1) == 0)) {
      taken |= uint64_t{1} << n;
      return n;
    }
  const char *group =
      channel.number % 2 == 0 ? "even-channel " : "odd-channel ";
  shortage(channel.tile, cat(limits.descriptorGroups > 1 ? group : "", "BD"),
           limits.descriptors / limits.descriptorGroups, at,
           configuration.nameOfPort(channel));
  return std::nullopt;
}

std::optional<uint32_t> Elaboration::findTagged(Coord tile, uint32_t tag,
                                                OpId at) {
  if (auto found = taggedDescriptors.find({tile, tag});
      found != taggedDescriptors.end())
    return found->second;
  if (!failed())
    error(Rule::BadDescriptor, at,
          cat("no BD of ", describe(tile), " has the bd_tag ", tag));
  return std::nullopt;
}

void Elaboration::noteElements(const Port &channel, uint64_t elementBytes) {
  PayloadInfo &payload = configuration.payloads[channel];
  if (payload.elementBytes == 0)
    payload.elementBytes = elementBytes;
}

void Elaboration::freeDescriptor(Coord tile, uint32_t number) {
  descriptorsTaken[tile] &= ~(uint64_t{1} << number);
}

std::optional<uint32_t> Elaboration::windowFor(const Port &channel, Coord owner,
                                               const std::string &what,
                                               OpId at) {
  std::optional<uint32_t> window = device.dmaWindow(channel.tile, owner);
  uint32_t far = device.limits(channel.tile).farChannels;
  if (window && (owner == channel.tile || channel.number < far))
    return window;
  error(Rule::OutOfReach, at,
        cat(channel, " cannot reach ", what, " on tile ", owner,
            window ? cat(": only channels 0 to ", far - 1,
                         " reach a mem tile's neighbours")
                   : ""));
  return std::nullopt;
}

std::optional<uint64_t> Elaboration::addressFor(const Port &channel,
                                                uint32_t buffer, OpId at) {
  const Buffer &placed = configuration.buffers[buffer];
  uint64_t windowBytes = device.limits(channel.tile).memoryBytes;
  std::optional<uint32_t> window =
      windowFor(channel, placed.tile, placed.name, at);
  return window ? std::optional(*window * windowBytes + placed.address)
                : std::nullopt;
}

std::optional<uint64_t> Elaboration::addressOfExternal(Value memref) const {
  auto found = externals.find(memref);
  if (found == externals.end())
    return std::nullopt;
  return HostAddress::ofExternal(found->second);
}

std::optional<uint32_t> Elaboration::lockNumberFor(const Port &channel,
                                                   LockId lock, OpId at) {
  Coord owner = device.tileAt(lock / lockIdsPerTile);
  std::optional<uint32_t> window =
      owner == channel.tile
          ? device.dmaWindow(owner, owner)
          : windowFor(channel, owner, configuration.nameOfLock(lock), at);
  return window ? std::optional(*window * device.limits(channel.tile).locks +
                                lock % lockIdsPerTile)
                : std::nullopt;
}

std::vector<std::byte> bytesOf(ElementsAttr value) {
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(value);
  if (!dense)
    return {};
  size_t size = aie::elementBytes(dense.getElementType());
  std::vector<std::byte> bytes(size * dense.getNumElements());
  std::byte *to = bytes.data();
  auto append = [&](const APInt &bits) {
    std::memcpy(to, bits.getRawData(),
                std::min(size, bits.getNumWords() * sizeof(uint64_t)));
    to += size;
  };
  if (isa<FloatType>(dense.getElementType()))
    for (const APFloat &each : dense.getValues<APFloat>())
      append(each.bitcastToAPInt());
  else if (dense.getElementType().isIntOrIndex())
    for (const APInt &each : dense.getValues<APInt>())
      append(each);
  return bytes;
}

} // namespace tileproof
