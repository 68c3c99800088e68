// Runs the rule families on each statement that the parser hands over.

#ifndef TILEPROOF_VISA_RULES_RULESET_H
#define TILEPROOF_VISA_RULES_RULESET_H

#include "Visa/Rules/Facts.h"

namespace tileproof::visa {

class RuleSet final : public Listener {
public:
  RuleSet(const Target &target, FindingList &report)
      : context{target, report, facts} {}
  RuleSet(const RuleSet &) = delete;
  RuleSet &operator=(const RuleSet &) = delete;

  void beginKernel() override;
  void declare(Variable &variable) override;
  void variableAttribute(const Attribute &attribute) override;
  void kernelAttribute(const Attribute &attribute) override;
  void input(const Input &input) override;
  void function(std::string_view name, Position at) override;
  void label(std::string_view name, Position at) override;
  void instruction(const Instruction &instruction) override;
  void endKernel() override;

private:
  Facts facts;
  Context context;
};

} // namespace tileproof::visa

#endif
