#include "Exec/Native/Approximations.h"

#include "Dialect/Reader/Reader.h"
#include "Elaborate/Cores/Narrowings.h"
#include "Exec/Native/Lanes.h"
#include "Exec/Native/NativeProgram.h"
#include "Support/Wording.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace tileproof {
namespace {

/// In the order of `TileproofApproximation`.
constexpr std::array<std::string_view, tileproofApproximations> explanations = {
    "the cycle counter, whose values only the chip can give",
    "an exponential, which the chip takes from a table; mlir-aie's own test of "
    "it allows an error of 12.8%",
    "tanh, which the chip takes from a table with no published bound; allow "
    "an error of several percent",
    "an inverse or an inverse square root, whose bits on the chip are not "
    "public; allow the 1.2% that the API's own methods reach",
    "a square root, a sine or a cosine, whose bits on the chip are not "
    "public; allow at least the last bit",
    "a stage of an FFT, in which the chip may round more than once; the last "
    "bits may differ",
    "a conversion to block floats, whose rounding is not public in full; allow "
    "1/64 of the block's largest value",
    "a product of float vectors, which the chip builds from bfloat16 parts; "
    "the last bits may differ",
    "a matrix product of floats, whose order of sums is not public; the last "
    "bits of a sum may differ",
};

std::optional<TileproofApproximation>
approximationOf(Operation &op, const Architecture &architecture) {
  if (op.getNumOperands() == 0 || op.use_empty() || &architecture == &aie1)
    return std::nullopt;
  Type type = op.getOperand(0).getType();
  Type element = getElementTypeOrSelf(type);
  if (!isa<FloatType>(element))
    return std::nullopt;
  StringRef name = op.getName().getStringRef();
  int64_t lanes = LaneBuilder::lanesOf(type);
  bool isWhole = lanes == 16 || lanes == 32;
  bool hasTable = isWhole && element.isBF16();
  if (name == "aievec.exp" || (name == "math.exp" && hasTable))
    return tileproofExponential;
  if (name == "aievec.tanh" || (name == "math.tanh" && hasTable))
    return tileproofTanh;
  if (name == "aievec.inv" || (name == "math.rsqrt" && hasTable) ||
      (name == "arith.divf" && &architecture == &aie2p && element.isF32() &&
       (isWhole || type == element) &&
       matchPattern(op.getOperand(0), m_OneFloat())))
    return tileproofInverse;
  if (name.starts_with("aievec.matmul") || name == "vector.contract")
    return tileproofMatrixSum;
  auto isWidened = [](Value factor) {
    return factor.getDefiningOp<arith::ExtFOp>() != nullptr;
  };
  if (llvm::is_contained({"arith.mulf", "aievec.mul_elem", "aievec.mac_elem"},
                         name) &&
      element.isF32() && isWhole && !llvm::all_of(op.getOperands(), isWidened))
    return tileproofFloatProduct;
  return std::nullopt;
}

} // namespace

std::vector<OpId> noteApproximateOps(func::FuncOp core,
                                     const Architecture &architecture,
                                     function_ref<Value()> registers) {
  std::vector<OpId> places;
  for (Operation &op : core.getOps())
    if (auto kind = approximationOf(op, architecture)) {
      places.push_back(idOf(&op));
      Value pointer = registers();
      LaneBuilder(op.getLoc(), &op)
          .setRegister(pointer,
                       offsetof(TileproofCore, approximated) +
                           *kind * sizeof(int32_t),
                       -static_cast<int32_t>(places.size()));
    }
  return places;
}

void Approximations::add(const NativeCore &core, Coord tile, OpId coreAt) {
  for (auto [kind, place] : llvm::enumerate(core.approximated)) {
    if (place == 0 || (told >> kind & 1) != 0)
      continue;
    told |= 1U << kind;
    OpId at = place < 0 ? core.approximateOps[-place - 1] : coreAt;
    std::string who = cat("core ", tile);
    if (place > 1) {
      at = core.calls[place - 2].at;
      who = cat("@", core.calls[place - 2].name, " on ", who);
    }
    if (remark)
      remark->note(at, cat(who, " also uses ", explanations[kind]));
    else
      remark.emplace(Rule::ResultApproximate, at,
                     cat("the result is approximate: ", who, " uses ",
                         explanations[kind]));
  }
}

} // namespace tileproof
