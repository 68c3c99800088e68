// The rules of moves, arithmetic and comparisons with a bf operand.

#include "Visa/Model/Forms.h"
#include "Visa/Rules/Families.h"

#include <algorithm>

namespace tileproof::visa {

static const Operand *findBf(const Instruction &inst) {
  auto found = std::ranges::find(inst.operands, Type::BF, &Operand::type);
  return found == inst.operands.end() ? nullptr : &*found;
}

bool isBfMixedMode(const Instruction &inst) {
  constexpr EnumSet<Family> families = {Family::Move, Family::Arithmetic,
                                        Family::Compare};
  return families.has(inst.opcode->family) && !inst.is(form::mov) &&
         !inst.is(form::srnd) && findBf(inst);
}

static std::string listOpcodesWithBf(const Target &target) {
  std::vector<std::string> names;
  for (const Opcode &opcode : opcodes())
    if (opcode.is(Trait::MixedBf) ||
        (opcode.is(Trait::PureBf) && target.has(Feature::PureBf)))
      names.emplace_back(opcode.name);
  return listed(names);
}

void checkBfMixedMode(const Checker &check) {
  const Instruction &inst = check.inst;
  const Operand &bf = *findBf(inst);
  if (!inst.is(Trait::MixedBf) && !inst.is(Trait::PureBf)) {
    check.flag(Rule::VisaOperandType, bf,
               cat(Checker::typeOf(bf), ", which ", inst.name(),
                   " does not take; bf is for mov, ",
                   listOpcodesWithBf(check.target)));
    return;
  }
  if (!check.requireFeature(inst.is(Trait::PureBf) ? Feature::PureBf
                                                   : Feature::BfArithmetic,
                            bf.at, cat(inst.name(), " with bf")))
    return;
  TypeSet allowed =
      inst.is(Trait::Math) ? TypeSet{Type::BF} : TypeSet{Type::F, Type::BF};
  for (const Operand &operand : inst.operands)
    if (operand.slot != &slot::compareDst && !allowed.has(operand.type))
      check.flag(Rule::VisaMixedTypes, operand,
                 cat(check.roleOf(operand), " must be ", either(allowed),
                     ", since another operand is bf, but ",
                     Checker::typeOf(operand)));
}

} // namespace tileproof::visa
