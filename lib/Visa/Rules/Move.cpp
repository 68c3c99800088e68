// The rules of mov, movs, fcvt and shfl_idx4.

#include "Visa/Model/Forms.h"
#include "Visa/Rules/Families.h"

namespace tileproof::visa {

namespace {

/// A type that converts to and from one other only.
struct Pairing {
  /// As the operand is declared, and what its bits are.
  Type type;
  std::string_view format;
  Type partner;
  Feature needs;
  bool bothWays = true;
};

constexpr auto movPairings = std::to_array<Pairing>({
    {Type::TF32, "tf32", Type::F, Feature::Tf32},
    {Type::BF8, "bf8", Type::HF, Feature::Bf8},
    {Type::HF8, "hf8", Type::HF, Feature::Hf8},
});

constexpr auto fcvtPairings = std::to_array<Pairing>({
    {Type::UB, "bf8", Type::HF, Feature::Fcvt},
    {Type::B, "hf8", Type::HF, Feature::Hf8},
    {Type::UD, "tf32", Type::F, Feature::Fcvt, false},
});

/// The pairing that concerns this instruction, if any does.
const Pairing *findPairing(std::span<const Pairing> pairings,
                           const Operand &dst, const Operand &src) {
  for (const Pairing &pairing : pairings)
    if (dst.type == pairing.type ||
        (src.type == pairing.type && pairing.bothWays))
      return &pairing;
  return nullptr;
}

void checkPairing(const Checker &check, const Pairing &pairing,
                  const Operand &dst, const Operand &src) {
  bool narrows = dst.type == pairing.type;
  if (!check.requireFeature(pairing.needs, (narrows ? dst : src).at,
                            cat(check.inst.name(), " with ", pairing.format)))
    return;
  const Operand &other = narrows ? src : dst;
  if (other.type != pairing.partner)
    check.flag(Rule::VisaConversion, other,
               cat(check.inst.name(), " converts ", narrows ? "to " : "",
                   pairing.format, narrows ? " only from " : " only to ",
                   nameOf(pairing.partner), ", but ", Checker::typeOf(other)));
}

void checkMov(const Checker &check, const Operand &dst, const Operand &src) {
  if (src.kind == OperandKind::Predicate) {
    check.requireType(dst, types::narrowIntegers, " to hold a predicate");
    return;
  }
  bool copies = dst.type == src.type && src.modifier == Modifier::None &&
                !check.inst.find(suffix::saturate);
  const Pairing *pairing = findPairing(movPairings, dst, src);
  if (copies || !pairing)
    return;
  checkPairing(check, *pairing, dst, src);
  bool tf32 = pairing->type == Type::TF32;
  if (tf32 && dst.type != Type::TF32)
    return;
  std::string when =
      cat(" when it converts ", dst.type == pairing->type ? "to " : "from ",
          pairing->format);
  check.forbidPredicate(when);
  check.forbidModifier(src, when);
  if (tf32)
    check.forbidSaturation(when);
}

void checkFcvt(const Checker &check, const Operand &dst, const Operand &src) {
  if (const Pairing *pairing = findPairing(fcvtPairings, dst, src))
    checkPairing(check, *pairing, dst, src);
  else
    check.flag(Rule::VisaConversion, src,
               cat(check.inst.name(),
                   " converts between hf and ub (bf8) or b (hf8), and from f "
                   "to ud (tf32), but this is from ",
                   nameOf(src.type), " to ", nameOf(dst.type)));
  if (types::bytes.has(dst.type))
    check.requireNoMask(" when it converts to 8 bits");
  if (const SuffixValue *saturate = check.inst.find(suffix::saturate))
    check.requireFeature(Feature::SaturatingFcvt, saturate->at, "fcvt.sat");
}

void checkShuffle(const Checker &check) {
  const Operand &table = check.inst.get(slot::table);
  const Operand &indices = check.inst.get(slot::indices);
  auto requireColumn = [&](const Operand &operand, WordList allowed) {
    check.requireOneOf(Rule::VisaRegion, operand.at,
                       cat("column of the ", operand.slot->role),
                       operand.column, allowed);
  };
  if (check.requireLanes("16 32"))
    check.requireRegion(table, check.inst.lanes == 16 ? "<1;1,0>" : "<0;16,1>",
                        cat(" for ", check.inst.lanes, " lanes"));
  requireColumn(table, "0");
  if (!slot::indices.types.has(indices.type))
    return;
  // One index stands in each dword.
  bool words = indices.type == Type::UW;
  check.requireRegion(indices, words ? "<2;1,0>" : "<4;1,0>",
                      cat(" for type ", nameOf(indices.type)));
  requireColumn(indices, words ? "0 1" : "0 1 2 3");
}

} // namespace

void checkMove(const Checker &check) {
  const Instruction &inst = check.inst;
  const Operand &dst = inst.operands[0];
  const Operand &src = inst.operands[1];
  if (inst.is(form::mov))
    checkMov(check, dst, src);
  else if (inst.is(form::fcvt))
    checkFcvt(check, dst, src);
  else if (inst.is(form::shuffle))
    checkShuffle(check);
  else if (inst.is(form::movs) && dst.kind != OperandKind::State &&
           src.kind != OperandKind::State)
    check.flag(Rule::VisaOperandForm, dst,
               "movs needs a surface or sampler, such as T6(0), as its "
               "destination or source");
}

} // namespace tileproof::visa
