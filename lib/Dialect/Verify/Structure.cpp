// MLIR's verifier stops at its first fault, so it is run on the whole module
// only to learn whether there is one. If there is, its parts are run op by op:
// each op's own verifiers, its symbol uses, and the dominance analysis.

#include "Dialect/Verify/Structure.h"

#include "Dialect/IR/Dialects.h"
#include "Dialect/IR/Unknown.h"
#include "Dialect/Verify/Diagnostics.h"
#include "Support/CrashGuard.h"

#include "mlir/IR/Dominance.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/ScopeExit.h"

using namespace mlir;

namespace tileproof {
namespace {

class FaultFinder {
public:
  /// Returns whether `op` and everything in it is well formed.
  bool visit(Operation *op);
  /// These rely on the structure of other ops, so they come last.
  void visitUses(Operation *op);

  OpSet broken;

private:
  bool visitBlock(Block &block, bool &bordersSound);
  void checkNames(Operation *table);
  bool checkDominance(Operation *op);
  bool namesBrokenOp(Operation *op);

  /// Ops within which the flow of control is not known.
  OpSet badFlow;
  DominanceInfo dominance;
  SymbolTableCollection symbols;
};

} // namespace

bool isOurs(Operation *op) {
  return isa_and_nonnull<aie::AieDialect, aiex::AiexDialect>(op->getDialect());
}

/// Runs one of the op's verifiers, and takes its crash as a refusal.
static bool passes(Operation *op, function_ref<LogicalResult()> verifier) {
  bool passed = false;
  if (!CrashGuard().survives([&] { passed = succeeded(verifier()); }))
    op->emitError("MLIR's verifier crashes on this ")
        << op->getName()
        << "; most likely an operand, a type or an attribute is missing or of "
           "the wrong kind";
  return passed;
}

/// No version of mlir-aie can mean anything by such an op in a device's body.
static bool declaresNothing(Operation *op) {
  return isa_and_nonnull<aie::DeviceOp>(op->getParentOp()) &&
         op->getNumOperands() + op->getNumResults() + op->getNumRegions() ==
             0 &&
         !op->getPropertiesAsAttribute() &&
         llvm::all_of(op->getAttrs(), [](NamedAttribute each) {
           return each.getName().getValue().starts_with("tileproof.");
         });
}

static bool verifyAlone(Operation *op) {
  if (op->isRegistered())
    return passes(op, [&] { return op->getName().verifyInvariants(op); });
  if (op->getDialect() && op->getDialect()->allowsUnknownOperations())
    return true;
  if (isOurs(op) && !declaresNothing(op))
    aie::refuseOp(op->emitError(), op->getName());
  else
    op->emitError("there is no op '") << op->getName() << "'";
  return false;
}

static bool endsProperly(Block &block) {
  Operation *parent = block.getParentOp();
  if (block.getParent()->hasOneBlock() &&
      parent->mightHaveTrait<OpTrait::NoTerminator>())
    return true;
  if (block.empty()) {
    parent->emitOpError("has an empty block, which needs at least a "
                        "terminator such as aie.end");
    return false;
  }
  // A terminator in the middle is a fault of its own.
  if (llvm::any_of(
          block,
          [](Operation &op) { return op.hasTrait<OpTrait::IsTerminator>(); }) ||
      block.back().mightHaveTrait<OpTrait::IsTerminator>())
    return true;
  block.back().emitError("the block ends here without a terminator, such as "
                         "aie.end, aie.next_bd or return");
  return false;
}

/// Clears `bordersSound` if the block, or an op directly in it, is faulty.
bool FaultFinder::visitBlock(Block &block, bool &bordersSound) {
  bool sound = endsProperly(block);
  if (block.isEntryBlock() && !block.hasNoPredecessors()) {
    block.getParentOp()
            ->emitOpError("has a branch to its first block, which no branch "
                          "may lead to")
            .attachNote(block.getUses().begin()->getOwner()->getLoc())
        << "the branch is here";
    sound = false;
  }
  if (!sound)
    badFlow.insert(block.getParentOp());
  bordersSound &= sound;
  for (Operation &op : block) {
    sound &= visit(&op);
    if (broken.contains(&op)) {
      bordersSound = false;
      if (op.getNumSuccessors() != 0 || op.hasTrait<OpTrait::IsTerminator>())
        badFlow.insert(block.getParentOp());
    }
  }
  return sound;
}

void FaultFinder::checkNames(Operation *table) {
  DenseMap<StringAttr, Operation *> named;
  for (Operation &op : table->getRegion(0).getOps()) {
    auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    if (!name)
      continue;
    auto [first, isNew] = named.try_emplace(name, &op);
    if (isNew)
      continue;
    (op.emitError("@") << name.getValue() << " is defined twice")
            .attachNote(first->second->getLoc())
        << "the first definition is here";
  }
}

bool FaultFinder::visit(Operation *op) {
  bool sound = verifyAlone(op);
  if (!sound) {
    broken.insert(op);
    // The ops of other dialects take their parents' attributes on trust.
    if (!isOurs(op) || !op->isRegistered())
      return false;
  }
  bool bordersSound = sound;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      sound &= visitBlock(block, bordersSound);
  if (op->getNumRegions() == 0 || broken.contains(op))
    return sound;

  if (op->hasTrait<OpTrait::SymbolTable>()) {
    checkNames(op);
    if (op->hasTrait<OpTrait::IsIsolatedFromAbove>())
      sound &= succeeded(OpTrait::impl::verifyIsIsolatedFromAbove(op));
  } else if (bordersSound && op->isRegistered()) {
    sound &=
        passes(op, [&] { return op->getName().verifyRegionInvariants(op); });
  }
  return sound;
}

bool FaultFinder::checkDominance(Operation *op) {
  for (auto [number, value] : llvm::enumerate(op->getOperands())) {
    if (dominance.properlyDominates(value, op))
      continue;
    InFlightDiagnostic error = op->emitError("operand #");
    error << number << " is used where it may not have been defined yet";
    error.attachNote(value.getLoc())
        << (value.getDefiningOp() == op ? "it is the op's own result"
                                        : "it is defined here");
    return false;
  }
  return true;
}

bool FaultFinder::namesBrokenOp(Operation *op) {
  return op->getAttrDictionary()
      .walk([&](SymbolRefAttr name) {
        return broken.contains(symbols.lookupNearestSymbolFrom(op, name))
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

void FaultFinder::visitUses(Operation *op) {
  if (broken.contains(op))
    return;
  if (auto user = dyn_cast<SymbolUserOpInterface>(op);
      user && !namesBrokenOp(op))
    passes(op, [&] { return user.verifySymbolUses(symbols); });
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      bool ordered = (region.hasOneBlock() || !badFlow.contains(op)) &&
                     dominance.isReachableFromEntry(&block);
      for (Operation &each : block) {
        if (ordered && !broken.contains(&each) && !checkDominance(&each))
          broken.insert(&each);
        visitUses(&each);
      }
    }
  }
}

OpSet verifyStructure(ModuleOp module, FindingList &report) {
  MLIRContext *context = module.getContext();
  // The guard covers only this thread.
  llvm::scope_exit restore(
      [&, hadThreads = context->isMultithreadingEnabled()] {
        context->enableMultithreading(hadThreads);
      });
  context->disableMultithreading();
  CrashGuard guard;
  {
    ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
    if (passes(module, [&] { return verify(module); }))
      return {};
  }
  DiagnosticsToReport diagnostics(context, report, Rule::InvalidOp);
  FaultFinder finder;
  finder.visit(module);
  finder.visitUses(module);
  if (!diagnostics.sawError()) {
    // The fault is one that only a run over the whole module finds.
    passes(module, [&] { return verify(module); });
    finder.broken.insert(module);
  }
  return std::move(finder.broken);
}

} // namespace tileproof
