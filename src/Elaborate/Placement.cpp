// Places logical tiles much as mlir-aie's sequential placer does: cores column
// by column in source order, and other tiles near the cores that they serve.

#include "Elaborate/Steps.h"

#include "Dialect/FifoOps.h"
#include "Dialect/RouteOps.h"

using namespace mlir;

namespace tileproof {
namespace {

/// The DMA channels that a tile needs, and whom they lead to.
struct Demand {
  uint32_t receiving = 0;
  uint32_t sending = 0;
  SmallVector<Value> partners;
};

class Placer {
public:
  explicit Placer(Elaboration &work) : work(work), device(work.device) {}
  bool run();

private:
  void measureDemand();
  void settle(Value tile, Coord coord);
  bool allows(aie::LogicalTileOp tile, Coord coord) const;
  std::optional<Coord> placeForCore(aie::LogicalTileOp tile) const;
  std::optional<Coord> placeNearPartners(aie::LogicalTileOp tile);
  int32_t meanColumn(Value tile);

  Elaboration &work;
  const Device &device;
  DenseMap<Value, Demand> demands;
  std::map<Coord, Demand> taken;
};

void Placer::measureDemand() {
  auto connect = [&](Value from, ValueRange to) {
    ++demands[from].sending;
    for (Value each : to) {
      demands[from].partners.push_back(each);
      ++demands[each].receiving;
      demands[each].partners.push_back(from);
    }
  };
  for (auto fifo : work.design.device.getOps<aie::FifoOp>())
    connect(fifo.getProducerTile(), fifo.getConsumerTiles());
  for (auto flow : work.design.device.getOps<aie::FlowOp>())
    connect(flow.getSource(), flow.getDest());
}

void Placer::settle(Value tile, Coord coord) {
  work.tiles[tile] = coord;
  taken[coord].receiving += demands[tile].receiving;
  taken[coord].sending += demands[tile].sending;
}

bool Placer::allows(aie::LogicalTileOp tile, Coord coord) const {
  aie::TileInfo info = *aie::tileInfo(tile);
  return device.kindOf(coord) == info.kind &&
         info.column.value_or(coord.column) == coord.column &&
         info.row.value_or(coord.row) == coord.row;
}

std::optional<Coord> Placer::placeForCore(aie::LogicalTileOp tile) const {
  for (uint32_t i = 0; i < device.tileCount(); ++i)
    if (Coord coord = device.tileAt(i);
        allows(tile, coord) && !taken.contains(coord))
      return coord;
  return std::nullopt;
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

std::optional<Coord> Placer::placeNearPartners(aie::LogicalTileOp tile) {
  int32_t column = meanColumn(tile);
  Demand demand = demands.lookup(tile);
  // Sharing comes last, so that no choice made here overfills a tile.
  auto cost = [&](Coord coord) {
    return std::pair(taken.contains(coord), std::abs(coord.column - column));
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
  return best;
}

bool Placer::run() {
  SmallVector<aie::LogicalTileOp> logical;
  SmallVector<aie::TileOp> physical;
  work.design.device.walk([&](Operation *op) {
    if (auto tile = dyn_cast<aie::TileOp>(op))
      physical.push_back(tile);
    else if (auto open = dyn_cast<aie::LogicalTileOp>(op))
      logical.push_back(open);
  });
  if (!logical.empty())
    measureDemand();
  for (aie::TileOp tile : physical)
    settle(tile, tile.getCoord());

  // The most constrained go first, and cores before what serves them.
  auto round = [](aie::LogicalTileOp tile) {
    if (tile.getCol() && tile.getRow())
      return 0;
    if (tile.getKind() == TileKind::Core)
      return tile.getCol() || tile.getRow() ? 1 : 2;
    return (tile.getKind() == TileKind::Memory ? 3 : 5) + !tile.getCol();
  };
  for (int now = 0; now <= 6; ++now)
    for (aie::LogicalTileOp tile : logical) {
      if (round(tile) != now)
        continue;
      std::optional<Coord> coord = aie::tileInfo(tile)->coord();
      work.placedTiles |= !coord;
      if (!coord)
        coord = tile.getKind() == TileKind::Core ? placeForCore(tile)
                                                 : placeNearPartners(tile);
      if (coord) {
        settle(tile, *coord);
      } else if (tile.getKind() == TileKind::Core && now == 2) {
        work.error(Rule::TileOverfull, positionOf(tile),
                   cat(device.name, " has no core tile left for this one"));
        return false;
      } else {
        work.gap(tile, "a placement that leaves room for this tile");
        return false;
      }
    }
  return true;
}

} // namespace

bool placeTiles(Elaboration &work) { return Placer(work).run(); }

} // namespace tileproof
