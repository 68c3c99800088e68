// The rules of logic, shifts, bit fields and lfsr.

#include "Visa/Model/Forms.h"
#include "Visa/Rules/Families.h"

#include <algorithm>

namespace tileproof::visa {

namespace {

bool isPredicate(const Operand &operand) {
  return operand.kind == OperandKind::Predicate;
}

void checkOnPredicates(const Checker &check) {
  const Operand &dst = check.inst.operands.front();
  for (const Operand &operand : check.inst.operands)
    if (isPredicate(operand) != isPredicate(dst))
      check.flag(Rule::VisaMixedTypes, operand,
                 cat("the operands of ", check.inst.name(),
                     " must be all predicates or none, but ",
                     Checker::typeOf(operand), " and ", Checker::typeOf(dst)));
}

void checkQwords(const Checker &check) {
  const Instruction &inst = check.inst;
  const Operand &dst = inst.operands.front();
  if ((inst.name() == "shl" && types::qwords.has(dst.type)) ||
      (inst.name() == "shr" && dst.type == Type::UQ))
    check.requireFeature(Feature::QwordShift, dst.at,
                         cat(inst.name(), " into ", nameOf(dst.type)));
  if (!inst.is(Trait::Rotation))
    return;
  auto wide = std::ranges::find_if(inst.operands, [](const Operand &operand) {
    return types::qwords.has(operand.type);
  });
  if (wide != inst.operands.end())
    check.requireFeature(Feature::QwordRotate, wide->at,
                         cat(inst.name(), " with 64-bit operands"));
}

void checkLfsr(const Checker &check) {
  constexpr WordList sourceRegions = "<1;1,0> <0;1,0>";
  const std::vector<Operand> &operands = check.inst.operands;
  check.requireRegion(operands[0], "<1>");
  check.requireRegion(operands[1], sourceRegions);
  if (operands[2].kind == OperandKind::Direct)
    check.requireRegion(operands[2], sourceRegions, "", Rule::VisaLfsrRegion);
}

} // namespace

void checkLogic(const Checker &check) {
  const Instruction &inst = check.inst;
  if (std::ranges::any_of(inst.operands, isPredicate)) {
    checkOnPredicates(check);
    return;
  }
  for (const Operand &operand : inst.operands)
    check.requireType(operand, operand.slot->written ? inst.opcode->destination
                                                     : inst.opcode->sources);
  checkQwords(check);
  if (inst.is(form::lfsr))
    checkLfsr(check);
}

} // namespace tileproof::visa
