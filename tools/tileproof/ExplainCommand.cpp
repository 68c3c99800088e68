#include "ExplainCommand.h"

#include "Diagnostics/RulePages.h"
#include "Diagnostics/RulePolicy.h"

#include "llvm/Support/FormatVariadic.h"

namespace tileproof {

ExitStatus ExplainCommand::run() const {
  if (reference) {
    if (name != "visa")
      printRuleReference(llvm::outs(), RuleSubject::Array);
    if (name != "array")
      printRuleReference(llvm::outs(), RuleSubject::Visa);
    return ExitStatus::Ok;
  }
  // Findings show the name in brackets, which get copied with it.
  llvm::StringRef bare = llvm::StringRef(name).trim("[]");
  llvm::Expected<std::vector<Rule>> rules = rulesNamed(bare);
  if (!rules)
    return complain(rules.takeError());
  auto rule = llvm::find_if(
      *rules, [&](Rule each) { return bare.equals_insensitive(nameOf(each)); });
  if (rule != rules->end()) {
    llvm::outs() << (example == Example::None
                         ? explain(*rule)
                         : exampleOf(*rule, example == Example::Fixed));
    return ExitStatus::Ok;
  }
  if (example != Example::None)
    return complain("--example needs the name of one rule");
  for (Rule each : *rules)
    llvm::outs() << llvm::formatv("{0,-27} {1,-13} {2,-7} {3}\n", nameOf(each),
                                  nameOf(classOf(each)),
                                  nameOf(usualSeverity(each)), summaryOf(each));
  return ExitStatus::Ok;
}

} // namespace tileproof
