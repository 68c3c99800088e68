// Joins the parser to the rules, for the target that a file is meant for.

#ifndef TILEPROOF_VISA_VISACONTEXT_H
#define TILEPROOF_VISA_VISACONTEXT_H

#include "Visa/Parse/Parser.h"
#include "Visa/Rules/RuleSet.h"

#include <variant>

namespace tileproof::visa {

struct VisaContext {
  VisaContext(Target chosen, FindingList &report)
      : target(std::move(chosen)), rules(target, report),
        parser(target, rules, report) {}

  Target target;
  RuleSet rules;
  Parser parser;
};

/// What the user asks for, over the file's own trailer. Empty fields leave the
/// choice to the trailer.
struct Request {
  std::string_view platform;
  /// How the user can name a platform, for messages.
  std::string_view means;
  std::string_view buildOptions = {};
};

/// Whether this is the compiler's binary form.
bool isBinary(std::string_view contents);

/// The target, or why the text cannot be checked.
std::variant<Target, std::string> chooseTarget(std::string_view text,
                                               const Request &request);

} // namespace tileproof::visa

#endif
