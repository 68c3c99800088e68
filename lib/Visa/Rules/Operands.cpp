// The rules of raw and vector operands, whatever their instruction. Regions.cpp
// has those of the bytes that a vector operand reaches.

#include "Visa/Model/Forms.h"
#include "Visa/Rules/Families.h"

#include <algorithm>

namespace tileproof::visa {

namespace {

void checkRaw(const Checker &check, const Operand &operand) {
  const Variable &variable = *operand.variable;
  if (variable.predefined)
    return;
  const Variable &root = *variable.root.variable;
  int64_t registerBytes = check.target.registerBytes();
  int64_t offset = variable.root.offset + operand.value;
  if (root.bytes() >= registerBytes && offset % registerBytes != 0)
    check.flag(Rule::VisaOperandAlignment, operand,
               cat(check.roleOf(operand), " must start a ", registerBytes,
                   "-byte register, but starts at byte ", offset, " of ",
                   quote(root.name)));
  check.warnOfOverrun(Rule::VisaOffsetOverrun, operand, operand.value + 1);
}

void checkModifier(const Checker &check, const Operand &operand) {
  const Instruction &inst = check.inst;
  bool logic = inst.opcode->family == Family::Logic;
  if (inst.is(Trait::NoModifiers))
    check.forbidModifier(operand);
  else if (operand.modifier == Modifier::Not && !logic)
    check.flag(Rule::VisaModifier, operand,
               cat(check.roleOf(operand),
                   " has (~), which only logic instructions take"));
  else if (operand.modifier != Modifier::Not && logic && !inst.is(Trait::Shift))
    check.flag(
        Rule::VisaModifier, operand,
        cat(check.roleOf(operand), " has ",
            modifierNames[static_cast<size_t>(operand.modifier)],
            ", but a logic instruction other than a shift takes only (~)"));
}

void checkWrite(const Checker &check, const Operand &operand) {
  const Variable &variable = *operand.variable;
  const Variable *underlying = variable.underlying.variable;
  if (!underlying ||
      underlying->predefined->writableDwords == Predefined::everyDword)
    return;
  std::vector<std::string> writable;
  int64_t offset = variable.underlying.offset + check.offsetOf(operand);
  for (int64_t dword = 0; dword < underlying->elements; ++dword) {
    if (!(underlying->predefined->writableDwords >> dword & 1))
      continue;
    if (offset / 4 == dword)
      return;
    writable.push_back(cat(dword));
  }
  // Intel's verifier sees only a vector operand that names the variable itself.
  bool direct = variable.predefined && operand.kind == OperandKind::Direct;
  check.flag(
      direct ? Rule::VisaReadOnly : Rule::VisaHiddenReadOnly, operand,
      cat(check.inst.name(), " writes ", underlying->name,
          variable.predefined ? "" : cat(" through ", quote(variable.name)),
          ", which is read-only",
          writable.empty()
              ? ""
              : cat(" but for ", writable.size() > 1 ? "dwords " : "dword ",
                    listed(writable))));
}

void checkAddressed(const Checker &check, const Operand &operand) {
  const Variable &root = *operand.variable->root.variable;
  int64_t registers = check.facts.registerCount != 0
                          ? check.facts.registerCount
                          : check.target.registerCounts().back();
  int64_t fileBytes = registers * check.target.registerBytes();
  if (root.kind == VariableKind::General && root.bytes() >= fileBytes)
    noteDeclaration(
        check.flag(
            Rule::VisaAddressedSize, operand.at,
            cat("a variable whose address is taken must be smaller than the ",
                fileBytes, " bytes of ", registers, " registers, but ",
                quote(root.name), " has ", root.bytes())),
        root);
}

/// Compilers print a negative number as its 32 or 64 bits, whatever its type.
bool fits(int64_t value, int64_t bytes) {
  constexpr int64_t dwordSpan = int64_t{1} << 32;
  if (bytes == 8)
    return true;
  if (value >= dwordSpan / 2 && value < dwordSpan)
    value -= dwordSpan;
  int64_t span = int64_t{1} << (8 * bytes);
  return value >= -span / 2 && value < span;
}

void checkImmediate(const Checker &check, const Operand &operand) {
  if (!fits(operand.value, sizeOf(operand.type)))
    check.flag(Rule::VisaImmediateOverflow, operand,
               cat(operand.value, " does not fit the ",
                   8 * sizeOf(operand.type), " bits of type ",
                   nameOf(operand.type)));
}

void checkNativeType(const Checker &check, const Operand &operand) {
  const Instruction &inst = check.inst;
  if (operand.type == Type::VF && !check.target.has(Feature::PackedFloat)) {
    // Intel's verifier looks for it only in arithmetic.
    check.flag(inst.opcode->family == Family::Arithmetic
                   ? Rule::VisaNotOnPlatform
                   : Rule::VisaTypeNotNative,
               operand, check.lacks(Feature::PackedFloat, "type vf"));
    return;
  }
  if (operand.type != Type::DF || check.target.has(Feature::NativeDouble) ||
      !inst.opcode->isAlu())
    return;
  auto isDouble = [](const Operand &other) { return other.type == Type::DF; };
  bool onlyCopies = (inst.is(form::mov) || inst.name() == "sel") &&
                    std::ranges::all_of(inst.operands, isDouble);
  bool isFirst = &operand == &*std::ranges::find_if(inst.operands, isDouble);
  if (isFirst && !onlyCopies)
    check.flag(Rule::VisaTypeNotNative, operand,
               check.lacks(Feature::NativeDouble, "hardware for type df"));
}

} // namespace

void checkOperand(const Checker &check, const Operand &operand) {
  if (!operand.slot->types.empty())
    check.requireType(operand, operand.slot->types);
  if (operand.modifier != Modifier::None)
    checkModifier(check, operand);
  checkNativeType(check, operand);

  bool isRaw = operand.kind == OperandKind::Raw;
  if (isRaw)
    checkRaw(check, operand);
  else if (operand.kind == OperandKind::Immediate)
    checkImmediate(check, operand);
  else if (operand.kind == OperandKind::AddressOf)
    checkAddressed(check, operand);
  // The older loads share their forms with the stores.
  bool written = operand.slot->written ||
                 (operand.slot == &slot::data && check.inst.is(Trait::Load));
  if (written && (isRaw || operand.kind == OperandKind::Direct))
    checkWrite(check, operand);
}

} // namespace tileproof::visa
