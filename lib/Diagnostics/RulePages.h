// The manual of the rules. Pages/NAME.md is the page of one rule, in Markdown:
//
//   A sentence that sums the fault up. Then more about its cause.
//
//   ```diff
//    an example, in which
//   -this line is faulty
//   +and this one fixes it
//   ```
//
//   The fix, in words.
//
// In the example, a line `@@ kernel.cc` starts a further file, and `@@ command`
// what to run in place of `tileproof check example.mlir`. The tests run every
// example and its fix. `make rules` writes docs/rules.md from the pages.

#ifndef TILEPROOF_DIAGNOSTICS_RULEPAGES_H
#define TILEPROOF_DIAGNOSTICS_RULEPAGES_H

#include "Diagnostics/Finding.h"

#include "llvm/Support/raw_ostream.h"

namespace tileproof {

llvm::StringRef pageOf(Rule rule);

/// The text before the example, on one line.
std::string causeOf(Rule rule);

/// The first sentence of that.
std::string summaryOf(Rule rule);

/// The page as plain text.
std::string explain(Rule rule);

/// The first file of the example, with its fault or with the fix.
std::string exampleOf(Rule rule, bool fixed);

enum class RuleSubject : uint8_t { Array, Visa };

/// All its pages, as docs/rules.md or docs/visa-rules.md has them.
void printRuleReference(llvm::raw_ostream &out, RuleSubject subject);

} // namespace tileproof

#endif
