#include "Visa/Parse/Operands.h"

#include <utility>

namespace tileproof::visa {

namespace {

constexpr int64_t largestColumn = 0xFFFF;
constexpr int64_t largestStateOffset = 255;
constexpr int64_t largestRawOffset = 0x10000;
constexpr int64_t smallestWord = -0x8000;
constexpr int64_t largestWord = 0x7FFF;

Modifier peekModifier(const Reader &in) {
  if (in.peek() == '(')
    for (size_t i = 1; i < modifierNames.size(); ++i)
      if (in.startsWith(modifierNames[i]))
        return static_cast<Modifier>(i);
  return Modifier::None;
}

constexpr int64_t largestVertical = 32;
constexpr int64_t largestWidth = 16;
constexpr int64_t largestHorizontal = 4;

/// Strides and widths are 0 or a power of two.
bool isStep(int64_t value, int64_t largest) {
  return value >= 0 && value <= largest && (value & (value - 1)) == 0;
}

void checkStep(Reader &in, Position at, std::string_view role, int64_t value,
               int64_t largest) {
  if (isStep(value, largest))
    return;
  std::vector<std::string> allowed = {"0"};
  for (int64_t power = 1; power <= largest; power *= 2)
    allowed.push_back(cat(power));
  in.complain({Rule::VisaRegion, at,
               cat("a region's ", role, " must be ", either(allowed),
                   ", but is ", value)});
}

Region readRegion(Reader &in) {
  Region region = {Region::Shape::Stride};
  in.expect("<");
  Position at = in.here();
  int64_t value = in.expression(Precedence::Shift);
  auto readNext = [&] {
    at = in.here();
    value = in.expression(Precedence::Shift);
  };
  if (in.accept(";")) {
    checkStep(in, at, "vertical stride", value, largestVertical);
    region = {Region::Shape::Full, value};
    readNext();
    if (in.peek() != ',')
      in.expected("',' and a horizontal stride");
  } else if (in.peek() == ',') {
    region.shape = Region::Shape::Rows;
  }
  if (in.accept(",")) {
    checkStep(in, at, "width", value, largestWidth);
    region.width = value;
    readNext();
  }
  checkStep(in, at, "horizontal stride", value, largestHorizontal);
  region.horizontal = value;
  in.expect(">");
  return region;
}

Type readType(Reader &in, TypeSet allowed, std::string_view owner) {
  if (!in.accept(":"))
    in.expected(cat("':' and the type of ", owner));
  Position at = in.here();
  std::string_view name = in.take(in.peekWord());
  std::optional<Type> type = findType(name);
  if (!type || !allowed.has(*type))
    in.stop({Rule::VisaTypeName, at,
             cat("the type of ", owner, " must be ", either(allowed),
                 ", but is ", quote(name))});
  return type.value_or(Type::UD);
}

/// The length of a literal with a fraction or an exponent; 0 for any other.
size_t floatLength(const Reader &in, size_t start) {
  size_t integer = in.peekWhile(isDigit, start).size();
  size_t length = integer;
  if (integer == start)
    return 0;
  if (in.peek(length) == '.' && isDigit(in.peek(length + 1)))
    length = in.peekWhile(isDigit, length + 1).size();
  bool exponent = in.peek(length) == 'e' || in.peek(length) == 'E';
  bool sign = in.peek(length + 1) == '+' || in.peek(length + 1) == '-';
  if (exponent && sign && isDigit(in.peek(length + 2)))
    length = in.peekWhile(isDigit, length + 2).size();
  return length == integer ? 0 : length;
}

void readImmediate(Reader &in, Operand &operand) {
  constexpr TypeSet allowed =
      types::anyIntegers.with(types::floats).with({Type::VF});
  constexpr int64_t largestHalf = 0xFFFF;
  operand.kind = OperandKind::Immediate;
  size_t start = in.peek() == '-' ? 1 : 0;
  bool literal = isDigit(in.peek(start));
  bool hex = in.startsWith("0x") || in.startsWith("0X");
  size_t fraction = floatLength(in, start);
  if (fraction > 0)
    in.take(in.peekWhile(isDigit, fraction));
  else
    operand.value = in.expression(Precedence::Unary);
  operand.type = readType(in, allowed, "an immediate");

  auto refuse = [&](std::string_view why) {
    in.complain(
        {Rule::VisaImmediate, operand.at,
         cat("an immediate of type ", nameOf(operand.type), " must be ", why)});
  };
  if (operand.type == Type::HF) {
    if (!hex || operand.value < 0 || operand.value > largestHalf)
      refuse("a bit pattern in hex, from 0x0 to 0xffff");
  } else if (types::floats.has(operand.type)) {
    if (!literal)
      refuse("a literal, such as 1.5 or a bit pattern");
  } else if (fraction > 0) {
    refuse("a whole number");
  }
}

void readIndirect(Reader &in, Operand &operand) {
  constexpr TypeSet allowed =
      types::anyIntegers.with(types::floats).with({Type::BF, Type::VF});
  operand.kind = OperandKind::Indirect;
  operand.variable =
      &in.variable(VariableKind::Address, "the name inside r[...]");
  in.expect("(");
  operand.column = in.bounded("an address's number", 0, largestColumn);
  in.expect(")");
  if (in.accept(","))
    operand.value =
        in.bounded("an offset", -Reader::largestField, Reader::largestField);
  in.expect("]");
  operand.region = readRegion(in);
  operand.type = readType(in, allowed, "an indirect operand");
}

void readAddressOf(Reader &in, Operand &operand) {
  operand.kind = OperandKind::AddressOf;
  operand.variable = &in.variable();
  operand.type = Type::UW;
  if (in.peek() == '+')
    in.stop({Rule::VisaSyntax, in.here(),
             "an address's offset stands in brackets, as in &V[16]"});
  if (in.accept("[")) {
    operand.value =
        in.bounded("an address's offset", smallestWord, largestWord);
    in.expect("]");
  }
}

void readRawOffset(Reader &in, Operand &operand) {
  operand.value = in.bounded(
      operand.isNull() ? "the offset of %null" : "a raw operand's offset", 0,
      operand.isNull() ? 0 : largestRawOffset, Precedence::Primary);
}

/// Reads what follows a name and its '('.
void readOffsets(Reader &in, Operand &operand) {
  Position at = in.here();
  operand.row = in.bounded("an offset", 0, Reader::largestField);
  bool hasColumn = in.accept(",");
  if (hasColumn)
    operand.column = in.bounded("a column offset", 0, largestColumn);
  else
    operand.value = std::exchange(operand.row, 0);
  in.expect(")");

  if (hasColumn && in.peek() == '<') {
    operand.kind = OperandKind::Direct;
    operand.region = readRegion(in);
  } else if (hasColumn) {
    operand.kind = OperandKind::Element;
  } else if (in.accept("<")) {
    operand.kind = OperandKind::Address;
    operand.type = Type::UW;
    operand.region.width = in.bounded("an address operand's width", 0,
                                      Reader::largestField, Precedence::Shift);
    in.expect(">");
  } else {
    operand.kind = OperandKind::State;
    if (operand.value > largestStateOffset)
      in.complain({Rule::VisaOutOfRange, at,
                   cat("a state operand's offset must be from 0 to ",
                       largestStateOffset, ", but is ", operand.value)});
  }
}

/// Most operands end in a few valid digits, which need no expression's parser.
bool acceptUsualEnding(Reader &in, Operand &operand) {
  std::string_view full = in.peekShape("(#,#)<#;#,#>");
  std::string_view text = full.empty() ? in.peekShape("(#,#)<#>") : full;
  // With another '>', the last one is half of a shift.
  if (text.empty() || in.peek(text.size()) == '>')
    return false;
  auto digit = [&](size_t at) { return text[at] - '0'; };
  Region region =
      full.empty()
          ? Region{.shape = Region::Shape::Stride, .horizontal = digit(6)}
          : Region{Region::Shape::Full, digit(6), digit(8), digit(10)};
  if (!isStep(region.vertical, largestVertical) ||
      !isStep(region.width, largestWidth) ||
      !isStep(region.horizontal, largestHorizontal))
    return false;
  operand.kind = OperandKind::Direct;
  operand.row = digit(1);
  operand.column = digit(3);
  operand.region = region;
  in.take(text);
  return true;
}

OperandKind bareKindOf(VariableKind kind) {
  constexpr std::array kinds = {OperandKind::General, OperandKind::Predicate,
                                OperandKind::AddressName, OperandKind::Sampler,
                                OperandKind::Surface};
  return kinds[static_cast<size_t>(kind)];
}

void readName(Reader &in, Operand &operand) {
  operand.variable = &in.variable();
  operand.type = operand.variable->type;
}

void readNamed(Reader &in, Operand &operand) {
  readName(in, operand);
  if (in.touches() && acceptUsualEnding(in, operand))
    return;
  operand.kind = bareKindOf(operand.variable->kind);
  // In `P1 (2+3):d` the parenthesis starts the next operand.
  bool mayBeBare = operand.slot->kinds.has(operand.kind) ||
                   operand.kind == OperandKind::Predicate ||
                   operand.variable->faulty;
  if (in.peek() == '(' && peekModifier(in) == Modifier::None &&
      (in.touches() || !mayBeBare)) {
    in.take("(");
    readOffsets(in, operand);
  } else if (in.peek() == '<') {
    operand.kind = OperandKind::Direct;
    operand.region = readRegion(in);
    if (!operand.slot->written)
      in.complain({Rule::VisaOperandForm, operand.at,
                   "a source needs its row and column, as in V(0,0)<1;1,0>"});
  } else if (in.accept(".")) {
    operand.kind = OperandKind::Raw;
    readRawOffset(in, operand);
  }
}

EnumSet<VariableKind> variablesFor(OperandKind kind) {
  using enum VariableKind;
  switch (kind) {
  case OperandKind::Direct:
  case OperandKind::Raw:
  case OperandKind::Element:
  case OperandKind::General:
    return {General};
  case OperandKind::Indirect:
  case OperandKind::Address:
  case OperandKind::AddressName:
    return {Address};
  case OperandKind::AddressOf:
    return {General, Sampler, Surface};
  case OperandKind::State:
    return {Sampler, Surface};
  case OperandKind::Predicate:
    return {Predicate};
  case OperandKind::Sampler:
    return {Sampler};
  case OperandKind::Surface:
    return {Surface};
  default:
    return {};
  }
}

template <typename Kind>
std::string describeEither(EnumSet<Kind> kinds) {
  std::vector<std::string> names;
  for (Kind kind : kinds.members())
    names.emplace_back(describe(kind));
  return either(names);
}

void checkFit(Reader &in, const Operand &operand, std::string_view mnemonic) {
  const Slot &slot = *operand.slot;
  const Variable *variable = operand.variable;
  if (variable && variable->faulty)
    return;
  auto refuse = [&](Rule rule, const std::string &why) {
    Finding finding(rule, operand.at,
                    cat("the ", slot.role, " of ", mnemonic, " ", why));
    in.complain(variable ? noteDeclaration(finding, *variable) : finding);
  };
  auto refuseVariable = [&](EnumSet<VariableKind> allowed) {
    refuse(Rule::VisaVariableKind,
           cat("must name ", describeEither(allowed), ", but ",
               quote(variable->name), " is ", describe(variable->kind)));
  };

  if (!slot.kinds.has(operand.kind)) {
    EnumSet<VariableKind> allowed;
    for (OperandKind kind :
         slot.kinds.without({OperandKind::Indirect}).members())
      allowed = allowed.with(variablesFor(kind));
    if (variable && operand.kind != OperandKind::Indirect &&
        !allowed.has(variable->kind))
      refuseVariable(allowed);
    else
      refuse(Rule::VisaOperandForm,
             cat("must be ", describeEither(slot.kinds), ", but this is ",
                 describe(operand.kind)));
    return;
  }
  if (variable && !variablesFor(operand.kind).has(variable->kind)) {
    refuseVariable(variablesFor(operand.kind));
    return;
  }

  bool hasRegion = operand.kind == OperandKind::Direct ||
                   operand.kind == OperandKind::Indirect;
  if (operand.modifier != Modifier::None && (slot.written || !hasRegion))
    refuse(Rule::VisaModifier,
           "has a modifier, which only a source with a region takes");
  if (hasRegion && slot.written &&
      operand.region.shape != Region::Shape::Stride)
    refuse(Rule::VisaRegion, "must have a region of one stride, such as <1>");
  if (operand.kind == OperandKind::Direct && !slot.written &&
      operand.region.shape != Region::Shape::Full)
    refuse(Rule::VisaRegion,
           "must have a region of three numbers, such as <1;1,0>");
}

} // namespace

bool atTypedLiteral(const Reader &in) {
  size_t start = in.peek() == '-' ? 1 : 0;
  return floatLength(in, start) > 0 ||
         in.peek(in.peekWhile(isWordPart, start).size()) == ':';
}

Operand readOperand(Reader &in, const Slot &slot, std::string_view mnemonic) {
  constexpr std::string_view numberStarts = "(-~!%";
  Operand operand = {
      .slot = &slot, .at = in.here(), .modifier = peekModifier(in)};
  in.take(modifierNames[static_cast<size_t>(operand.modifier)]);
  if (in.accept("r["))
    readIndirect(in, operand);
  else if (in.accept("&"))
    readAddressOf(in, operand);
  else if (in.atName())
    readNamed(in, operand);
  else if (isDigit(in.peek()) ||
           numberStarts.find(in.peek()) != std::string_view::npos)
    readImmediate(in, operand);
  else
    in.expected(cat("the ", slot.role, " of ", mnemonic));
  checkFit(in, operand, mnemonic);
  return operand;
}

Operand readPayload(Reader &in, const Slot &slot, std::string_view mnemonic) {
  Operand operand = {.slot = &slot, .kind = OperandKind::Raw, .at = in.here()};
  if (!in.atName())
    in.expected(cat("a variable as the ", slot.role, " of ", mnemonic));
  readName(in, operand);
  if (in.accept("."))
    readRawOffset(in, operand);
  checkFit(in, operand, mnemonic);
  return operand;
}

Operand readScalar(Reader &in, const Slot &slot, std::string_view mnemonic) {
  Operand operand = {
      .slot = &slot, .kind = OperandKind::Element, .at = in.here()};
  if (in.atName()) {
    readName(in, operand);
    if (in.accept("("))
      readOffsets(in, operand);
    else if (in.accept("."))
      operand.column =
          in.bounded("a column offset", 0, largestColumn, Precedence::Primary);
  } else {
    operand.kind = OperandKind::Immediate;
    operand.type = Type::UQ;
    operand.value = in.expression();
  }
  checkFit(in, operand, mnemonic);
  return operand;
}

} // namespace tileproof::visa
