// The demands that rules make of an instruction, with their messages.

#ifndef TILEPROOF_VISA_RULES_CHECKER_H
#define TILEPROOF_VISA_RULES_CHECKER_H

#include "Visa/Rules/Facts.h"

namespace tileproof::visa {

/// Each `require` and `forbid` returns whether its demand is met.
class Checker : public Context {
public:
  Checker(const Context &context, const Instruction &inst)
      : Context(context), inst(inst) {}

  Finding &flag(Rule rule, Position at, std::string message) const {
    return report.add(rule, at, std::move(message));
  }
  /// Adds a note at the declaration of the operand's variable.
  Finding &flag(Rule rule, const Operand &operand, std::string message) const;

  /// "the first source of add".
  std::string roleOf(const Operand &operand) const;
  /// "'V' is f", or "the immediate is f".
  static std::string typeOf(const Operand &operand);
  /// "PVC lacks `what`; XE2 and XE3 have it".
  std::string lacks(Feature feature, std::string_view what) const;

  bool requireFeature(Feature feature, Position at,
                      std::string_view what) const;
  bool requireMode64(Position at, std::string_view what) const;
  /// `when` ends the demand: " on DG2". A predefined raw operand has any type.
  bool requireType(const Operand &operand, TypeSet allowed,
                   std::string_view when = "") const;
  bool requireRange(Position at, std::string_view role, int64_t value,
                    int64_t low, int64_t high) const;
  bool requireRange(const Operand &number, int64_t low, int64_t high) const;
  bool requireOneOf(Rule rule, Position at, std::string_view role,
                    int64_t value, WordList allowed,
                    std::string_view when = "") const;
  bool requireLanes(WordList allowed, std::string_view when = "") const;
  bool requireNoMask(std::string_view when = "") const;
  /// `allowed` holds regions as they are written.
  bool requireRegion(const Operand &operand, WordList allowed,
                     std::string_view when = "",
                     Rule rule = Rule::VisaRegion) const;
  bool requireNull(const Operand &operand, std::string_view when = "") const;
  bool forbidNull(const Operand &operand) const;
  bool forbidModifier(const Operand &operand, std::string_view when = "") const;
  bool forbidSaturation(std::string_view when = "") const;
  bool forbidPredicate(std::string_view when = "") const;

  /// Warns if the bytes of an operand up to `end` do not fit its variable.
  void warnOfOverrun(Rule rule, const Operand &operand, int64_t end) const;
  /// The operand's first byte within its own variable.
  int64_t offsetOf(const Operand &operand) const;

  const Instruction &inst;
};

} // namespace tileproof::visa

#endif
