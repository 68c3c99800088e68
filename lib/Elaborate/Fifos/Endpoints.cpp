#include "Elaborate/Fifos/Endpoints.h"

#include "Elaborate/Dma/Chains.h"
#include "Elaborate/Routes/Flows.h"
#include "Elaborate/Steps.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;

namespace tileproof {
namespace {

auto namesIn(ArrayAttr symbols) {
  return symbols.getAsValueRange<FlatSymbolRefAttr>();
}

} // namespace

bool Endpoints::findLocks(Operation *user, Attribute name,
                          std::vector<LockId> &locks) {
  if (!name)
    return false;
  if (auto names = dyn_cast<ArrayAttr>(name))
    return llvm::all_of(
        names, [&](Attribute each) { return findLocks(user, each, locks); });
  for (const auto &[lock, info] : work.configuration.locks)
    if (info.symbol == cast<FlatSymbolRefAttr>(name).getValue()) {
      locks.push_back(lock);
      return true;
    }
  work.markUnsupported(user, "a pool whose locks are not declared here");
  return false;
}

bool Endpoints::isOnlyResent(aie::PoolOp pool) {
  bool isFilled = false;
  bool isResent = false;
  auto uses = [&](auto endpoint) {
    bool isOwn = endpoint && endpoint.getPool() == pool.getSymName();
    isFilled |= isOwn && endpoint.getRole() == aie::PoolRole::Fills;
    return isOwn;
  };
  for (Operation &op : work.design.device.getOps())
    if (auto dma = dyn_cast<aie::DmaEndpointOp>(op); uses(dma))
      isResent |= dma.getIterCount().value_or(1) > 1;
    else
      uses(dyn_cast<aie::CoreEndpointOp>(op));
  return isResent && !isFilled;
}

void Endpoints::allocatePool(aie::PoolOp op) {
  auto type = cast<MemRefType>(op.getElemType());
  Pool pool = {{symbolName(op.getFifoName().value_or(op.getSymName())),
                idOf(op), aie::byteSize(type), aie::elementBytes(type)},
               work.tileOf(op.getTile())};
  if (op.getBuffers())
    for (StringRef name : namesIn(*op.getBuffers())) {
      pool.external = work.device.kindOf(pool.tile) == TileKind::Shim;
      const std::vector<Buffer> &all = pool.external
                                           ? work.configuration.externals
                                           : work.configuration.buffers;
      auto found = std::ranges::find(all, name.str(), &Buffer::symbol);
      if (found == all.end())
        return work.markUnsupported(
            op, "a pool whose buffers are not declared here");
      pool.buffers.push_back(found - all.begin());
    }
  Segments &segments = pools[op.getSymName()] = {pool.fifo};
  if (pool.buffers.empty() && work.device.limits(pool.tile).memoryBytes == 0)
    return;
  PoolSlice whole =
      addPool(work, pool, op.getSymName().str(),
              pool.buffers.empty() ? op.getDepth() : std::ssize(pool.buffers),
              op.getInitValuesAttr());
  whole.repeats = std::max(op.getRepeatCount().value_or(1), 1);
  for (auto segment : op.getOps<aie::SegmentOp>()) {
    PoolSlice slice = whole;
    slice.offsetBytes = segment.getOffset() * pool.fifo.elementBytes;
    slice.bytes = segment.getSize() * pool.fifo.elementBytes;
    if (findLocks(op, op.getLocksAttr(), slice.free))
      slice.full = slice.free;
    else if (findLocks(op, segment.getProduceLockAttr(), slice.free))
      findLocks(op, segment.getConsumeLockAttr(), slice.full);
    else if (!op.getDisableSynchronization() &&
             !(op.getInitValues() && isOnlyResent(op)))
      addLocks(work, slice, pool.tile, op.getSymName().str(),
               segments.byName.size(), op.getInitValues().has_value());
    segments.byName[segment.getSymName()] = slice;
  }
}

template <typename Op>
std::vector<PoolSlice> Endpoints::slicesOf(Op endpoint) {
  const auto &all = pools[endpoint.getPool()].byName;
  SmallVector<Attribute> chosen;
  if (auto list = dyn_cast_or_null<ArrayAttr>(endpoint.getSegmentsAttr()))
    llvm::append_range(chosen, list);
  if (auto list =
          dyn_cast_or_null<DenseI32ArrayAttr>(endpoint.getSegmentsAttr()))
    for (int32_t index : list.asArrayRef())
      chosen.push_back(Builder(endpoint).getI32IntegerAttr(index));
  std::vector<PoolSlice> slices;
  for (auto [index, each] : llvm::enumerate(all))
    if (chosen.empty() || llvm::any_of(chosen, [&](Attribute choice) {
          if (auto name = dyn_cast<SymbolRefAttr>(choice))
            return name.getLeafReference() == each.first;
          auto number = dyn_cast<IntegerAttr>(choice);
          return number && number.getValue() == index;
        }))
      slices.push_back(each.second);
  return slices;
}

void Endpoints::exposeToCores() {
  std::vector<FifoEnd> &fifoEnds = work.configuration.fifoEnds;
  for (auto op : work.design.device.getOps<aie::CoreEndpointOp>()) {
    std::vector<PoolSlice> slices = slicesOf(op);
    if (slices.size() != 1 || slices.front().offsetBytes != 0 ||
        work.configuration.pools[slices.front().pool].external) {
      work.markUnsupported(
          op, "a core that takes other than an object's first segment");
      continue;
    }
    const PoolSlice &slice = slices.front();
    bool fills = op.getRole() == aie::PoolRole::Fills;
    exposed[op.getSymName()] = fifoEnds.size();
    fifoEnds.push_back({pools[op.getPool()].payload, slice.pool, fills,
                        fills ? slice.free : slice.full,
                        fills ? slice.full : slice.free,
                        fills ? slice.repeats : 1});
  }
  auto expose = [&](auto op) {
    if (auto end = exposed.find(op.getObjFifoName()); end != exposed.end())
      work.fifoEndOf[op] = end->second;
    else if (!work.fifoEndOf.contains(op) && !work.failed() &&
             work.design.unsupported.findings().empty())
      work.markUnsupported(op);
  };
  for (auto core : work.design.device.getOps<aie::CoreOp>())
    core.walk([&](Operation *op) {
      if (auto acquire = dyn_cast<aie::FifoAcquireOp>(op))
        expose(acquire);
      else if (auto release = dyn_cast<aie::FifoReleaseOp>(op))
        expose(release);
    });
}

void Endpoints::takePorts() {
  llvm::StringSet<> senders;
  for (auto route : work.design.device.getOps<aie::RouteOp>())
    senders.insert_range(namesIn(route.getSources()));
  auto take = [&](auto op, bool pinned, bool sends,
                  const PayloadInfo &payload) {
    if (op.getChannelIndex().has_value() != pinned)
      return;
    std::optional<Port> port = work.takeChannel(
        work.tileOf(op.getTile()), sends ? Direction::MM2S : Direction::S2MM,
        op.getChannelIndex(), idOf(op), payload.name);
    if (!port)
      return;
    junctions[op.getSymName()] = junctionOf(*port);
    work.configuration.payloads.try_emplace(*port, payload);
    work.namedChannels[op.getSymName()] = {*port, headerOf(op.getPacketAttr())};
  };
  for (bool pinned : {true, false})
    for (Operation &op : work.design.device.getOps()) {
      if (auto dma = dyn_cast<aie::DmaEndpointOp>(op))
        take(dma, pinned, dma.getRole() == aie::PoolRole::Drains,
             pools[dma.getPool()].payload);
      auto end = dyn_cast<aie::RouteEndpointOp>(op);
      if (end && end.getBundle() == aie::WireBundle::DMA)
        take(end, pinned, senders.contains(end.getSymName()),
             {symbolName(end.getFifoName().value_or(end.getSymName())),
              idOf(end)});
      else if (end)
        junctions[end.getSymName()] =
            junctionOf(work.tileOf(end.getTile()), end.getBundle(),
                       end.getChannelIndex().value_or(0));
    }
}

void Endpoints::route(aie::RouteOp op) {
  for (StringRef source : namesIn(op.getSources())) {
    auto named = work.namedChannels.find(source);
    std::optional<PacketHeader> header;
    if (named != work.namedChannels.end() && !op.getPacket())
      header = named->second.packet;
    if (!header && (op.getPacket() || op.getSources().size() > 1))
      header = takePacketId(work, op.getPacketAttr());
    if (named != work.namedChannels.end() && header)
      named->second.packet = header;
    for (StringRef destination : namesIn(op.getDestinations())) {
      if (!junctions.contains(source) || !junctions.contains(destination))
        continue;
      if (header) {
        headers[{source, destination}] = *header;
        addPacketFlow(work, junctions[source], junctions[destination],
                      {header->id}, idOf(op));
      } else {
        addFlow(work, junctions[source], junctions[destination], idOf(op));
      }
    }
  }
}

void Endpoints::allocate() {
  aie::DeviceOp device = work.design.device;
  for (auto op : device.getOps<aie::PoolOp>())
    allocatePool(op);
  spillObjects(work);
  exposeToCores();
  takePorts();
  for (auto op : device.getOps<aie::RouteOp>())
    route(op);
  // The sequence may know a shim's endpoint by its fifo's name.
  for (auto op : device.getOps<aie::RouteEndpointOp>())
    if (op.getFifoName() && work.namedChannels.contains(op.getSymName())) {
      NamedChannel channel = work.namedChannels[op.getSymName()];
      work.namedChannels.try_emplace(*op.getFifoName(), channel);
      work.namedChannels.try_emplace(op.getFifoName()->str() + "_shim_alloc",
                                     channel);
    }
}

void Endpoints::addCorePushes() {
  for (auto op : work.design.device.getOps<aie::CoreEndpointOp>()) {
    auto wanted = op->getAttrOfType<aie::CorePushAttr>("core_push");
    if (!wanted || !exposed.contains(op.getSymName()))
      continue;
    FifoEnd &end = work.configuration.fifoEnds[exposed[op.getSymName()]];
    Port channel = {work.tileOf(op.getTile()), Port::Dma, Direction::MM2S,
                    wanted.getChannel()};
    size_t objects = work.configuration.pools[end.pool].buffers.size();
    if (!end.produces || wanted.getBdTags().size() != objects)
      work.error(Rule::BadDescriptor, idOf(op),
                 "core_push needs an endpoint that fills its pool, and a "
                 "bd_tag for each object");
    else if (work.channelExists(channel, idOf(op)))
      for (int32_t tag : wanted.getBdTags())
        end.pushes.push_back(
            {channel, work.findTagged(channel.tile, tag, idOf(op)).value_or(0),
             static_cast<uint32_t>(end.weight)});
  }
}

void Endpoints::program(std::vector<Ring> &rings) {
  addCorePushes();
  for (auto op : work.design.device.getOps<aie::DmaEndpointOp>()) {
    auto named = work.namedChannels.find(op.getSymName());
    std::vector<PoolSlice> slices = slicesOf(op);
    if (named == work.namedChannels.end() || slices.empty())
      continue;
    Ring ring = {named->second.port, pools[op.getPool()].payload, slices};
    if (op.getDimensions())
      ring.dimensions.assign(op.getDimensions()->begin(),
                             op.getDimensions()->end());
    if (op.getPadDimensions() && ring.channel.sends())
      ring.paddings.assign(op.getPadDimensions()->begin(),
                           op.getPadDimensions()->end());
    ring.padWord = op.getPadValue();
    ring.passes = op.getIterCount();
    if (op.getDispatch())
      for (StringRef destination : namesIn(*op.getDispatch()))
        ring.headers.push_back(headers[{op.getSymName(), destination}]);
    else if (named->second.packet && ring.channel.sends())
      ring.headers = {*named->second.packet};
    ring.op = op;
    rings.push_back(std::move(ring));
  }
}

} // namespace tileproof
