// What each normal form of a design asks for.

#include "Transforms/Scripts/Extension.h"

#include "Dialect/IR/Ops.h"
#include "Elaborate/DeviceContext.h"
#include "Elaborate/Fifos/Sharing.h"
#include "Elaborate/ResourceUsage.h"
#include "Exec/Abstract/CheckDesign.h"

#include "llvm/Support/SaveAndRestore.h"

#include <set>

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::transform {

constexpr StringRef undecidedMark = "undecided";

void warnUndecided(Diagnostic why, const Twine &what) {
  InFlightDiagnostic warning = emitWarning(why.getLocation());
  warning << "it is not known " << what.str() << ": " << why.str();
  warning.getUnderlyingDiagnostic()->getMetadata().emplace_back(undecidedMark);
}

bool isUndecided(Diagnostic &diagnostic) {
  return llvm::any_of(diagnostic.getMetadata(), [](DiagnosticArgument &each) {
    return each.getKind() ==
               DiagnosticArgument::DiagnosticArgumentKind::String &&
           each.getAsString() == undecidedMark;
  });
}

static DiagnosedSilenceableFailure outcomeOf(SmallVector<Diagnostic> faults) {
  if (faults.empty())
    return DiagnosedSilenceableFailure::success();
  return DiagnosedSilenceableFailure::silenceableFailure(std::move(faults));
}

/// `fault` gives what is wrong with an op, or nothing.
static DiagnosedSilenceableFailure
checkEach(Operation *root, function_ref<StringRef(Operation *)> fault) {
  SmallVector<Diagnostic> faults;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (StringRef why = fault(op); !why.empty())
      faults.emplace_back(op->getLoc(), DiagnosticSeverity::Error) << why;
  });
  return outcomeOf(std::move(faults));
}

DiagnosedSilenceableFailure FifoFreeAttr::checkOperation(Operation *op) const {
  // Where the fifos are in sight, their uses add nothing.
  bool usesOnly = op->getParentOfType<DeviceOp>() != nullptr;
  return checkEach(op, [&](Operation *each) {
    if (isa<FifoOp, PoolOp>(each))
      return "this objectFIFO is not lowered";
    return usesOnly && isa<FifoAcquireOp, FifoReleaseOp, FifoLinkOp>(each)
               ? "this uses an objectFIFO that is not lowered"
               : "";
  });
}

DiagnosedSilenceableFailure PlacedAttr::checkOperation(Operation *op) const {
  return checkEach(op, [&](Operation *each) {
    bool usesOne =
        each == op && llvm::any_of(op->getOperands(), [](Value tile) {
          return tile.getDefiningOp<LogicalTileOp>();
        });
    if (usesOne)
      return "this is on a tile that is not placed";
    return isa<LogicalTileOp>(each) ? "this tile is not placed" : "";
  });
}

DiagnosedSilenceableFailure AddressedAttr::checkOperation(Operation *op) const {
  return checkEach(op, [](Operation *each) {
    if (auto buffer = dyn_cast<BufferOp>(each))
      return buffer.getAddress() ? "" : "this buffer has no address";
    return isa<FifoOp, PoolOp>(each) ? "the objects of this have no addresses"
                                     : "";
  });
}

/// Whether a switch of the tile, or its shim's multiplexer, is set at a port.
static bool isSwitched(Value tile, WireBundle bundle, int32_t channel,
                       bool output) {
  auto atPort = [&](Operation &op) {
    auto is = [&](StringRef side) {
      auto group = op.getAttrOfType<WireBundleAttr>((side + "_bundle").str());
      auto number = op.getAttrOfType<IntegerAttr>((side + "_channel").str());
      return group && number && group.getValue() == bundle &&
             number.getInt() == channel;
    };
    return is(output ? "dest" : "source");
  };
  return llvm::any_of(tile.getUsers(), [&](Operation *user) {
    return isa<SwitchboxOp, ShimMuxOp>(user) &&
           llvm::any_of(user->getRegion(0).getOps(), atPort);
  });
}

/// A router may leave a flow in place beside the settings that carry it.
static bool isUnrouted(Operation *op) {
  if (auto flow = dyn_cast<FlowOp>(op))
    return !isSwitched(flow.getSource(), flow.getSourceBundle(),
                       flow.getSourceChannel(), /*output=*/false) ||
           !isSwitched(flow.getDest(), flow.getDestBundle(),
                       flow.getDestChannel(), /*output=*/true);
  auto lacks = [](auto end) {
    return !isSwitched(end.getTile(), end.getBundle(), end.getChannel(),
                       isa<PacketDestOp>(*end));
  };
  if (auto flow = dyn_cast<PacketFlowOp>(op))
    return llvm::any_of(flow.getOps<PacketSourceOp>(), lacks) ||
           llvm::any_of(flow.getOps<PacketDestOp>(), lacks);
  return isa<RouteOp, aiex::MulticastOp, aiex::BroadcastPacketOp>(op);
}

DiagnosedSilenceableFailure RoutedAttr::checkOperation(Operation *op) const {
  std::map<Operation *, FifoSharing> devices;
  auto needsStream = [&](FifoOp fifo) {
    auto device = cast<DeviceOp>(fifo->getParentOp());
    return devices.try_emplace(device, device).first->second.of(fifo).answer !=
           Sharing::Yes;
  };
  return checkEach(op, [&](Operation *each) {
    auto fifo = dyn_cast<FifoOp>(each);
    bool isOpen = fifo ? needsStream(fifo) : isUnrouted(each);
    return isOpen ? "no switches are set to carry this stream" : "";
  });
}

/// Runs the checker on the device that holds `op`, or on those that it holds.
static DiagnosedSilenceableFailure askChecker(Operation *op, bool follows) {
  // The copy that the checker verifies may hold a container that asks again.
  static thread_local bool asking = false;
  if (asking)
    return DiagnosedSilenceableFailure::success();
  llvm::SaveAndRestore guard(asking, true);

  SmallVector<DeviceOp> devices;
  if (auto outer = op->getParentOfType<DeviceOp>())
    devices.push_back(outer);
  op->walk([&](DeviceOp device) { devices.push_back(device); });
  FixedModules fixed;
  SmallVector<Diagnostic> faults;
  std::set<std::pair<Operation *, std::string>> told;
  for (DeviceOp device : devices) {
    ResourceUsage usage(device, follows);
    if (follows && usage.design)
      checkDesign(*usage.design, {}, usage.report);
    for (const Finding &finding : usage.report.findings()) {
      RuleClass cause = classOf(finding.rule);
      if ((finding.severity == Severity::Remark && finding.dispatch == 0) ||
          !told.emplace(usage.opAt(finding.at), finding.message).second)
        continue;
      bool isError = finding.severity == Severity::Error;
      // Wrong data does not stop a design, but other faults end the check.
      bool ofData =
          cause == RuleClass::Race || cause == RuleClass::Uninitialized;
      if (isError && (!usage.design || cause == RuleClass::Deadlock))
        faults.push_back(usage.diagnosticOf(finding));
      else if (follows &&
               (cause == RuleClass::Undecided || (isError && !ofData)))
        warnUndecided(usage.diagnosticOf(finding),
                      "whether the design finishes");
    }
  }
  return outcomeOf(std::move(faults));
}

DiagnosedSilenceableFailure FitsAttr::checkOperation(Operation *op) const {
  return askChecker(op, /*follows=*/false);
}

DiagnosedSilenceableFailure
DeadlockFreeAttr::checkOperation(Operation *op) const {
  return askChecker(op, /*follows=*/true);
}

} // namespace tileproof::transform
