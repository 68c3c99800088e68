#include "Driver/Fixes/FixContext.h"

#include "Dialect/IR/DmaOps.h"
#include "Dialect/IR/OpIds.h"
#include "Dialect/IR/SequenceOps.h"
#include "Driver/Choosing.h"
#include "Driver/Pipeline.h"
#include "Elaborate/Design.h"
#include "Elaborate/Sequence/EntryPoints.h"

using namespace mlir;

namespace tileproof::fix {

std::unique_ptr<FixContext> FixContext::read(const Draft &draft,
                                             const Finding &finding,
                                             FixAttempts &attempts) {
  std::unique_ptr<FixContext> context(new FixContext(draft, finding, attempts));
  FindingList known;
  const SessionOptions &options = draft.pipeline().options;
  context->module = draft.pipeline().copyModule();
  if (!context->module)
    return nullptr;
  aie::DeviceOp device;
  context->module->walk<WalkOrder::PreOrder>([&](aie::DeviceOp each) {
    if (idOf(each) < finding.at)
      device = each;
    return WalkResult::skip();
  });
  if (!device)
    return nullptr;
  ElaborationOptions elaboration = elaborationOptions(options);
  if (elaboration.sequence.empty())
    elaboration.sequence = sequenceOf(device, finding);
  context->design = elaborate(device, elaboration, known);
  if (!context->design || !context->design->unsupported.findings().empty())
    return nullptr;
  context->ops.emplace(draft.source(), *context->module);
  return context;
}

Operation *FixContext::opAt(OpId at) const {
  Operation *op = ops->opOf(at);
  // Elaboration has rewritten the cores.
  return op && !isa<aie::CoreOp>(op) && !op->getParentOfType<aie::CoreOp>() &&
                 !op->hasTrait<OpTrait::ConstantLike>()
             ? op
             : nullptr;
}

std::vector<OpId> FixContext::places() const {
  std::vector<OpId> all = {finding.at};
  for (const Note &note : finding.notes)
    if (!llvm::is_contained(all, note.at))
      all.push_back(note.at);
  return all;
}

OpText FixContext::textOf(Operation *op) const {
  return {draft.source(), ops->tokensOf(idOf(op)), op->getNumRegions() > 0};
}

Operation *FixContext::transferAt(OpId at) const {
  Operation *op = opAt(at);
  if (auto start = dyn_cast_if_present<aiex::StartTaskOp>(op))
    op = start.getTask().getDefiningOp();
  else if (isa_and_present<aie::DmaBdOp>(op))
    op = op->getParentOp();
  return isa_and_present<aiex::MemcpyNdOp, aiex::ConfigureTaskOp,
                         aiex::ConfigureTaskForOp>(op)
             ? op
             : nullptr;
}

FixAttempt FixContext::attempt(Change change) const {
  return attempts.run(draft, finding, std::move(change));
}

FixAttempt FixContext::attemptEach(std::vector<Change> changes) const {
  FixAttempt best;
  for (Change &change : changes)
    if (keepBest(best, attempt(std::move(change))))
      break;
  return best;
}

bool keepBest(FixAttempt &best, FixAttempt attempt) {
  bool fixes = attempt.outcome == Outcome::Fixed;
  if (fixes || (attempt.helps() && !best.helps()))
    best = std::move(attempt);
  return fixes;
}

} // namespace tileproof::fix
