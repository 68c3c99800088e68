#include "Visa/Parse/Reader.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace tileproof::visa {

namespace {

struct Operator {
  std::string_view token;
  Precedence precedence;
  /// Takes and yields bit patterns, so that overflow wraps.
  uint64_t (*apply)(uint64_t, uint64_t);
};

constexpr int64_t asSigned(uint64_t bits) { return static_cast<int64_t>(bits); }

using enum Precedence;
using Bits = uint64_t;

/// A token stands before those that it starts with.
constexpr auto operators = std::to_array<Operator>({
    {">>>", Shift, [](Bits a, Bits b) { return a >> b; }},
    {">>", Shift, [](Bits a, Bits b) -> Bits { return asSigned(a) >> b; }},
    {"<<", Shift, [](Bits a, Bits b) { return a << b; }},
    {"<=", Relation,
     [](Bits a, Bits b) -> Bits { return asSigned(a) <= asSigned(b); }},
    {">=", Relation,
     [](Bits a, Bits b) -> Bits { return asSigned(a) >= asSigned(b); }},
    {"<", Relation,
     [](Bits a, Bits b) -> Bits { return asSigned(a) < asSigned(b); }},
    {">", Relation,
     [](Bits a, Bits b) -> Bits { return asSigned(a) > asSigned(b); }},
    {"==", Equality, [](Bits a, Bits b) -> Bits { return a == b; }},
    {"!=", Equality, [](Bits a, Bits b) -> Bits { return a != b; }},
    {"&", And, [](Bits a, Bits b) { return a & b; }},
    {"^", Xor, [](Bits a, Bits b) { return a ^ b; }},
    {"|", Or, [](Bits a, Bits b) { return a | b; }},
    {"+", Sum, [](Bits a, Bits b) { return a + b; }},
    {"-", Sum, [](Bits a, Bits b) { return a - b; }},
    {"*", Product, [](Bits a, Bits b) { return a * b; }},
    // The most negative number divided by -1 would trap.
    {"/", Product,
     [](Bits a, Bits b) -> Bits {
       return asSigned(b) == -1 ? -a : asSigned(a) / asSigned(b);
     }},
    {"%", Product,
     [](Bits a, Bits b) -> Bits {
       return asSigned(b) == -1 ? 0 : asSigned(a) % asSigned(b);
     }},
});

/// For each character, how tightly an operator that starts with it can bind.
constexpr auto tightestFrom = [] {
  std::array<std::optional<Precedence>, 256> table = {};
  for (const Operator &each : operators) {
    std::optional<Precedence> &entry = table[each.token.front()];
    entry = std::max(entry, std::optional(each.precedence));
  }
  return table;
}();

/// Null unless one follows that binds at least as tightly as `loosest`.
const Operator *peekOperator(const Scanner &in, Precedence loosest) {
  char first = in.peek();
  if (tightestFrom[static_cast<uint8_t>(first)] < loosest ||
      (first == '%' && isLetter(in.peek(1))))
    return nullptr;
  for (const Operator &candidate : operators)
    if (in.startsWith(candidate.token))
      return candidate.precedence >= loosest ? &candidate : nullptr;
  return nullptr;
}

constexpr std::string_view sizeOfKeyword = "%sizeof";
constexpr std::string_view dispatchKeyword = "%DispatchSimd";
constexpr unsigned deepestNesting = 200;

constexpr Variable unknown = {.name = "", .faulty = true};

} // namespace

bool Reader::atName() const {
  if (peek() != '%')
    return isLetter(peek());
  std::string_view name = peekWhile(isWordPart, 1);
  return name != sizeOfKeyword && name != dispatchKeyword;
}

const Variable &Reader::variable() {
  if (!atName()) {
    expected("a variable's name");
    return unknown;
  }
  Position at = here();
  std::string_view name = take(peekWhile(isWordPart, 1));
  const Variable *found = scopes.find(name);
  if (!found) {
    complain({Rule::VisaUndeclaredName, at,
              cat(quote(name), name.starts_with('%')
                                   ? " is not a predefined variable"
                                   : " is not declared at this point")});
    return unknown;
  }
  if (found->faulty)
    spoil();
  return *found;
}

const Variable &Reader::variable(VariableKind kind, std::string_view role) {
  Position at = here();
  const Variable &found = variable();
  if (found.faulty || found.kind == kind)
    return found;
  Finding finding(Rule::VisaVariableKind, at,
                  cat(role, " must be ", describe(kind), ", but ",
                      quote(found.name), " is ", describe(found.kind)));
  complain(noteDeclaration(finding, found));
  return unknown;
}

std::string_view Reader::label(std::string_view role) {
  if (peek() == '"')
    return string();
  if (!isLabelPart(peek()) || isDigit(peek()) || peek() == '-')
    expected(role);
  return take(peekWhile(isLabelPart));
}

int64_t Reader::bounded(std::string_view role, int64_t low, int64_t high,
                        Precedence loosest) {
  Position at = here();
  int64_t value = expression(loosest);
  if (value < low || value > high)
    complain(
        {Rule::VisaOutOfRange, at,
         cat(role, " must be from ", low, " to ", high, ", but is ", value)});
  return std::clamp(value, low, high);
}

int64_t Reader::expression(Precedence loosest) {
  // Most expressions are one digit of a region or an offset.
  if (char next = peek(1);
      isDigit(peek()) && (next == ',' || next == ';' || next == ')' ||
                          (next == '>' && peek(2) != '>' && loosest >= Shift)))
    return take(peekWhile(isDigit)).front() - '0';
  if (nesting == deepestNesting) {
    stop({Rule::VisaConstant, here(),
          cat("this expression nests more than ", deepestNesting, " deep")});
    return 0;
  }
  ++nesting;
  int64_t value = loosest == Primary ? primary() : binary(loosest);
  if (loosest == Conditional && accept("?")) {
    int64_t whenTrue = expression(And);
    expect(":");
    int64_t whenFalse = expression();
    value = value != 0 ? whenTrue : whenFalse;
  }
  --nesting;
  return value;
}

int64_t Reader::binary(Precedence loosest) {
  Bits value = 0;
  if (accept("-"))
    value = -static_cast<Bits>(expression(Unary));
  else if (accept("~"))
    value = ~expression(Unary);
  else if (accept("!"))
    value = expression(Unary) == 0;
  else
    value = primary();

  while (const Operator *op = peekOperator(*this, loosest)) {
    Position at = here();
    take(op->token);
    int64_t right = expression(
        static_cast<Precedence>(static_cast<int>(op->precedence) + 1));
    if (right == 0 && isAmong(op->token, "/ %"))
      stop({Rule::VisaConstant, at, "this divides by zero"});
    else if (op->precedence == Shift && (right < 0 || right > 63))
      stop({Rule::VisaConstant, at,
            cat("a shift must be by 0 to 63 bits, but this is by ", right)});
    else
      value = op->apply(value, right);
  }
  return asSigned(value);
}

int64_t Reader::primary() {
  if (isDigit(peek()))
    return literal();
  if (accept("(")) {
    int64_t value = expression();
    expect(")");
    return value;
  }
  Position at = here();
  if (!atName() && accept(sizeOfKeyword))
    return sizeOfName();
  if (atName() || !accept(dispatchKeyword)) {
    expected("a number");
    return 0;
  }
  if (!scopes.dispatchLanes())
    stop({Rule::VisaConstant, at,
          cat(dispatchKeyword,
              " has no value before '.kernel_attr SimdSize' gives it one")});
  return scopes.dispatchLanes().value_or(0);
}

int64_t Reader::literal() {
  constexpr size_t mostHexDigits = 16;
  Position at = here();
  std::string_view word = take(peekWord());
  bool hex = word.starts_with("0x") || word.starts_with("0X");
  std::string_view digits = word.substr(hex ? 2 : 0);
  const char *begin = digits.data();
  const char *end = begin + digits.size();
  Bits value = 0;
  auto [last, error] = hex ? std::from_chars(begin, end, value, 16)
                           : std::from_chars(begin, end, value);
  if (digits.empty() || last != end)
    stop({Rule::VisaSyntax, at,
          cat(quote(word), " is not a decimal or hexadecimal number")});
  else if (error != std::errc() || (hex && digits.size() > mostHexDigits))
    stop({Rule::VisaConstant, at, cat(quote(word), " is longer than 64 bits")});
  return asSigned(value);
}

int64_t Reader::sizeOfName() {
  constexpr int64_t addressBytes = 2;
  bool parenthesised = accept("(");
  int64_t size = target.registerBytes();
  if (Position at = here(); peekWord() == "GRF" && !scopes.find("GRF")) {
    take("GRF");
  } else {
    const Variable &named = variable();
    size = named.kind == VariableKind::Address ? named.elements * addressBytes
                                               : named.bytes();
    if (named.kind != VariableKind::General &&
        named.kind != VariableKind::Address && !named.faulty) {
      Finding finding(Rule::VisaVariableKind, at,
                      cat(sizeOfKeyword,
                          " takes a general or address variable, but ",
                          quote(named.name), " is ", describe(named.kind)));
      complain(noteDeclaration(finding, named));
    }
  }
  if (parenthesised)
    expect(")");
  return size;
}

} // namespace tileproof::visa
