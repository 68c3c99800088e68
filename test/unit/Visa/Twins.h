// Tests a rule with twins: two texts that differ only where `good|bad` stands.
// The good one must get no finding at all, and the bad one only those of the
// rule.

#ifndef TILEPROOF_TEST_UNIT_VISA_TWINS_H
#define TILEPROOF_TEST_UNIT_VISA_TWINS_H

#include "tileproof/VisaVerifier.h"

#include <initializer_list>

namespace tileproof::visa {

struct Twins {
  /// A name, or a choice of two. "CRI 64" is CRI in 64-bit mode.
  const char *platform;
  /// The finding, or a note of it, must be on the line of the last choice.
  const char *text;
  /// Without "visa-".
  const char *rule;
  /// A part of the message.
  const char *says = "";
};

/// The start of a kernel. It declares 256 elements of each type under the
/// type's name in upper case, the predicates P (32 lanes) and P16, the address
/// variable A0, the sampler S0 and the surface T6.
std::string prelude();

/// Each text is the rest of a kernel, after the prelude. The rule is an error.
void expectErrors(std::initializer_list<Twins> cases);
/// The rule is a warning.
void expectWarnings(std::initializer_list<Twins> cases);
/// Each text is a whole file.
void expectFileErrors(std::initializer_list<Twins> cases);

/// The diagnostics of a whole file.
std::vector<Diagnostic> diagnose(std::string_view platform,
                                 std::string_view text);
/// Each text, after the prelude, gets no finding.
void expectClean(std::string_view platform,
                 std::initializer_list<const char *> texts);
/// "line rule" for each diagnostic, one a line.
std::string summarise(const std::vector<Diagnostic> &diagnostics);

} // namespace tileproof::visa

#endif
