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
  Array buffers;
  Array locks;
  std::set<uint32_t> descriptors;
  std::set<Port> channels;
};

Value dataOf(Coord tile) { return Array{tile.column, tile.row}; }

class LayoutData {
public:
  explicit LayoutData(const Layout &layout)
      : layout(layout), configuration(layout.configuration) {}

  Array flows();
  /// After `flows`, which finds some of the channels in use.
  Array tiles();

private:
  void addBuffers();
  void addInstructions(std::span<const Instruction> instructions);
  Value describe(Coord tile, TileUse &use) const;

  const Layout &layout;
  const Configuration &configuration;
  std::map<Coord, TileUse> uses;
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
  for (const CoreOutline &core : configuration.cores)
    for (const Site &site : core.sites)
      if (site.kind == Site::AcquireObjects) {
        const FifoEnd &end = configuration.fifoEnds[site.fifoEnd];
        users[end.pool][end.produces] = core.tile;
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

void LayoutData::addBuffers() {
  std::map<const Buffer *, std::string> fifos;
  for (const Pool &pool : configuration.pools)
    if (!pool.external)
      for (uint32_t index : pool.buffers)
        fifos[&configuration.buffers[index]] = pool.fifo.name;
  for (const Buffer &buffer :
       llvm::concat<const Buffer>(layout.stacks, configuration.buffers))
    uses[buffer.tile].buffers.push_back(
        Object{{"name", validUtf8(buffer.name)},
               {"fifo", validUtf8(fifos[&buffer])},
               {"line", buffer.at.start().line},
               {"address", buffer.address},
               {"bytes", buffer.bytes}});
}

void LayoutData::addInstructions(std::span<const Instruction> instructions) {
  for (const Instruction &each : instructions) {
    // What follows is for another configuration.
    if (const auto *load = std::get_if<Load>(&each.action);
        load && load->configuration != 0)
      return;
    if (const auto *write = std::get_if<WriteDescriptor>(&each.action))
      uses[write->tile].descriptors.insert(write->number);
    else if (const auto *push = std::get_if<Push>(&each.action))
      uses[push->channel.tile].channels.insert(push->channel);
  }
}

Value LayoutData::describe(Coord tile, TileUse &use) const {
  const TileLimits &limits = configuration.device->limits(tile);
  Array channels;
  for (const Port &port : use.channels)
    channels.push_back(
        Object{{"name", cat(nameOf(port.direction), " ", port.number)},
               {"sends", port.sends()},
               {"fifo", validUtf8(configuration.payloadOf(port).name)}});
  return Object{{"at", dataOf(tile)},
                {"buffers", std::move(use.buffers)},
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
  addBuffers();
  addInstructions(configuration.setUp);
  addInstructions(layout.sequence.instructions);
  for (const CoreOutline &core : configuration.cores)
    uses.try_emplace(core.tile);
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

Value dataOf(const WaitNode &node) {
  Array holds;
  for (const std::string &each : node.holds)
    holds.push_back(validUtf8(each));
  return Object{{"name", validUtf8(node.name)},
                {"tile", node.port ? dataOf(node.port->tile) : nullptr},
                {"fifo", validUtf8(node.fifo ? node.fifo->name : "")},
                {"line", node.at.start().line},
                {"holds", std::move(holds)},
                {"needs", validUtf8(node.needs)},
                {"waitsFor", Array(node.waitsFor)}};
}

} // namespace

Value arrayData(const Layout &layout) {
  const TargetModel &device = *layout.configuration.device;
  Object chains;
  for (const auto &[finding, hang] : layout.hangs) {
    Array chain;
    for (const WaitNode &node :
         llvm::ArrayRef(hang.nodes).take_front(hang.chainLength))
      chain.push_back(dataOf(node));
    chains[cat(finding)] = std::move(chain);
  }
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
                {"chains", std::move(chains)}};
}

} // namespace tileproof::page
