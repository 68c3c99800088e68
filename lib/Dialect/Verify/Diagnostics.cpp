#include "Dialect/Verify/Diagnostics.h"

#include "Dialect/IR/OpIds.h"
#include "Dialect/IR/Unknown.h"

#include "llvm/Support/Regex.h"

#include <map>

using namespace mlir;

namespace tileproof {

namespace {

struct Rewording {
  StringRef pattern;
  StringRef replacement;
};

} // namespace

/// MLIR words its messages for those who write compilers.
constexpr auto rewordings = std::to_array<Rewording>({
    {"(\\. If this is intended| ; for more info on).*", ""},
    {"^custom op '[^']*' (tileproof does not model)", "\\1"},
    {"^(custom op '([^']*)' )('[^']*' op )?", "\\2: "},
    {"^([^ ]*): is unknown( \\(tried .*)?$", "there is no op '\\1'"},
    {"^Dialect `([^']*)' not found for custom op '([^']*)'.*",
     "there is no op '\\2': a design cannot use the dialect '\\1'"},
    {"^reference to an undefined block", "no block has this label"},
    {"^'([^']*)' op (attribute|operand|result|region) ", "\\1: \\2 "},
    {"^'([^']*)' op ", "\\1 "},
    {" failed to satisfy constraint:", " must be"},
    {"string or keyword containing one of the following enum values for "
     "attribute '[^']*' \\[(.*)]",
     "one of \\1"},
    {"^expected operation name in quotes",
     "expected an op; a brace may be missing, or be one too many"},
    {"^use of undeclared SSA value name", "this value is not defined here"},
    {"^redefinition of (SSA value|block) '(.*)'", "\\2 is defined twice"},
    {"^incompatible payload operation name expected ([^ ]*) vs ([^ ]*).*",
     "the script's handle is for \\1, and this is \\2"},
    {"^operation being parsed with an unregistered dialect",
     "this op belongs to no dialect that a design can use"},
});

std::string messageOf(const Diagnostic &diagnostic) {
  // A message may quote an attribute of any size.
  constexpr size_t longest = 600;
  std::string text = StringRef(diagnostic.str()).rtrim().str();
  if (text.size() > longest)
    text = text.substr(0, longest) + "...";
  static const auto patterns =
      llvm::map_to_vector(rewordings, [](const Rewording &each) {
        return llvm::Regex(each.pattern);
      });
  for (auto [pattern, each] : llvm::zip_equal(patterns, rewordings))
    text = pattern.sub(each.replacement, text);
  return text;
}

DiagnosticsToReport::DiagnosticsToReport(MLIRContext *context,
                                         FindingList &report, Rule errors,
                                         std::optional<Rule> warnings)
    : handler(context, [this, &report, errors, warnings](Diagnostic &each) {
        bool isError = each.getSeverity() == DiagnosticSeverity::Error;
        OpId at = idOf(each.getLocation());
        failed |= isError;
        if (isError ? !taken.insert(at.key()).second : !warnings)
          return;
        Rule rule = isError ? errors : *warnings;
        Finding &finding =
            report.add(aie::isNotModelled(each) ? Rule::NotModelled : rule, at,
                       messageOf(each));
        for (Diagnostic &note : each.getNotes())
          finding.note(idOf(note.getLocation()), messageOf(note));
      }) {
  for (const Finding &earlier : report.findings())
    if (earlier.severity == Severity::Error)
      taken.insert(earlier.at.key());
}

Diagnostic toDiagnostic(const Finding &finding,
                        function_ref<Location(OpId)> locate) {
  DiagnosticSeverity severity = DiagnosticSeverity::Error;
  if (finding.severity != Severity::Error)
    severity = finding.severity == Severity::Warning
                   ? DiagnosticSeverity::Warning
                   : DiagnosticSeverity::Remark;
  Diagnostic diagnostic(locate(finding.at), severity);
  diagnostic << Twine(finding.message);
  for (const Note &note : finding.notes)
    diagnostic.attachNote(locate(note.at)) << Twine(note.message);
  return diagnostic;
}

void emitFindings(const FindingList &report, Operation *root) {
  if (report.findings().empty())
    return;
  std::map<OpId, Location> locations;
  auto add = [&](Location each) { locations.emplace(idOf(each), each); };
  root->walk([&](Operation *op) { add(op->getLoc()); });
  // A finding may be about an op that is gone, or about a block's argument.
  auto whole = root->getLoc()->findInstanceOf<FileLineColLoc>();
  auto locate = [&](OpId at) -> Location {
    if (auto found = locations.find(at); found != locations.end())
      return found->second;
    return whole ? FileLineColLoc::get(whole.getFilename(), at.start().line,
                                       at.start().column)
                 : root->getLoc();
  };
  for (const Finding &finding : report.findings())
    root->getContext()->getDiagEngine().emit(toDiagnostic(finding, locate));
}

} // namespace tileproof
