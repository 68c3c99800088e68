#include "Dialect/Verify/Verify.h"

#include "Dialect/Verify/Rules.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof {
namespace rules {

/// What other ops may name before it is defined.
static bool isDeclaration(Operation *op) {
  return isa<TileOp, LogicalTileOp, FifoOp, ShimDmaAllocationOp, PoolOp,
             CoreEndpointOp, RouteEndpointOp>(op);
}

static void checkTree(Checker &check, Operation *op) {
  if (!check.usable(op))
    return;
  if (isa<DeviceOp>(op)) {
    check
        .fatal(op, "an aie.device cannot be inside another; move it out, "
                   "beside the outer one")
        .note(idOf(check.deviceOp), "the outer one is here");
    return;
  }
  if (isOurs(op)) {
    if (!llvm::all_of(op->getOperands(), [&](Value operand) {
          return check.usable(operand.getDefiningOp());
        })) {
      check.discard(op);
      return;
    }
    for (auto *group : {checkTileOp, checkDmaOp, checkFifoOp, checkRouteOp,
                        checkTraceOp, checkSequenceOp, checkRegisterOp})
      group(check, op);
    checkAttributeNames(check, op);
    if (!check.usable(op))
      return;
  }
  for (Region &region : op->getRegions())
    for (Operation &each : region.getOps())
      checkTree(check, &each);
}

static void checkDevice(Checker &check) {
  for (bool declarations : {true, false})
    for (Operation &op : *check.deviceOp.getBody())
      if (isDeclaration(&op) == declarations)
        checkTree(check, &op);
  if (check.strict)
    checkTraceSetUp(check);
}

static void checkModule(ModuleOp module, Strictness strictness, OpSet &unusable,
                        FindingList &report) {
  if (unusable.contains(module))
    return;
  for (Operation &op : *module.getBody()) {
    if (unusable.contains(&op))
      continue;
    if (auto device = dyn_cast<DeviceOp>(op)) {
      if (!targetOf(device)) {
        report.add(Rule::DeviceUnchecked, idOf(device),
                   cat("tileproof does not know the tiles of ",
                       stringifyDeviceName(device.getDevice()),
                       ", so only the form of these ops is checked"));
        continue;
      }
      Checker check(device, strictness, unusable, report);
      checkDevice(check);
    } else if (strictness == Strictness::Compilable && isOurs(&op) &&
               !isa<aiex::ParameterOp>(op)) {
      report.add(Rule::InvalidOp, idOf(&op),
                 cat(nameOf(&op), " must be inside an aie.device"));
    } else {
      // A container, such as transform.payload, may hold a whole design.
      op.walk<WalkOrder::PreOrder>([&](Operation *each) {
        auto held = dyn_cast<ModuleOp>(each);
        if (held)
          checkModule(held, strictness, unusable, report);
        return held || unusable.contains(each) ? WalkResult::skip()
                                               : WalkResult::advance();
      });
    }
  }
}

} // namespace rules

Finding refusedBySome(const std::string &which, Finding refusal) {
  refusal.rule = Rule::CompilerDependent;
  refusal.severity = usualSeverity(refusal.rule);
  refusal.message = cat("mlir-aie ", which, " refuses this: ", refusal.message,
                        "; name your version with --compiler=YYYY-MM");
  return refusal;
}

bool requireFeature(const Compilers &compilers, Feature feature,
                    Finding refusal, FindingList &report) {
  if (!compilers.mayLack(feature))
    return true;
  CompilerVersion first = firstVersionWith(feature);
  if (compilers.has(feature)) {
    report.add(refusedBySome(cat("before ", first), std::move(refusal)));
    return true;
  }
  refusal.message += cat("; mlir-aie takes this from ", first, " on");
  report.add(std::move(refusal));
  return false;
}

bool verifyDesign(ModuleOp module, Strictness strictness, FindingList &report) {
  OpSet unusable = verifyStructure(module, report);
  // What an unknown op defines, starts or ends is not known, so no rule holds.
  if (llvm::any_of(
          unusable,
          [](Operation *op) { return isOurs(op) && !op->isRegistered(); }) &&
      report.verdict() == Verdict::Undecided)
    return false;
  rules::checkModule(module, strictness, unusable, report);
  return report.verdict() != Verdict::Faulty;
}

} // namespace tileproof
