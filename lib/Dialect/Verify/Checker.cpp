#include "Dialect/Verify/Checker.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::rules {

Checker::Checker(DeviceOp op, Strictness strictness, OpSet &unusable,
                 FindingList &report)
    : deviceOp(op), device(op.getTarget()),
      strict(strictness == Strictness::Compilable), unusable(unusable),
      report(report) {}

std::optional<TileInfo> Checker::tile(Operation *user, Value value) {
  Operation *source = value.getDefiningOp();
  std::optional<TileInfo> info = tileInfo(value);
  if (info && usable(source))
    return info;
  // The removed ops that compute tiles are passed over, as nothing is known.
  bool computed = isa_and_nonnull<aiex::GetTileOp, aiex::SelectOp>(source);
  if (usable(source) && !(computed && !strict))
    error(user, nameOf(user),
          " needs a tile that comes from aie.tile or aie.logical_tile")
        .note(idOf(value.getLoc()), "the value comes from here");
  discard(user);
  return std::nullopt;
}

std::optional<TileInfo> Checker::tile(Operation *user, Value value,
                                      TileKind kind) {
  std::optional<TileInfo> info = tile(user, value);
  if (!info || info->kind == kind)
    return info;
  bool lacksDma = kind == TileKind::Shim && info->kind == TileKind::BareShim;
  fatal(user, nameOf(user), " needs a ", nameOf(kind),
        lacksDma ? " with a DMA" : "", ", and is given ", describe(*info),
        lacksDma ? ", which has none" : "");
  return std::nullopt;
}

std::optional<TileInfo> Checker::tile(Operation *user, Coord coord) {
  if (device.contains(coord))
    return TileInfo{&device, device.kindOf(coord), coord.column, coord.row};
  fatal(user, device.name, " has no tile ", coord, ": it has ",
        counted(device.columns, "column"), " and ", device.rows, " rows");
  return std::nullopt;
}

Operation *Checker::resolve(Operation *user, FlatSymbolRefAttr name,
                            std::string_view what, Operation *table,
                            bool (*isWanted)(Operation *)) {
  Operation *found = symbols.lookupSymbolIn(table, name);
  if (found && !usable(found))
    return nullptr;
  if (found && isWanted(found))
    return found;
  if (found) {
    error(user, symbol(name.getValue()), " is not ", what)
        .note(idOf(found), cat("it is this ", nameOf(found)));
    return nullptr;
  }
  // Only the first few get a suggestion, which costs a pass over the table.
  constexpr unsigned mostSuggestions = 100;
  SmallVector<StringRef> candidates;
  if (report.findings().size() < mostSuggestions)
    for (Operation &op : table->getRegion(0).getOps())
      if (auto other = op.getAttrOfType<StringAttr>("sym_name");
          other && isWanted(&op))
        candidates.push_back(other);
  error(user, symbol(name.getValue()), " is not defined; it should be ", what,
        suggestion(name.getValue(), candidates, "@"));
  return nullptr;
}

Operation *Checker::claim(Operation *op, const std::string &thing) {
  auto [entry, isNew] = claims.try_emplace(thing, op);
  return isNew ? nullptr : entry->second;
}

std::string Checker::identify(Value tile) const {
  std::optional<TileInfo> info = tileInfo(tile);
  if (info && info->coord())
    return cat(*info->coord());
  return cat(reinterpret_cast<uintptr_t>(tile.getAsOpaquePointer()));
}

bool Checker::sameTile(Value a, Value b) const {
  return a == b || identify(a) == identify(b);
}

std::string describe(const TileInfo &tile) {
  if (std::optional<Coord> coord = tile.coord())
    return cat(nameOf(tile.kind), " ", *coord);
  return cat("a ", nameOf(tile.kind));
}

std::string_view nameOf(Operation *op) { return op->getName().getStringRef(); }

std::string symbol(StringRef name) { return cat("@", name); }

std::string suggestion(StringRef name, ArrayRef<StringRef> candidates,
                       std::string_view sigil) {
  StringRef nearest = nearestName(name, candidates);
  return nearest.empty() ? "" : cat("; the nearest name is ", sigil, nearest);
}

} // namespace tileproof::rules
