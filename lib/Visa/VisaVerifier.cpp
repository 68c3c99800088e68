// The installed interface, over a VisaContext.

#include "tileproof/VisaVerifier.h"

#include "Diagnostics/Render/TextReport.h"
#include "Visa/VisaContext.h"

#include <algorithm>
#include <deque>
#include <ostream>

namespace tileproof::visa {

namespace {

/// A text and the instructions verified after it, as the lines of one file.
struct Unit {
  std::string name;
  /// Each ends its last line. The context keeps views of them.
  std::deque<std::string> pieces = {};
  uint32_t lines = 0;
  FindingList report = {};

  std::string_view append(std::string_view text) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    std::string &piece = pieces.emplace_back(text.substr(
        text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
    if (!piece.ends_with('\n'))
      piece += '\n';
    lines += std::ranges::count(piece, '\n');
    return piece;
  }
};

Diagnostic toDiagnostic(const Finding &finding, const std::string &file) {
  constexpr std::array severities = {Diagnostic::Severity::Error,
                                     Diagnostic::Severity::Warning,
                                     Diagnostic::Severity::Remark};
  Diagnostic diagnostic = {std::string(nameOf(finding.rule)),
                           severities[static_cast<size_t>(finding.severity)],
                           finding.message,
                           file,
                           finding.at.start().line,
                           finding.at.start().column,
                           {}};
  for (const Note &note : finding.notes)
    diagnostic.notes.push_back(
        {note.message, note.at.start().line, note.at.start().column});
  return diagnostic;
}

} // namespace

struct Verifier::State {
  std::string platform;
  std::string buildOptions;
  std::deque<Unit> units = {};
  /// What the context has found and `collect` has not yet taken.
  FindingList fresh = {};
  /// For the last unit; null if it could not be checked.
  std::unique_ptr<VisaContext> context = {};
  std::vector<Diagnostic> diagnostics = {};
  size_t errors = 0;
  size_t lastError = 0;

  /// Starts a context for a text of the last unit, or says why it cannot.
  bool begin(std::string_view text) {
    auto choice =
        chooseTarget(text, {platform, "the verifier a platform", buildOptions});
    context.reset();
    if (Target *target = std::get_if<Target>(&choice))
      context = std::make_unique<VisaContext>(std::move(*target), fresh);
    else
      record({Rule::VisaUncheckable,
              {},
              std::get<std::string>(std::move(choice))});
    return context != nullptr;
  }

  void record(Finding finding) {
    if (finding.severity == Severity::Error) {
      ++errors;
      lastError = diagnostics.size();
    }
    diagnostics.push_back(toDiagnostic(finding, units.back().name));
    units.back().report.add(std::move(finding));
  }

  /// Takes the context's findings. Returns whether none is an error.
  bool collect() {
    FindingList found = std::exchange(fresh, {});
    found.sort();
    for (const Finding &finding : found.findings())
      record(finding);
    return found.verdict() != Verdict::Faulty;
  }

  std::string reportText() const {
    std::string report;
    llvm::raw_string_ostream out(report);
    for (const Unit &unit : units) {
      std::string text;
      for (const std::string &piece : unit.pieces)
        text += piece;
      printText(out,
                SourceText(unit.name, llvm::MemoryBuffer::getMemBuffer(text)),
                unit.report);
    }
    return report;
  }
};

Verifier::Verifier(std::string platform, std::string buildOptions)
    : state(std::make_unique<State>(
          State{std::move(platform), std::move(buildOptions)})) {}
Verifier::Verifier(Verifier &&) noexcept = default;
Verifier &Verifier::operator=(Verifier &&) noexcept = default;
Verifier::~Verifier() = default;

bool Verifier::run(std::string_view text, std::string_view name) {
  // A text with nothing to report need not be kept past its context.
  state->context.reset();
  if (!state->units.empty() && state->units.back().report.findings().empty())
    state->units.pop_back();
  text = state->units.emplace_back(Unit{std::string(name)}).append(text);
  if (!state->begin(text))
    return false;
  state->context->parser.parseFile(text);
  return state->collect();
}

bool Verifier::verifyInstruction(std::string_view instruction) {
  if (state->units.empty())
    state->units.push_back({"<instructions>"});
  if (!state->context && !state->begin(""))
    return false;
  Unit &unit = state->units.back();
  uint32_t line = unit.lines + 1;
  state->context->parser.parseInstruction(unit.append(instruction), line);
  return state->collect();
}

bool Verifier::hasErrors() const { return state->errors > 0; }

size_t Verifier::errorCount() const { return state->errors; }

std::optional<Diagnostic> Verifier::lastError() const {
  return hasErrors() ? std::optional(state->diagnostics[state->lastError])
                     : std::nullopt;
}

const std::vector<Diagnostic> &Verifier::diagnostics() const {
  return state->diagnostics;
}

void Verifier::writeReport(std::ostream &out) const {
  out << state->reportText();
}

bool Verifier::writeReport(const std::string &path) const {
  return !llvm::errorToBool(
      llvm::writeToOutput(path, [&](llvm::raw_ostream &out) {
        out << state->reportText();
        return llvm::Error::success();
      }));
}

} // namespace tileproof::visa
