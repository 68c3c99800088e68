#include "Visa/Parse/Instructions.h"

#include "Visa/Model/Slots.h"
#include "Visa/Parse/Lsc.h"
#include "Visa/Parse/Operands.h"
#include "Visa/Parse/Suffixes.h"

namespace tileproof::visa {

namespace {

void readGuard(Reader &in, Instruction &instruction) {
  if (!in.accept("("))
    return;
  in.accept("!");
  Position at = in.here();
  const Variable &variable =
      in.variable(VariableKind::Predicate, "the name before an instruction");
  instruction.guard = {.slot = &slot::guard,
                       .kind = OperandKind::Predicate,
                       .at = at,
                       .variable = &variable,
                       .type = Type::Bool};
  instruction.guardReduced = in.accept(".any") || in.accept(".all");
  in.expect(")");
}

/// What the author of an unknown mnemonic may have meant.
std::string adviceOn(std::string_view word) {
  if (findOpcode(lowered(word)))
    return "; mnemonics are lower case";
  std::vector<std::string> longer;
  for (const Opcode &opcode : opcodes())
    if (opcode.name.starts_with(cat(word, ".")))
      longer.emplace_back(opcode.name);
  return longer.empty() ? "" : cat("; write ", either(longer));
}

const Opcode *readMnemonic(Reader &in) {
  std::string_view word = in.peekWhile(isWordPart, in.peek() == '.' ? 1 : 0);
  const Opcode *opcode = nullptr;
  if (in.peek(word.size()) == '.')
    opcode = findOpcode(in.peekWhile(isWordPart, word.size() + 1));
  if (!opcode)
    opcode = findOpcode(word);
  if (opcode)
    in.take(opcode->name);
  else if (isLetter(in.peek()))
    in.stop({Rule::VisaUnknownOpcode, in.here(),
             cat(quote(word), " is not a vISA instruction", adviceOn(word))});
  else
    in.expected("an instruction, a directive or a label");
  return opcode;
}

void readMask(Reader &in, Instruction &instruction) {
  constexpr int64_t lanesPerMask = 4;
  Position at = in.here();
  std::string_view name = in.take(in.peekWord());
  std::string_view mask = name == "NoMask" ? "M1_NM" : name;
  instruction.noMask = mask.ends_with("_NM");
  mask.remove_suffix(instruction.noMask ? 3 : 0);
  if (mask.size() == 2 && mask[0] == 'M' && mask[1] >= '1' && mask[1] <= '8')
    instruction.firstLane = (mask[1] - '1') * lanesPerMask;
  else
    in.complain({Rule::VisaExecutionMask, at,
                 cat("the execution mask must be M1 to M8, M1_NM to M8_NM or "
                     "NoMask, but is ",
                     quote(name))});
  in.expect(",");
}

void readLanes(Reader &in, Instruction &instruction) {
  constexpr WordList sizes = "1 2 4 8 16 32";
  Lanes style = instruction.opcode->form->lanes;
  if (style == Lanes::None ||
      (style == Lanes::OptionalPlain && in.peek() != '(') ||
      (style == Lanes::MaskedUnlessTyped && instruction.unit() == "tgm"))
    return;
  instruction.lanesAt = in.here();
  if (!in.accept("("))
    in.expected(cat("the execution size of ", instruction.name(),
                    ", such as (M1, 16)"));
  if (style != Lanes::OptionalPlain && isLetter(in.peek()))
    readMask(in, instruction);
  if (!isAmong(in.peekWord(), sizes))
    in.expected(cat(style == Lanes::Owords ? "a count of owords ("
                                           : "an execution size (",
                    either(sizes), ")"),
                Rule::VisaExecutionSize);
  (style == Lanes::Owords ? instruction.owords : instruction.lanes) =
      in.expression(Precedence::Primary);
  in.expect(")");
}

void readLabel(Reader &in, const Slot &slot, Instruction &instruction) {
  Position at = in.here();
  instruction.operands.push_back({.slot = &slot,
                                  .kind = OperandKind::Label,
                                  .at = at,
                                  .label = in.label("a label")});
}

void readLabelList(Reader &in, const Slot &slot, Instruction &instruction) {
  in.expect("(");
  while (in.peek() != ')' && !in.atStatementEnd())
    if (!in.accept(","))
      readLabel(in, slot, instruction);
  in.expect(")");
}

void readKeyword(Reader &in, const Slot &slot) {
  std::string_view word = in.peekWhile(isWordPart, 1);
  if (isAmong(word, slot.words))
    in.take(word);
  else
    in.expected(cat("the ", slot.role, " (", either(slot.words), ")"));
}

void readSlot(Reader &in, const Slot &slot, Instruction &instruction) {
  using enum Slot::Syntax;
  std::vector<visa::Operand> &operands = instruction.operands;
  switch (slot.syntax) {
  case Operand:
    operands.push_back(readOperand(in, slot, instruction.name()));
    break;
  case IndexedState: {
    bool indexed = in.accept("(");
    operands.push_back(readOperand(
        in, in.target.inMode64() ? *slot.inMode64 : slot, instruction.name()));
    if (indexed)
      in.expect(",");
    if (indexed || in.accept("[")) {
      in.expression(Precedence::Primary);
      in.expect(indexed ? ")" : "]");
    }
    break;
  }
  case Number: {
    Position at = in.here();
    operands.push_back(
        {.slot = &slot, .at = at, .value = in.expression(Precedence::Primary)});
    break;
  }
  case Label:
    readLabel(in, slot, instruction);
    break;
  case LabelList:
    readLabelList(in, slot, instruction);
    break;
  case String:
    in.string();
    break;
  case Keyword:
    readKeyword(in, slot);
    break;
  case Punctuation:
    in.expect(slot.words);
    break;
  case Payload:
    operands.push_back(readPayload(in, slot, instruction.name()));
    // Outside 64-bit mode, an append counter's data repeats the result's shape.
    if (instruction.is(Trait::AppendCounter) && in.peek() == ':')
      readDataShape(in, instruction);
    break;
  case LscData:
    operands.push_back(readPayload(in, slot, instruction.name()));
    instruction.shape = readDataShape(in, instruction);
    break;
  case LscAddress:
    readLscAddress(in, instruction);
    break;
  }
}

/// Whether a slot that may be left out is filled.
bool isPresent(const Reader &in, const Slot &slot) {
  if (slot.syntax == Slot::Syntax::Keyword)
    return in.startsWith(slot.words);
  if (slot.syntax == Slot::Syntax::Number)
    return isDigit(in.peek()) && !atTypedLiteral(in);
  return !in.atStatementEnd();
}

void readOperands(Reader &in, Instruction &instruction) {
  for (const Slot *slot : instruction.opcode->form->slots) {
    if (!slot || in.isStopped())
      break;
    if (slot->count == Slot::Count::One && in.atStatementEnd())
      in.stop({Rule::VisaOperandCount, in.endOfLast(),
               cat(instruction.name(), " lacks its ", slot->role)});
    if (slot->count == Slot::Count::One || isPresent(in, *slot))
      readSlot(in, *slot, instruction);
    while (slot->count == Slot::Count::Any && isPresent(in, *slot))
      readSlot(in, *slot, instruction);
  }
  if (!in.atStatementEnd()) {
    bool looksLikeOperand =
        isWordPart(in.peek()) || in.peek() == '(' || in.peek() == '%';
    in.expected(cat("nothing more after ",
                    instruction.operands.empty() ? "" : "the operands of ",
                    instruction.name()),
                looksLikeOperand ? Rule::VisaOperandCount : Rule::VisaSyntax);
  }
}

} // namespace

void readInstruction(Reader &in, Instruction &instruction) {
  instruction = {.suffixes = std::move(instruction.suffixes),
                 .operands = std::move(instruction.operands)};
  instruction.suffixes.clear();
  instruction.operands.clear();
  readGuard(in, instruction);
  instruction.at = in.here();
  instruction.opcode = readMnemonic(in);
  if (in.isStopped())
    return;
  readSuffixes(in, instruction);
  if (in.isStopped())
    return;
  readLanes(in, instruction);
  readOperands(in, instruction);
}

} // namespace tileproof::visa
