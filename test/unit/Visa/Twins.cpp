#include "Visa/Twins.h"

#include <algorithm>
#include <gtest/gtest.h>

namespace tileproof::visa {

namespace {

std::string choose(std::string_view text, bool bad) {
  std::string chosen;
  for (size_t open = text.find('`'); open != std::string_view::npos;
       open = text.find('`')) {
    size_t bar = text.find('|', open);
    size_t close = text.find('`', bar);
    chosen += text.substr(0, open);
    chosen += bad ? text.substr(bar + 1, close - bar - 1)
                  : text.substr(open + 1, bar - open - 1);
    text.remove_prefix(close + 1);
  }
  return chosen += text;
}

void expectTwins(const Twins &twins, const std::string &before,
                 Diagnostic::Severity severity) {
  std::string text = before + twins.text;
  SCOPED_TRACE(std::string(twins.platform) + ": " + twins.text);
  for (const Diagnostic &found :
       diagnose(choose(twins.platform, false), choose(text, false)))
    ADD_FAILURE() << "the good twin got: " << found.message;

  std::vector<Diagnostic> found =
      diagnose(choose(twins.platform, true), choose(text, true));
  std::string upToChoice = choose(
      text.substr(0, std::min(text.rfind('`'), text.size() - 1) + 1), true);
  auto line = static_cast<unsigned>(1 + std::ranges::count(upToChoice, '\n'));
  bool placed = false;
  std::string messages;
  for (const Diagnostic &diagnostic : found) {
    EXPECT_EQ(diagnostic.rule, std::string("visa-") + twins.rule)
        << diagnostic.message;
    EXPECT_EQ(diagnostic.severity, severity);
    placed |=
        diagnostic.line == line ||
        std::ranges::count(diagnostic.notes, line, &Diagnostic::Note::line) > 0;
    messages += diagnostic.message + "\n";
  }
  EXPECT_TRUE(placed) << "nothing at line " << line << " in:\n"
                      << summarise(found);
  EXPECT_NE(messages.find(twins.says), std::string::npos) << messages;
}

} // namespace

std::string prelude() {
  std::string text = ".version 4.1\n.kernel \"twins\"\n";
  for (const char *type : {"UB", "B", "UW", "W", "UD", "D", "UQ", "Q", "HF",
                           "F", "DF", "BF", "BF8", "HF8", "TF32"})
    text += std::string(".decl ") + type + " v_type=G type=" + type +
            " num_elts=256 align=GRF\n";
  return text + ".decl P v_type=P num_elts=32\n"
                ".decl P16 v_type=P num_elts=16\n"
                ".decl A0 v_type=A num_elts=16\n"
                ".decl S0 v_type=S num_elts=1\n"
                ".decl T6 v_type=T num_elts=1\n";
}

void expectErrors(std::initializer_list<Twins> cases) {
  for (const Twins &twins : cases)
    expectTwins(twins, prelude(), Diagnostic::Severity::Error);
}

void expectWarnings(std::initializer_list<Twins> cases) {
  for (const Twins &twins : cases)
    expectTwins(twins, prelude(), Diagnostic::Severity::Warning);
}

void expectFileErrors(std::initializer_list<Twins> cases) {
  for (const Twins &twins : cases)
    expectTwins(twins, "", Diagnostic::Severity::Error);
}

std::vector<Diagnostic> diagnose(std::string_view platform,
                                 std::string_view text) {
  Verifier verifier(std::string(platform.substr(0, platform.find(' '))),
                    platform.ends_with(" 64") ? "-enableEfficient64b" : "");
  verifier.run(text);
  return verifier.diagnostics();
}

void expectClean(std::string_view platform,
                 std::initializer_list<const char *> texts) {
  for (const char *text : texts)
    for (const Diagnostic &found : diagnose(platform, prelude() + text))
      ADD_FAILURE() << text << "\ngot: " << found.message;
}

std::string summarise(const std::vector<Diagnostic> &diagnostics) {
  std::string summary;
  for (const Diagnostic &diagnostic : diagnostics)
    summary += std::to_string(diagnostic.line) + " " + diagnostic.rule + "\n";
  return summary;
}

} // namespace tileproof::visa
