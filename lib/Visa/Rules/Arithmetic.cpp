// The rules of arithmetic. The types that each opcode takes are in the opcode
// table; here is how they must agree.

#include "Visa/Model/Forms.h"
#include "Visa/Rules/Families.h"

namespace tileproof::visa {

namespace {

/// The sources that go with a destination of this type.
TypeSet partnersOf(Type destination) {
  switch (destination) {
  case Type::F:
    return {Type::HF, Type::F, Type::VF};
  case Type::HF:
    return {Type::HF, Type::F};
  case Type::DF:
    return {Type::DF};
  default:
    return types::anyIntegers;
  }
}

/// An immediate's value, once it is cut to its type.
int64_t valueOf(const Operand &immediate) {
  int64_t spare = 64 - 8 * sizeOf(immediate.type);
  uint64_t high = static_cast<uint64_t>(immediate.value) << spare;
  return types::signedIntegers.has(immediate.type)
             ? static_cast<int64_t>(high) >> spare
             : static_cast<int64_t>(high >> spare);
}

/// sad2 reads bytes and sad2add adds words, but an immediate of any integer
/// type will do if its value fits.
void checkDifference(const Checker &check, const Operand &source) {
  bool addend = source.slot == &slot::src2;
  int64_t span = addend ? 0x10000 : 0x100;
  if (source.kind != OperandKind::Immediate)
    check.requireType(source, addend ? types::words : types::bytes);
  else if (!types::packedIntegers.has(source.type))
    check.requireRange(source.at, source.slot->role, valueOf(source), -span / 2,
                       span - 1);
}

void checkSource(const Checker &check, const Operand &source,
                 const Operand &dst, bool dstFits) {
  if (!check.requireType(source, check.inst.opcode->sources))
    return;
  if (dstFits && !partnersOf(dst.type).has(source.type)) {
    Finding &finding = check.flag(
        Rule::VisaMixedTypes, source,
        cat(check.roleOf(source), " must be ",
            types::integers.has(dst.type) ? "an integer"
                                          : either(partnersOf(dst.type)),
            ", since its destination is ", nameOf(dst.type), ", but ",
            Checker::typeOf(source)));
    if (dst.kind == OperandKind::Direct && dst.variable != source.variable)
      noteDeclaration(finding, *dst.variable);
  } else if (check.inst.opcode->needs == Feature::Sad2) {
    checkDifference(check, source);
  }
}

void checkPlatform(const Checker &check, const Operand &dst) {
  const Instruction &inst = check.inst;
  if (inst.name() == "div" && types::integers.has(dst.type))
    check.requireFeature(Feature::IntegerDivide, inst.at, "div of integers");
  bool isDouble = dst.type == Type::DF;
  if ((inst.is(Trait::IeeeForDoubles) && isDouble) ||
      (inst.is(Trait::IeeeForFloats) && (isDouble || dst.type == Type::F)))
    check.requireFeature(Feature::IeeeMacros, inst.at,
                         cat(inst.name(), " into ", nameOf(dst.type)));
}

} // namespace

void checkArithmetic(const Checker &check) {
  const Instruction &inst = check.inst;
  if (inst.is(form::srnd)) {
    checkSrnd(check);
    return;
  }
  const Operand &dst = inst.operands.front();
  bool dstFits = check.requireType(dst, inst.opcode->destination);
  if (inst.is(Trait::NoIntegerSaturation) && types::integers.has(dst.type))
    check.forbidSaturation(" an integer");
  checkPlatform(check, dst);
  for (const Operand &operand : inst.operands)
    if (!operand.slot->written)
      checkSource(check, operand, dst, dstFits);
}

} // namespace tileproof::visa
