#include "Diagnostics/RulePages.h"

#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace tileproof {
namespace {

struct Page {
  std::string_view rule;
  std::string_view text;
};

constexpr auto pages = std::to_array<Page>({
#include "Diagnostics/Pages.inc"
});

struct Parts {
  explicit Parts(Rule rule) {
    std::tie(cause, example) = pageOf(rule).split("```diff\n");
    std::tie(example, fix) = example.split("```\n");
  }

  llvm::StringRef cause;
  llvm::StringRef example;
  llvm::StringRef fix;
};

std::string describeKind(Rule rule) {
  return cat(nameOf(usualSeverity(rule)), " of class ", nameOf(classOf(rule)));
}

bool isAbout(Rule rule, RuleSubject subject) {
  return nameOf(rule).starts_with("visa-") == (subject == RuleSubject::Visa);
}

} // namespace

llvm::StringRef pageOf(Rule rule) {
  const auto *page = std::ranges::find(pages, nameOf(rule), &Page::rule);
  return page == pages.end() ? "" : page->text;
}

std::string causeOf(Rule rule) {
  std::string cause = Parts(rule).cause.rtrim().str();
  std::ranges::replace(cause, '\n', ' ');
  return cause;
}

std::string summaryOf(Rule rule) {
  std::string cause = causeOf(rule) + ' ';
  return cause.substr(0, cause.find(". ") + 1);
}

std::string explain(Rule rule) {
  Parts parts(rule);
  std::string text =
      cat(nameOf(rule), ": ", describeKind(rule), "\n\n", parts.cause,
          "Example, where - marks the fault and + the fix:\n",
          parts.example.contains("\n@@")
              ? "(A line with @@ starts another file, or the command to run.)\n"
              : "",
          "\n");
  for (llvm::StringRef line : llvm::split(parts.example.rtrim('\n'), '\n'))
    text += cat("  ", line, "\n");
  return cat(text, parts.fix);
}

std::string exampleOf(Rule rule, bool fixed) {
  std::string text;
  llvm::StringRef example = Parts(rule).example.split("\n@@").first.rtrim('\n');
  for (llvm::StringRef line : llvm::split(example, '\n'))
    if (!line.starts_with(fixed ? "-" : "+"))
      text += cat(line.substr(1), "\n");
  return text;
}

void printRuleReference(llvm::raw_ostream &out, RuleSubject subject) {
  out << "# Rules for " << (subject == RuleSubject::Visa ? "vISA" : "the array")
      << "\n\n<!-- `make rules` writes this file from lib/Diagnostics/Pages. "
         "-->\n\n"
         "`tileproof explain RULE` prints any of these pages. In an example, "
         "`-` marks the fault and `+` its fix.\n"
         "A line with `@@` starts another file, or the command to run in place "
         "of `tileproof check example.mlir`.\n"
         "The severity is the usual one; [findings.md](findings.md) says how "
         "to silence a rule or make it an error.\n"
         "\n| Rule | Class | Severity |\n| --- | --- | --- |\n";
  for (Rule rule : allRules())
    if (isAbout(rule, subject))
      out << cat("| [", nameOf(rule), "](#", nameOf(rule), ") | ",
                 nameOf(classOf(rule)), " | ", nameOf(usualSeverity(rule)),
                 " |\n");
  for (Rule rule : allRules())
    if (isAbout(rule, subject))
      out << "\n## " << nameOf(rule) << "\n\n*" << describeKind(rule) << "*\n\n"
          << pageOf(rule);
}

} // namespace tileproof
