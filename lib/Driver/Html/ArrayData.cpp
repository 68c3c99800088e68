#include "Driver/Html/ArrayData.h"

#include "Diagnostics/Render/JsonReport.h"
#include "Support/Wording.h"

#include <set>

namespace tileproof::page {

using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;

namespace {

struct TileUse {
  Array locks;
  std::set<uint32_t> descriptors;
  std::set<Port> channels;
};

Value dataOf(Coord tile) { return Array{tile.column, tile.row}; }

class LayoutData {
public:
  explicit LayoutData(const Layout &layout)
      : layout(layout), configuration(layout.configuration) {
    for (const Pool &pool : configuration.pools)
      fifos.insert(pool.fifo.name);
  }

  Array flows();
  /// After `flows`, which finds some of the channels in use.
  Array tiles();

private:
  void add(const Instruction &instruction);
  Value describe(Coord tile, TileUse &use) const;

  const Layout &layout;
  const Configuration &configuration;
  std::map<Coord, TileUse> uses;
  /// Those that have objects, which are named after them.
  std::set<std::string> fifos;
};

const char *kindOf(const Route &route) {
  if (route.source.kind == Port::Cascade)
    return "cascade";
  if (route.source.kind == Port::Trace)
    return "trace";
  return route.packetId ? "packets" : "stream";
}

Array LayoutData::flows() {
  Array all;
  auto use = [&](const Port &port) {
    TileUse &tile = uses[port.tile];
    if (port.kind == Port::Dma)
      tile.channels.insert(port);
  };
  for (const Route &route : configuration.wiring.routes) {
    std::string name = configuration.payloadOf(route.source).name;
    std::vector<std::string> ends;
    Array to;
    use(route.source);
    for (const Route::Sink &sink : route.sinks) {
      use(sink.port);
      to.push_back(dataOf(sink.port.tile));
      ends.push_back(cat(sink.port));
      if (name.empty())
        name = configuration.payloadOf(sink.port).name;
    }
    all.push_back(Object{{"fifo", validUtf8(name)},
                         {"kind", kindOf(route)},
                         {"from", dataOf(route.source.tile)},
                         {"to", std::move(to)},
                         {"text", cat(route.source, " to ", listed(ends))}});
  }

  // Two cores with ends in one pool need no stream.
  std::map<uint32_t, std::array<std::optional<Coord>, 2>> users;
  for (auto [index, tile] : layout.fifoUsers) {
    const FifoEnd &end = configuration.fifoEnds[index];
    users[end.pool][end.produces] = tile;
  }
  for (const auto &[index, cores] : users)
    if (const auto &[consumer, producer] = cores; consumer && producer) {
      const Pool &pool = configuration.pools[index];
      all.push_back(
          Object{{"fifo", validUtf8(pool.fifo.name)},
                 {"kind", "shared"},
                 {"from", dataOf(*producer)},
                 {"to", Array{dataOf(*consumer)}},
                 {"text", cat("core ", *producer, " to core ", *consumer,
                              ", in the memory of tile ", pool.tile)}});
    }
  return all;
}

void LayoutData::add(const Instruction &instruction) {
  if (const auto *write = std::get_if<WriteDescriptor>(&instruction.action))
    uses[write->tile].descriptors.insert(write->number);
  else if (const auto *push = std::get_if<Push>(&instruction.action))
    uses[push->channel.tile].channels.insert(push->channel);
}

Value LayoutData::describe(Coord tile, TileUse &use) const {
  const TileLimits &limits = configuration.device->limits(tile);
  Array channels;
  for (const Port &port : use.channels)
    channels.push_back(
        Object{{"name", cat(nameOf(port.direction), " ", port.number)},
               {"sends", port.sends()},
               {"fifo", validUtf8(configuration.payloadOf(port).name)}});
  Array buffers;
  auto memory = layout.memories.find(tile);
  bool isUsed = memory != layout.memories.end();
  if (isUsed)
    for (const MemoryMap::Part &part : memory->second.parts)
      buffers.push_back(Object{
          {"name", validUtf8(part.name)},
          {"fifo", validUtf8(fifos.contains(part.name) ? part.name : "")},
          {"line", part.at.start().line},
          {"address", part.address},
          {"bytes", part.bytes}});
  return Object{{"at", dataOf(tile)},
                {"buffers", std::move(buffers)},
                {"fits", !isUsed || memory->second.fits},
                {"locks", std::move(use.locks)},
                {"descriptors", Array(use.descriptors)},
                {"channels", std::move(channels)},
                {"limits", Object{{"bytes", limits.memoryBytes},
                                  {"banks", limits.banks},
                                  {"locks", limits.locks},
                                  {"descriptors", limits.descriptors},
                                  {"channels", limits.channels}}}};
}

Array LayoutData::tiles() {
  for (Coord tile : llvm::make_first_range(layout.memories))
    uses.try_emplace(tile);
  for (const Instruction &each : configuration.setUp)
    add(each);
  for (const Instruction *each : layout.instructions)
    add(*each);
  for (const auto &[id, lock] : configuration.locks) {
    std::string fifo =
        lock.pool ? configuration.pools[*lock.pool].fifo.name : "";
    uses[configuration.device->tileAt(id / lockIdsPerTile)].locks.push_back(
        Object{{"number", id % lockIdsPerTile},
               {"name",
                validUtf8(lock.pool ? cat(lock.countsFree ? "free" : "full",
                                          " objects of ", fifo)
                                    : lock.name)},
               {"fifo", validUtf8(fifo)},
               {"line", lock.at.start().line},
               {"initial", lock.initial}});
  }
  Array all;
  for (auto &[tile, use] : uses)
    all.push_back(describe(tile, use));
  return all;
}

} // namespace

Value arrayData(const Layout &layout) {
  const TargetModel &device = *layout.configuration.device;
  Array rows;
  for (int32_t row = 0; row < device.rows; ++row)
    rows.push_back(std::string(nameOf(device.kindOf({0, row}))));
  LayoutData data(layout);
  Array flows = data.flows();
  return Object{{"name", validUtf8(layout.deviceName)},
                {"chip", std::string(device.name)},
                {"rows", std::move(rows)},
                {"flows", std::move(flows)},
                {"tiles", data.tiles()},
                {"compiles", layout.compiles},
                {"findings", Array(layout.findings)}};
}

} // namespace tileproof::page
