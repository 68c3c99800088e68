// mlir-aie gains attributes often, so an unknown one is only a remark. One that
// is nearly a known name is more likely a slip, which has no effect at all.

#include "Dialect/Verify/Rules.h"

#include "Dialect/IR/LaterAttributes.h"
#include "Dialect/Spellings/OldNames.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::rules {

static bool isNearMiss(StringRef given, StringRef known) {
  // Short names are too near each other by chance.
  constexpr size_t shortest = 4;
  constexpr size_t longEnoughForTwo = 10;
  if (known.size() < shortest)
    return given.equals_insensitive(known);
  unsigned distance = given.edit_distance_insensitive(known, true, 2);
  return distance < 2 ||
         (distance == 2 && (known.size() >= longEnoughForTwo ||
                            std::ranges::is_permutation(given, known)));
}

/// A name with a prefix belongs to another dialect or tool. The others are left
/// by mlir-aie's passes, its old versions and IREE's router.
static bool isAnnotation(StringRef name) {
  return name.contains('.') ||
         llvm::is_contained({"controller_id", "ddr_id", "packet_ids"}, name);
}

void checkAttributeNames(Checker &check, Operation *op) {
  for (NamedAttribute attribute : op->getDiscardableAttrs()) {
    StringRef given = attribute.getName();
    SmallVector<StringRef> known(oldAttributeNames(op));
    if (llvm::is_contained(known, given)) {
      check.error(Rule::MisspeltAttribute, op, "'", given,
                  "' has a value of the wrong kind, so it has no effect");
      continue;
    }
    llvm::append_range(known, laterAttributeNames(op));
    if (llvm::is_contained(known, given))
      continue;
    llvm::append_range(known, op->getName().getAttributeNames());
    llvm::erase_if(known, [&](StringRef name) {
      return !isNearMiss(given, name) || op->getAttr(name);
    });
    if (known.empty()) {
      if (!isAnnotation(given))
        check
            .error(Rule::MisspeltAttribute, op,
                   "tileproof knows no attribute '", given, "' of ", nameOf(op),
                   " and ignores it; a newer mlir-aie may not")
            .severity = Severity::Remark;
      continue;
    }
    Finding &finding = check.error(
        Rule::MisspeltAttribute, op, nameOf(op), " has no attribute '", given,
        "', so it has no effect", suggestion(given, known));
    if (StringRef meant = nearestName(given, known); !meant.empty())
      finding.facts.misspelling = {given.str(), meant.str()};
  }
}

} // namespace tileproof::rules
