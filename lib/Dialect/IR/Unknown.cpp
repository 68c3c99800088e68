#include "Dialect/IR/Unknown.h"

#include "Dialect/IR/Dialects.h"

using namespace mlir;

namespace tileproof::aie {

constexpr llvm::StringLiteral notModelledMark = "tileproof.not_modelled";

InFlightDiagnostic notModelled(InFlightDiagnostic error, const Twine &what) {
  error << "tileproof does not model " << what
        << ", so it cannot tell what this design does";
  error.getUnderlyingDiagnostic()->getMetadata().emplace_back(
      StringRef(notModelledMark));
  return error;
}

bool isNotModelled(Diagnostic &diagnostic) {
  return llvm::any_of(diagnostic.getMetadata(), [](DiagnosticArgument &each) {
    return each.getKind() ==
               DiagnosticArgument::DiagnosticArgumentKind::String &&
           each.getAsString() == notModelledMark;
  });
}

/// The known op that `name` is most likely a slip for, if there is one.
static StringRef nearMissOf(OperationName name) {
  // New ops have names like those of old ones, so only a few letters may
  // differ.
  constexpr size_t longEnoughForTwo = 7;
  StringRef given = name.stripDialect();
  unsigned least = given.size() < longEnoughForTwo ? 2 : 3;
  StringRef nearest;
  name.getContext()->loadDialect<aiex::AiexDialect>();
  for (OperationName known : name.getContext()->getRegisteredOperations())
    if (StringRef dialect = known.getDialectNamespace();
        dialect == "aie" || dialect == "aiex") {
      StringRef wanted = known.stripDialect();
      unsigned distance = given.edit_distance_insensitive(wanted, true, least);
      // Two letters may have changed places, or `npu.` have been left out.
      if ((distance == 2 && std::ranges::is_permutation(given, wanted)) ||
          (wanted.consume_front("npu.") && wanted == given))
        distance = 1;
      if (distance < least)
        std::tie(nearest, least) = std::pair(known.getStringRef(), distance);
    }
  return nearest;
}

InFlightDiagnostic refuseOp(InFlightDiagnostic error, OperationName name) {
  StringRef nearest = nearMissOf(name);
  if (nearest.empty())
    return notModelled(std::move(error), "the op '" + name.getStringRef() +
                                             "', which may be newer than it");
  error << "there is no op '" << name << "'; the nearest name is '" << nearest
        << "'";
  return error;
}

} // namespace tileproof::aie
