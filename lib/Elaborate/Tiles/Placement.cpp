// Places logical tiles much as mlir-aie's sequential placer does: cores column
// by column in source order, and other tiles near the cores that they serve.
// Cores that must be neighbours go first, and are found by backtracking.

#include "Elaborate/Steps.h"

#include "Dialect/IR/RouteOps.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace tileproof {
namespace {

/// The places that the search for neighbouring cores may try.
constexpr uint64_t mostTries = 200'000;

/// Why one core tile should be beside another.
struct Tie {
  enum Kind : uint8_t {
    /// The core of `from` uses a buffer or a lock of `to`.
    Reach,
    Cascade,
    /// A fifo that needs no channels if its ends share memory.
    Fifo,
  };
  Kind kind;
  Value from;
  Value to;
  aie::FifoOp fifo = {};
};

/// The DMA channels that a tile needs wherever it is, and whom they lead to.
struct Demand {
  uint32_t receiving = 0;
  uint32_t sending = 0;
  SmallVector<Value> partners;
  SmallVector<Tie, 0> ties;
  /// Whether something gives the tile's channels or locks by their numbers.
  bool wantsItAll = false;
};

class Placer {
public:
  explicit Placer(Elaboration &work) : work(work), device(work.device) {}
  bool run();

private:
  void measureFifos();
  void measureOthers();
  void tie(const Tie &tie);
  void settle(Value tile, Coord coord);
  bool allows(Value tile, Coord coord) const;

  bool holds(const Tie &tie, bool unplaced) const;
  bool hasChannels(Value core, bool unplacedShare);
  bool suits(Value core);
  SmallVector<Value> searchOrder(ArrayRef<Value> cores);
  bool search(ArrayRef<Value> cores);
  bool placeCores(ArrayRef<Value> cores);

  int32_t meanColumn(Value tile);
  bool lacksChannels(Value tile);
  bool placeNearPartners(Value tile);

  Elaboration &work;
  const TargetModel &device;
  DenseMap<Value, Demand> demands;
  std::map<Coord, Demand> taken;
  uint64_t tries = 0;
};

bool isCore(Value tile) { return aie::tileInfo(tile)->kind == TileKind::Core; }

bool isPartlyPinned(Value tile) {
  aie::TileInfo info = *aie::tileInfo(tile);
  return info.column || info.row;
}

void Placer::tie(const Tie &tie) {
  if (tie.from == tie.to)
    return;
  demands[tie.from].ties.push_back(tie);
  demands[tie.to].ties.push_back(tie);
}

void Placer::measureFifos() {
  for (auto fifo : work.design.device.getOps<aie::FifoOp>()) {
    Value from = fifo.getProducerTile();
    Sharing::Answer answer = work.sharing.of(fifo).answer;
    if (answer == Sharing::Yes)
      continue;
    if (answer == Sharing::Open && isCore(from)) {
      tie({Tie::Fifo, from, fifo.getConsumerTiles().front(), fifo});
      continue;
    }
    demands[from].sending += !fifo.isStreamEnd(0);
    for (auto [number, to] : llvm::enumerate(fifo.getConsumerTiles())) {
      demands[from].partners.push_back(to);
      demands[to].receiving += !fifo.isStreamEnd(number + 1);
      demands[to].partners.push_back(from);
    }
  }
}

void Placer::measureOthers() {
  DenseSet<std::pair<Value, int32_t>> senders;
  for (Operation &op : work.design.device.getOps()) {
    if (auto flow = dyn_cast<aie::FlowOp>(op)) {
      Value from = flow.getSource();
      demands[from].partners.push_back(flow.getDest());
      demands[from].sending +=
          flow.getSourceBundle() == aie::WireBundle::DMA &&
          senders.insert({from, flow.getSourceChannel()}).second;
      demands[flow.getDest()].partners.push_back(from);
      demands[flow.getDest()].receiving +=
          flow.getDestBundle() == aie::WireBundle::DMA;
    } else if (auto cascade = dyn_cast<aie::CascadeFlowOp>(op)) {
      tie({Tie::Cascade, cascade.getSourceTile(), cascade.getDestTile()});
    } else if (auto core = dyn_cast<aie::CoreOp>(op)) {
      llvm::SetVector<Value> owners;
      core.walk([&](Operation *user) {
        for (Value operand : user->getOperands())
          if (Operation *thing = operand.getDefiningOp();
              isa_and_nonnull<aie::BufferOp, aie::LockOp>(thing))
            owners.insert(thing->getOperand(0));
      });
      for (Value owner : owners)
        if (isCore(owner))
          tie({Tie::Reach, core.getTile(), owner});
    } else if (isa<aie::TileOp, aie::LogicalTileOp>(op)) {
      demands[op.getResult(0)].wantsItAll =
          !llvm::all_of(op.getUsers(), llvm::IsaPred<aie::FifoOp>);
    }
  }
}

void Placer::settle(Value tile, Coord coord) {
  work.tiles[tile] = coord;
  if (tile.use_empty() && tile.getDefiningOp<aie::TileOp>())
    return;
  const Demand &demand = demands[tile];
  taken[coord].receiving += demand.receiving;
  taken[coord].sending += demand.sending;
  taken[coord].wantsItAll |= demand.wantsItAll;
}

bool Placer::allows(Value tile, Coord coord) const {
  aie::TileInfo info = *aie::tileInfo(tile);
  return device.kindOf(coord) == info.kind &&
         info.column.value_or(coord.column) == coord.column &&
         info.row.value_or(coord.row) == coord.row;
}

/// Gives `unplaced` while an end has no place.
bool Placer::holds(const Tie &tie, bool unplaced) const {
  if (!work.tiles.contains(tie.from) || !work.tiles.contains(tie.to))
    return unplaced;
  Coord from = work.tileOf(tie.from);
  Coord to = work.tileOf(tie.to);
  if (tie.kind == Tie::Cascade)
    return to == device.cascadeSuccessor(from, /*eastward=*/true) ||
           to == device.cascadeSuccessor(from, /*eastward=*/false);
  if (tie.kind == Tie::Fifo)
    return work.sharing.of(tie.fifo, work.tiles).answer == Sharing::Yes;
  return device.coreReaches(from, to);
}

/// A core that lacks channels wherever it goes is left for the step that takes
/// them to report.
bool Placer::hasChannels(Value core, bool unplacedShare) {
  const Demand &demand = demands[core];
  uint32_t channels = device.architecture->limits(TileKind::Core).channels;
  uint32_t receiving = demand.receiving;
  uint32_t sending = demand.sending;
  if (std::max(receiving, sending) > channels)
    return true;
  for (const Tie &tie : demand.ties)
    if (tie.kind == Tie::Fifo && !holds(tie, unplacedShare))
      ++(tie.to == core ? receiving : sending);
  return std::max(receiving, sending) <= channels;
}

bool Placer::suits(Value core) {
  SmallVector<Tie, 0> ties = demands[core].ties;
  return llvm::all_of(ties, [&](const Tie &tie) {
    return tie.kind == Tie::Fifo
               ? hasChannels(tie.from, true) && hasChannels(tie.to, true)
               : holds(tie, true);
  });
}

/// Each core follows one that it is bound to, so that a dead end shows early.
SmallVector<Value> Placer::searchOrder(ArrayRef<Value> cores) {
  auto binds = [&](const Tie &tie) {
    return tie.kind != Tie::Fifo || !hasChannels(tie.from, false) ||
           !hasChannels(tie.to, false);
  };
  llvm::SetVector<Value> order;
  for (Value start : cores) {
    for (size_t next = order.size(); start;
         start = next < order.size() ? order[next++] : nullptr)
      for (const Tie &tie : demands.lookup(start).ties)
        if (binds(tie))
          for (Value end : {start, tie.from, tie.to})
            if (!work.tiles.contains(end))
              order.insert(end);
  }
  order.insert_range(llvm::make_filter_range(cores, isPartlyPinned));
  order.insert_range(cores);
  return llvm::to_vector(order);
}

bool Placer::search(ArrayRef<Value> cores) {
  if (cores.empty())
    return true;
  Value core = cores.front();
  for (uint32_t i = 0; i < device.tileCount() && tries < mostTries; ++i) {
    Coord coord = device.tileAt(i);
    if (taken.contains(coord) || !allows(core, coord))
      continue;
    ++tries;
    settle(core, coord);
    if (suits(core) && search(cores.drop_front()))
      return true;
    work.tiles.erase(core);
    taken.erase(coord);
  }
  return false;
}

bool Placer::placeCores(ArrayRef<Value> cores) {
  size_t free = llvm::count_if(llvm::seq(device.tileCount()), [&](uint32_t i) {
    Coord coord = device.tileAt(i);
    return device.kindOf(coord) == TileKind::Core && !taken.contains(coord);
  });
  if (cores.size() > free) {
    work.error(Rule::TileOverfull, idOf(cores[free].getLoc()),
               cat(counted(cores.size(), "core tile"),
                   " must be placed, and this is the first that does not fit "
                   "in the ",
                   free, " that ", device.name, " has free"));
    return false;
  }
  SmallVector<Value> order = searchOrder(cores);
  if (search(order))
    return true;
  Operation *first = order.front().getDefiningOp();
  if (tries >= mostTries)
    work.markUnsupported(first,
                         "a placement that makes these cores neighbours");
  else
    work.error(Rule::TileOverfull, idOf(first),
               cat(device.name,
                   " cannot place its core tiles so that those which share "
                   "memory or a cascade are neighbours, and each keeps the "
                   "coordinates that it is given"));
  return false;
}

/// Looks past one unplaced tile, as a shim's cores lie behind a mem tile.
int32_t Placer::meanColumn(Value tile) {
  int32_t sum = 0;
  int32_t count = 0;
  auto add = [&](Value partner) {
    auto placed = work.tiles.find(partner);
    if (placed != work.tiles.end()) {
      sum += placed->second.column;
      ++count;
    }
    return placed != work.tiles.end();
  };
  for (Value partner : demands.lookup(tile).partners)
    if (!add(partner))
      for (Value next : demands.lookup(partner).partners)
        add(next);
  return count == 0 ? 0 : (sum + count / 2) / count;
}

/// Reports it if the fifos need more than all the tiles of this kind have.
bool Placer::lacksChannels(Value tile) {
  TileKind kind = aie::tileInfo(tile)->kind;
  uint32_t have = 0;
  for (uint32_t i = 0; i < device.tileCount(); ++i)
    if (device.kindOf(device.tileAt(i)) == kind)
      have += device.architecture->limits(kind).channels;
  uint32_t sending = 0;
  uint32_t receiving = 0;
  for (auto fifo : work.design.device.getOps<aie::FifoOp>())
    for (auto [end, each] : llvm::enumerate(fifo->getOperands()))
      (end == 0 ? sending : receiving) +=
          aie::tileInfo(each)->kind == kind && !fifo.getPacket() &&
          !fifo.getPlio() &&
          aie::tileInfo(fifo->getOperand(end == 0))->kind != kind;
  uint32_t needed = std::max(sending, receiving);
  if (needed > have)
    work.error(Rule::TileOverfull, idOf(tile.getLoc()),
               cat("the fifos need ", needed, " ",
                   nameOf(sending > have ? Direction::MM2S : Direction::S2MM),
                   " channels on ", nameOf(kind), "s, but those of ",
                   device.name, " have ", have, " in all"));
  return needed > have;
}

bool Placer::placeNearPartners(Value tile) {
  int32_t column = meanColumn(tile);
  Demand demand = demands.lookup(tile);
  // Sharing comes last, so that no choice made here overfills a tile.
  auto cost = [&](Coord coord) {
    auto other = taken.find(coord);
    bool shared = other != taken.end();
    return std::tuple(shared,
                      shared && other->second.wantsItAll && demand.wantsItAll,
                      std::abs(coord.column - column));
  };
  std::optional<Coord> best;
  for (uint32_t i = 0; i < device.tileCount(); ++i) {
    Coord coord = device.tileAt(i);
    if (!allows(tile, coord))
      continue;
    uint32_t channels = device.limits(coord).channels;
    auto other = taken.find(coord);
    if (other != taken.end() &&
        (other->second.receiving + demand.receiving > channels ||
         other->second.sending + demand.sending > channels))
      continue;
    if (!best || cost(coord) < cost(*best))
      best = coord;
  }
  if (!best && lacksChannels(tile))
    return false;
  if (!best || std::get<1>(cost(*best))) {
    work.markUnsupported(tile.getDefiningOp(),
                         "a placement that leaves room for this tile");
    return false;
  }
  settle(tile, *best);
  return true;
}

bool Placer::run() {
  SmallVector<Value> tiles;
  work.design.device.walk([&](Operation *op) {
    if (isa<aie::TileOp, aie::LogicalTileOp>(op))
      tiles.push_back(op->getResult(0));
  });
  work.placedTiles = llvm::any_of(
      tiles, [](Value tile) { return !aie::tileInfo(tile)->coord(); });
  if (work.placedTiles) {
    measureFifos();
    measureOthers();
  }

  SmallVector<Value> cores;
  // Mem tiles come before the shims that feed them, and the choosy go first.
  std::multimap<std::tuple<TileKind, bool, int64_t>, Value> others;
  for (Value tile : tiles) {
    aie::TileInfo info = *aie::tileInfo(tile);
    if (info.coord())
      settle(tile, *info.coord());
    else if (info.kind == TileKind::Core)
      cores.push_back(tile);
    else
      others.emplace(
          std::tuple(info.kind, !info.column,
                     -int64_t{demands[tile].receiving} - demands[tile].sending),
          tile);
  }
  return placeCores(cores) &&
         llvm::all_of(llvm::make_second_range(others),
                      [&](Value tile) { return placeNearPartners(tile); });
}

} // namespace

bool placeTiles(Elaboration &work) { return Placer(work).run(); }

} // namespace tileproof
