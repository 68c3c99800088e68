// The rules of barriers and fences.

#include "Visa/Model/Slots.h"
#include "Visa/Rules/Families.h"

namespace tileproof::visa {

void checkSync(const Checker &check) {
  constexpr int64_t namedBarriers = 32;
  const Instruction &inst = check.inst;
  if (const Operand *producers = inst.find(slot::producers);
      producers && !inst.find(slot::consumers))
    check.flag(Rule::VisaOperandCount, producers->at,
               "nbarrier.signal takes 2 or 4 operands, but has 3");

  const Operand *barrier = inst.find(slot::barrier);
  if (barrier && barrier->kind == OperandKind::Immediate &&
      (barrier->value < 0 || barrier->value >= namedBarriers))
    check.flag(Rule::VisaBarrierNumber, *barrier,
               cat("named barriers are numbered 0 to ", namedBarriers - 1,
                   ", but this is ", barrier->value));
}

} // namespace tileproof::visa
