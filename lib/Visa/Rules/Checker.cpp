#include "Visa/Rules/Checker.h"

#include "Visa/Model/Suffixes.h"

namespace tileproof::visa {

Finding &Checker::flag(Rule rule, const Operand &operand,
                       std::string message) const {
  Finding &finding = flag(rule, operand.at, std::move(message));
  return operand.variable ? noteDeclaration(finding, *operand.variable)
                          : finding;
}

std::string Checker::roleOf(const Operand &operand) const {
  return cat("the ", operand.slot->role, " of ", inst.name());
}

std::string Checker::typeOf(const Operand &operand) {
  if (operand.kind == OperandKind::Immediate)
    return cat("the immediate is ", nameOf(operand.type));
  if (operand.kind == OperandKind::Indirect)
    return cat("the indirect operand is ", nameOf(operand.type));
  return cat(quote(operand.variable->name), " is ",
             operand.kind == OperandKind::Predicate ? "a predicate"
                                                    : nameOf(operand.type));
}

std::string Checker::lacks(Feature feature, std::string_view what) const {
  return cat(target.name(), " lacks ", what, "; ", listPlatformsWith(feature),
             " have it");
}

bool Checker::requireFeature(Feature feature, Position at,
                             std::string_view what) const {
  if (!target.has(feature))
    flag(Rule::VisaNotOnPlatform, at, lacks(feature, what));
  return target.has(feature);
}

bool Checker::requireMode64(Position at, std::string_view what) const {
  if (!target.inMode64())
    flag(Rule::VisaNeeds64BitMode, at,
         cat(what, " needs 64-bit mode, which ",
             listPlatformsWith(Feature::Mode64),
             " are in if the file's '//Build option:' comment has ",
             Target::mode64Option));
  return target.inMode64();
}

bool Checker::requireType(const Operand &operand, TypeSet allowed,
                          std::string_view when) const {
  bool untyped = operand.kind == OperandKind::Raw
                     ? operand.variable->predefined != nullptr
                     : operand.kind == OperandKind::Element && operand.isNull();
  if (untyped || allowed.has(operand.type))
    return true;
  flag(Rule::VisaOperandType, operand,
       cat(roleOf(operand), " must be ", either(allowed), when, ", but ",
           typeOf(operand)));
  return false;
}

bool Checker::requireRange(Position at, std::string_view role, int64_t value,
                           int64_t low, int64_t high) const {
  if (value >= low && value <= high)
    return true;
  flag(Rule::VisaOutOfRange, at,
       cat("the ", role, " of ", inst.name(), " must be from ", low, " to ",
           high, ", but is ", value));
  return false;
}

bool Checker::requireRange(const Operand &number, int64_t low,
                           int64_t high) const {
  return requireRange(number.at, number.slot->role, number.value, low, high);
}

bool Checker::requireOneOf(Rule rule, Position at, std::string_view role,
                           int64_t value, WordList allowed,
                           std::string_view when) const {
  if (isAmong(cat(value), allowed))
    return true;
  flag(rule, at,
       cat("the ", role, " of ", inst.name(), " must be ", either(allowed),
           when, ", but is ", value));
  return false;
}

bool Checker::requireLanes(WordList allowed, std::string_view when) const {
  return requireOneOf(Rule::VisaExecutionSize, inst.lanesAt, "execution size",
                      inst.lanes, allowed, when);
}

bool Checker::requireNoMask(std::string_view when) const {
  if (!inst.noMask)
    flag(Rule::VisaExecutionMask, inst.lanesAt,
         cat(inst.name(), " must ignore the execution mask", when,
             "; write a mask that ends in _NM"));
  return inst.noMask;
}

bool Checker::requireRegion(const Operand &operand, WordList allowed,
                            std::string_view when, Rule rule) const {
  const Region &region = operand.region;
  std::string written = region.shape == Region::Shape::Stride
                            ? cat("<", region.horizontal, ">")
                            : cat("<", region.vertical, ";", region.width, ",",
                                  region.horizontal, ">");
  if (isAmong(written, allowed))
    return true;
  flag(rule, operand,
       cat(roleOf(operand), " must have the region ", either(allowed), when,
           ", but has ", written));
  return false;
}

bool Checker::requireNull(const Operand &operand, std::string_view when) const {
  if (!operand.isNull())
    flag(Rule::VisaNullOperand, operand,
         cat(roleOf(operand), " must be %null", when, ", but is ",
             quote(operand.variable->name)));
  return operand.isNull();
}

bool Checker::forbidNull(const Operand &operand) const {
  if (operand.isNull())
    flag(Rule::VisaNullOperand, operand,
         cat(roleOf(operand), " is needed, so it cannot be %null"));
  return !operand.isNull();
}

bool Checker::forbidModifier(const Operand &operand,
                             std::string_view when) const {
  if (operand.modifier != Modifier::None)
    flag(Rule::VisaModifier, operand,
         cat(roleOf(operand), " takes no modifier", when, ", but has ",
             modifierNames[static_cast<size_t>(operand.modifier)]));
  return operand.modifier == Modifier::None;
}

bool Checker::forbidSaturation(std::string_view when) const {
  const SuffixValue *saturate = inst.find(suffix::saturate);
  if (saturate)
    flag(Rule::VisaSaturation, saturate->at,
         cat(inst.name(), " cannot saturate", when));
  return !saturate;
}

bool Checker::forbidPredicate(std::string_view when) const {
  if (inst.guard)
    flag(Rule::VisaPredication, *inst.guard,
         cat(inst.name(), " takes no predicate", when, ", but has ",
             quote(inst.guard->variable->name)));
  return !inst.guard;
}

int64_t Checker::offsetOf(const Operand &operand) const {
  if (operand.kind == OperandKind::Raw)
    return operand.value;
  return operand.row * target.registerBytes() +
         operand.column * sizeOf(operand.type);
}

void Checker::warnOfOverrun(Rule rule, const Operand &operand,
                            int64_t end) const {
  const Variable &variable = *operand.variable;
  // The sizes of predefined variables vary with the platform and the ABI.
  if (variable.predefined || end <= variable.bytes())
    return;
  int64_t begin = offsetOf(operand);
  flag(rule, operand,
       cat(roleOf(operand), " reaches ",
           end - begin > 1 ? cat("bytes ", begin, " to ", end - 1)
                           : cat("byte ", begin),
           " of ", quote(variable.name), ", which has only ",
           counted(variable.bytes(), "byte")));
}

} // namespace tileproof::visa
