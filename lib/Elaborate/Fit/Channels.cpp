// Counts the DMA channels that each tile needs.

#include "Elaborate/Fit/Checks.h"

#include "Dialect/IR/FifoQueries.h"
#include "Dialect/IR/Ops.h"
#include "Dialect/IR/Positions.h"
#include "Support/Wording.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TypeSwitch.h"

#include <map>
#include <set>

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof {
namespace {

/// The users of one direction of one tile.
struct Users {
  std::set<int64_t> numbers;
  std::vector<Note> notes;
  bool forTrace = false;
};

class Counter {
public:
  explicit Counter(DeviceOp device);
  void visit(Operation *op);
  void addTraces();
  void report(FindingList &report);

private:
  Value firstOpOf(Value tile) const;
  void add(Value tile, ChannelDir direction, std::optional<int64_t> number,
           Operation *op, const std::string &name);
  bool mayShare(FifoOp fifo) const;
  void visitFifo(FifoOp fifo);
  void visitRoute(RouteOp route);

  DeviceOp device;
  std::map<Coord, Value> placed;
  DenseSet<Attribute> linked;
  DenseSet<Attribute> allocated;
  DenseSet<Operation *> routed;
  SymbolTableCollection symbols;
  llvm::MapVector<std::pair<Value, ChannelDir>, Users> users;
};

} // namespace

Counter::Counter(DeviceOp device) : device(device) {
  for (Operation &op : device.getOps()) {
    if (isa<TileOp, LogicalTileOp>(op)) {
      if (std::optional<Coord> coord = tileInfo(op.getResult(0))->coord())
        placed.try_emplace(*coord, op.getResult(0));
    } else if (auto link = dyn_cast<FifoLinkOp>(op)) {
      linked.insert_range(link.getFifoIns());
      linked.insert_range(link.getFifoOuts());
    } else if (auto allocate = dyn_cast<FifoAllocateOp>(op)) {
      allocated.insert(allocate.getObjFifoNameAttr());
    }
  }
}

Value Counter::firstOpOf(Value tile) const {
  std::optional<Coord> coord = tileInfo(tile)->coord();
  auto first = coord ? placed.find(*coord) : placed.end();
  return first == placed.end() ? tile : first->second;
}

void Counter::add(Value tile, ChannelDir direction,
                  std::optional<int64_t> number, Operation *op,
                  const std::string &name) {
  Users &all = users[{firstOpOf(tile), direction}];
  if (!number || all.numbers.insert(*number).second)
    all.notes.push_back(
        {positionOf(op),
         cat(name, number ? cat(" has channel ", *number) : " needs one")});
}

bool Counter::mayShare(FifoOp fifo) const {
  auto name = FlatSymbolRefAttr::get(fifo.getSymNameAttr());
  if (!mayShareMemory(fifo))
    return false;
  if (allocated.contains(name))
    return true;
  TileInfo from = *tileInfo(fifo.getProducerTile());
  TileInfo to = *tileInfo(fifo.getConsumerTiles().front());
  if (linked.contains(name) || from.kind != to.kind ||
      from.limits().memoryBytes == 0)
    return false;
  if (!from.coord() || !to.coord())
    return true;
  const TargetModel &chip = *from.device;
  return chip.dmaWindow(*from.coord(), *to.coord()) ||
         chip.coreReaches(*from.coord(), *to.coord()) ||
         chip.coreReaches(*to.coord(), *from.coord());
}

void Counter::visitFifo(FifoOp fifo) {
  // Fifos that send packets may share a channel.
  if (mayShare(fifo) || fifo.getPacket())
    return;
  for (auto [end, tile] : llvm::enumerate(fifo->getOperands())) {
    if (isStreamEnd(fifo, end) ||
        (fifo.getPlio() && tileInfo(tile)->limits().memoryBytes == 0))
      continue;
    EndPortAttr port = fifo.getEndPort(end);
    add(tile, end == 0 ? ChannelDir::MM2S : ChannelDir::S2MM,
        port ? port.getChannel() : std::nullopt, fifo,
        cat("@", fifo.getSymName()));
  }
}

void Counter::visitRoute(RouteOp route) {
  for (auto [names, direction] :
       {std::pair(route.getSources(), ChannelDir::MM2S),
        std::pair(route.getDestinations(), ChannelDir::S2MM)})
    for (auto name : names.getAsRange<FlatSymbolRefAttr>()) {
      Operation *end = symbols.lookupSymbolIn(device, name);
      auto port = dyn_cast<RouteEndpointOp>(end);
      if ((port && port.getBundle() != WireBundle::DMA) || route.getPacket() ||
          !routed.insert(end).second)
        continue;
      add(end->getOperand(0), direction,
          port ? port.getChannelIndex()
               : cast<DmaEndpointOp>(end).getChannelIndex(),
          end, cat("@", name.getValue()));
    }
}

void Counter::visit(Operation *op) {
  auto addStart = [&](auto start) {
    add(op->getOperand(0), start.getChannelDir(), start.getChannelIndex(),
        start, "this DMA program");
  };
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](FifoOp fifo) { visitFifo(fifo); })
      .Case([&](RouteOp route) { visitRoute(route); })
      .Case([&](FlowOp flow) {
        if (flow.getSourceBundle() == WireBundle::DMA)
          add(flow.getSource(), ChannelDir::MM2S, flow.getSourceChannel(), op,
              "this flow");
        // A flow from a trace port is the traces' own channel.
        if (flow.getDestBundle() == WireBundle::DMA &&
            flow.getSourceBundle() != WireBundle::Trace)
          add(flow.getDest(), ChannelDir::S2MM, flow.getDestChannel(), op,
              "this flow");
      })
      .Case<MemOp, MemTileDmaOp, ShimDmaOp>([&](auto program) {
        llvm::for_each(program.getBody().template getOps<DmaOp>(), addStart);
        for (auto start : program.getBody().template getOps<DmaStartOp>())
          if (!start.getEndpoint())
            addStart(start);
      });
}

void Counter::addTraces() {
  if (device.getOps<TraceOp>().empty())
    return;
  for (auto sequence : device.getOps<RuntimeSequenceOp>())
    for (auto config : sequence.getOps<TraceHostConfigOp>()) {
      auto shim = placed.find({config.getEgressShimCol(), 0});
      if (shim == placed.end() ||
          std::exchange(users[{shim->second, ChannelDir::S2MM}].forTrace, true))
        continue;
      add(shim->second, ChannelDir::S2MM, std::nullopt, config, "the trace");
    }
}

void Counter::report(FindingList &report) {
  for (auto &[key, all] : users) {
    TileInfo tile = *tileInfo(key.first);
    uint32_t limit = tile.limits().channels;
    if (all.notes.size() <= limit)
      continue;
    std::string name = tile.coord() ? cat(nameOf(tile.kind), " ", *tile.coord())
                                    : cat("this ", nameOf(tile.kind));
    Finding &finding = report.add(
        all.forTrace && all.notes.size() == limit + 1 ? Rule::TraceConflict
                                                      : Rule::TileOverfull,
        positionOf(key.first.getLoc()),
        cat(name, " needs ",
            counted(all.notes.size(),
                    cat(stringifyChannelDir(key.second), " channel")),
            ", but has ", limit));
    finding.severity = Severity::Error;
    finding.notes = std::move(all.notes);
    if (all.forTrace)
      finding.note(positionOf(device),
                   "egress_shim_col can send the trace through another of "
                   "this device's columns");
  }
}

void countChannels(DeviceOp device, FindingList &report) {
  Counter counter(device);
  for (Operation &op : device.getOps())
    counter.visit(&op);
  counter.addTraces();
  counter.report(report);
}

} // namespace tileproof
