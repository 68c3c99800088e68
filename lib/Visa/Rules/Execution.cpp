// The rules of how any instruction runs: its execution mask, its predicates and
// its saturation.

#include "Visa/Rules/Families.h"

namespace tileproof::visa {

static void checkMask(const Checker &check) {
  constexpr int64_t mostLanes = 32;
  const Instruction &inst = check.inst;
  int64_t end = inst.firstLane + inst.lanes;
  if (end > mostLanes)
    check.flag(Rule::VisaExecutionMask, inst.lanesAt,
               cat("this mask and size select lanes ", inst.firstLane, " to ",
                   end - 1, ", but the last lane is ", mostLanes - 1));
  else if (inst.firstLane % inst.lanes != 0)
    check.flag(Rule::VisaMaskMisaligned, inst.lanesAt,
               cat("this mask starts at lane ", inst.firstLane,
                   ", which is not a multiple of the execution size, ",
                   inst.lanes));
}

static void checkWidth(const Checker &check, const Operand &operand) {
  const Variable &predicate = *operand.variable;
  if (predicate.elements < check.inst.lanes)
    check.flag(Rule::VisaPredicateTooNarrow, operand,
               cat(quote(predicate.name), " has ",
                   counted(predicate.elements, "lane"), ", but this ",
                   check.inst.name(), " runs ", check.inst.lanes));
}

static void checkGuard(const Checker &check) {
  const Instruction &inst = check.inst;
  if (!inst.opcode->form->takesPredicate)
    check.forbidPredicate();
  else if (!inst.guardReduced)
    checkWidth(check, *inst.guard);
}

void checkExecution(const Checker &check) {
  const Instruction &inst = check.inst;
  checkMask(check);
  if (inst.guard)
    checkGuard(check);
  // mov copies a whole predicate, whatever its execution size.
  for (const Operand &operand : inst.operands)
    if (operand.kind == OperandKind::Predicate && inst.name() != "mov")
      checkWidth(check, operand);
  if (inst.is(Trait::NoSaturation))
    check.forbidSaturation();
  if (inst.is(Trait::ThreeInputs) &&
      !check.target.has(Feature::NativeAdd3AndBfn))
    check.flag(Rule::VisaOpcodeNotNative, inst.at,
               check.lacks(Feature::NativeAdd3AndBfn,
                           cat("hardware for ", inst.name())));
}

} // namespace tileproof::visa
