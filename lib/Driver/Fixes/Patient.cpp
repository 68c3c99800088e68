#include "Driver/Fixes/Patient.h"

#include "Dialect/IR/DmaOps.h"
#include "Dialect/IR/SequenceOps.h"
#include "Dialect/Reader/Reader.h"
#include "Elaborate/Fit/Fit.h"
#include "Exec/Abstract/CheckDesign.h"

using namespace mlir;

namespace tileproof::fix {

std::unique_ptr<Patient> Patient::admit(const Draft &draft,
                                        const Finding &finding,
                                        const FixOptions &options,
                                        Trials &trials) {
  std::unique_ptr<Patient> patient(new Patient(draft, finding, trials));
  Report known;
  patient->context = makeContext();
  patient->module = readDesign(*patient->context, draft.source(), known);
  if (!patient->module)
    return nullptr;
  aie::DeviceOp device;
  patient->module->walk<WalkOrder::PreOrder>([&](aie::DeviceOp each) {
    if (positionOf(each) < finding.at)
      device = each;
    return WalkResult::skip();
  });
  if (device)
    patient->design = fitDevice(device, options.elaboration, known);
  if (!patient->design || !patient->design->gaps.findings().empty())
    return nullptr;
  // Reading may add constants, at the place of the op that uses them.
  patient->module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<aie::CoreOp>(op))
      return WalkResult::skip();
    if (!op->hasTrait<OpTrait::ConstantLike>())
      patient->ops.emplace(positionOf(op), op);
    return WalkResult::advance();
  });
  patient->ops.erase(Position{});
  patient->standstill =
      findStandstill(*patient->design, options.check, finding);
  return patient;
}

Operation *Patient::opAt(Position at) const {
  auto found = ops.find(at);
  return found == ops.end() ? nullptr : found->second;
}

std::vector<Position> Patient::places() const {
  std::vector<Position> all = {finding.at};
  for (const Note &note : finding.notes)
    if (!llvm::is_contained(all, note.at))
      all.push_back(note.at);
  return all;
}

OpText Patient::textOf(Operation *op) const {
  return {draft.source(), positionOf(op), op->getNumRegions() > 0};
}

Operation *Patient::transferAt(Position at) const {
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

Trial Patient::attempt(Change change) const {
  return trials.run(draft, finding, std::move(change));
}

Trial Patient::attemptEach(std::vector<Change> changes) const {
  Trial best;
  for (Change &change : changes)
    if (keepBest(best, attempt(std::move(change))))
      break;
  return best;
}

bool keepBest(Trial &best, Trial trial) {
  bool fixes = trial.outcome == Outcome::Fixed;
  if (fixes || (trial.helps() && !best.helps()))
    best = std::move(trial);
  return fixes;
}

} // namespace tileproof::fix
