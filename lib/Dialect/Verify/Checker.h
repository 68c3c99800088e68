// What the rules of all ops share: the report, the symbols, and the knowledge
// of which ops are too faulty to rely on.

#ifndef TILEPROOF_DIALECT_VERIFY_CHECKER_H
#define TILEPROOF_DIALECT_VERIFY_CHECKER_H

#include "Dialect/IR/OpIds.h"
#include "Dialect/IR/Ops.h"
#include "Dialect/Verify/Structure.h"
#include "Dialect/Verify/Verify.h"
#include "Support/NearestName.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringMap.h"

namespace tileproof::rules {

/// Checks the ops of one device.
class Checker {
public:
  Checker(aie::DeviceOp op, Strictness strictness, OpSet &unusable,
          FindingList &report);

  /// The reference holds until the next finding.
  template <typename... Parts>
  Finding &error(Rule rule, mlir::Operation *op, const Parts &...parts) {
    return report.add(rule, idOf(op), cat(parts...));
  }
  template <typename... Parts>
  Finding &error(mlir::Operation *op, const Parts &...parts) {
    return error(Rule::InvalidOp, op, parts...);
  }
  /// An error after which nothing in `op`, and nothing that uses it, is
  /// checked.
  template <typename... Parts>
  Finding &fatal(mlir::Operation *op, const Parts &...parts) {
    discard(op);
    return error(op, parts...);
  }
  /// Whether the compiler may have the feature that `refusal` is the lack of.
  bool require(Feature feature, Finding refusal) {
    return requireFeature(aie::compilersOf(deviceOp), feature,
                          std::move(refusal), report);
  }
  void discard(mlir::Operation *op) { unusable.insert(op); }
  bool usable(mlir::Operation *op) const { return !unusable.contains(op); }

  /// The usable ops of one kind in a block or a region.
  template <typename Op, typename Container>
  llvm::SmallVector<Op> opsIn(Container &container) const {
    return llvm::filter_to_vector(container.template getOps<Op>(),
                                  [&](Op op) { return usable(op); });
  }

  /// It is a fatal error of `user` if `value` is not a tile.
  std::optional<aie::TileInfo> tile(mlir::Operation *user, mlir::Value value);
  /// So is a tile of another kind.
  std::optional<aie::TileInfo> tile(mlir::Operation *user, mlir::Value value,
                                    TileKind kind);
  /// The same for a tile that `user` gives by its numbers.
  std::optional<aie::TileInfo> tile(mlir::Operation *user, Coord coord);

  /// Looks `name` up in the device, or in `table`. It is an error, which calls
  /// the wanted op `what`, unless it is one of `Ops`. Null also if it is one
  /// that is unusable.
  template <typename... Ops>
  mlir::Operation *resolve(mlir::Operation *user, mlir::FlatSymbolRefAttr name,
                           std::string_view what,
                           mlir::Operation *table = nullptr) {
    return resolve(user, name, what, table ? table : deviceOp,
                   [](mlir::Operation *op) { return mlir::isa<Ops...>(op); });
  }
  template <typename Op>
  Op resolveAs(mlir::Operation *user, mlir::FlatSymbolRefAttr name,
               std::string_view what, mlir::Operation *table = nullptr) {
    return mlir::cast_or_null<Op>(resolve<Op>(user, name, what, table));
  }
  /// Says nothing if there is no usable op of that name and kind.
  template <typename Op>
  Op find(mlir::FlatSymbolRefAttr name, mlir::Operation *table = nullptr) {
    mlir::Operation *op =
        symbols.lookupSymbolIn(table ? table : deviceOp, name);
    return usable(op) ? mlir::dyn_cast_or_null<Op>(op) : nullptr;
  }
  bool defines(mlir::FlatSymbolRefAttr name) {
    return symbols.lookupSymbolIn(deviceOp, name) != nullptr;
  }

  /// Gives `thing`, any text that names it, to `op`. Returns the op that has it
  /// already, if one does.
  mlir::Operation *claim(mlir::Operation *op, const std::string &thing);
  mlir::Operation *claimant(const std::string &thing) const {
    return claims.lookup(thing);
  }
  /// A text that is equal for two values if they are certainly one tile.
  std::string identify(mlir::Value tile) const;
  bool sameTile(mlir::Value a, mlir::Value b) const;

  bool firstGeneration() const { return device.architecture == &aie1; }
  mlir::Operation *module() const { return deviceOp->getParentOp(); }

  aie::DeviceOp deviceOp;
  const TargetModel &device;
  /// Whether what only a compiler would refuse is an error too.
  const bool strict;

private:
  mlir::Operation *resolve(mlir::Operation *user, mlir::FlatSymbolRefAttr name,
                           std::string_view what, mlir::Operation *table,
                           bool (*isWanted)(mlir::Operation *));

  OpSet &unusable;
  FindingList &report;
  mlir::SymbolTableCollection symbols;
  llvm::StringMap<mlir::Operation *> claims;
};

/// "mem tile (0, 1)", or "a mem tile" if it is not placed.
std::string describe(const aie::TileInfo &tile);
/// "aie.lock".
std::string_view nameOf(mlir::Operation *op);
/// "@in".
std::string symbol(llvm::StringRef name);

/// "; the nearest name is X", or nothing if no candidate is near.
std::string suggestion(llvm::StringRef name,
                       llvm::ArrayRef<llvm::StringRef> candidates,
                       std::string_view sigil = "");

using tileproof::nameOf;

} // namespace tileproof::rules

#endif
