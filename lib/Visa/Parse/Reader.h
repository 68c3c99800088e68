// Reads the pieces that all statements are made of: names and integer
// expressions.

#ifndef TILEPROOF_VISA_PARSE_READER_H
#define TILEPROOF_VISA_PARSE_READER_H

#include "Visa/Model/Platform.h"
#include "Visa/Parse/Scanner.h"
#include "Visa/Parse/Scopes.h"

#include <limits>

namespace tileproof::visa {

/// The loosest operators that an expression may use outside parentheses. Their
/// order is that of Intel's parser, where | binds tighter than ^ and &.
enum class Precedence : uint8_t {
  Conditional,
  And,
  Xor,
  Or,
  Equality,
  Relation,
  /// What fits before a closing '>'.
  Shift,
  Sum,
  Product,
  Unary,
  Primary,
};

class Reader : public Scanner {
public:
  Reader(std::string_view text, FindingList &report, const Target &target,
         Scopes &scopes, uint32_t firstLine = 1)
      : Scanner(text, report, firstLine), target(target), scopes(scopes) {}

  /// Whether a variable's name comes next, as opposed to a number.
  bool atName() const;
  /// Reads a name. If it is undeclared or its declaration had an error, the
  /// result is a faulty variable, and the statement is spoiled.
  const Variable &variable();
  /// The same, for a name that must be of one kind. `role` is its place.
  const Variable &variable(VariableKind kind, std::string_view role);
  /// A bare or quoted name of a kernel, function or label.
  std::string_view label(std::string_view role);

  /// Arithmetic wraps at 64 bits.
  int64_t expression(Precedence loosest = Precedence::Conditional);
  /// An expression whose value must lie in a range. A value outside is reported
  /// and replaced by the nearest one inside.
  int64_t bounded(std::string_view role, int64_t low, int64_t high,
                  Precedence loosest = Precedence::Conditional);

  /// No field of the format is wider, and products of two cannot overflow.
  static constexpr int64_t largestField = std::numeric_limits<int32_t>::max();

  const Target &target;
  Scopes &scopes;

private:
  int64_t binary(Precedence loosest);
  int64_t primary();
  int64_t literal();
  int64_t sizeOfName();

  unsigned nesting = 0;
};

} // namespace tileproof::visa

#endif
