// The rules of control flow and SIMD flow: each label is defined once, and each
// target somewhere in its kernel.

#include "Visa/Model/Slots.h"
#include "Visa/Rules/Families.h"

namespace tileproof::visa {

static void define(const Context &context,
                   std::unordered_map<std::string_view, Position> &defined,
                   std::string_view kind, std::string_view name, Position at) {
  auto [first, isNew] = defined.emplace(name, at);
  if (!isNew)
    context.report
        .add(Rule::VisaRedefinedLabel, at,
             cat("the ", kind, " ", quote(name),
                 " is already defined in this kernel"))
        .note(first->second, "the first definition is here");
}

void defineLabel(const Context &context, std::string_view name, Position at) {
  define(context, context.facts.labels, "label", name, at);
}

void defineFunction(const Context &context, std::string_view name,
                    Position at) {
  define(context, context.facts.functions, "function", name, at);
}

void noteJumps(const Checker &check) {
  for (const Operand &operand : check.inst.operands)
    if (operand.slot == &slot::target || operand.slot == &slot::targets)
      check.facts.jumps.push_back(
          {check.inst.name(), operand.label, operand.at});
}

void checkJumps(const Context &context) {
  Facts &facts = context.facts;
  for (const Facts::Jump &jump : facts.jumps) {
    Rule rule = jump.mnemonic == "switchjmp" ? Rule::VisaUndefinedCase
                                             : Rule::VisaUndefinedLabel;
    auto label = facts.labels.find(jump.label);
    auto function = facts.functions.find(jump.label);
    auto flag = [&](std::string_view why) -> Finding & {
      return context.report.add(rule, jump.at,
                                cat("the target of ", jump.mnemonic, ", ",
                                    quote(jump.label), ", ", why));
    };
    // The label that repeats a function's name is no label of its own.
    bool isCall = jump.mnemonic == "call";
    if (function != facts.functions.end()) {
      if (!isCall)
        flag("is a function, which only call can enter")
            .note(function->second, "it is defined here");
    } else if (label == facts.labels.end()) {
      flag("is not defined in this kernel");
    } else if (isCall) {
      flag("is a plain label, but must be a '.function'")
          .note(label->second, "it is defined here");
    }
  }
  facts.jumps.clear();
}

} // namespace tileproof::visa
