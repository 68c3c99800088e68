#include "Findings/SarifReport.h"

#include "Findings/JsonReport.h"
#include "Findings/RulePages.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace tileproof {
namespace {

using llvm::json::Array;
using llvm::json::Object;

llvm::StringRef levelOf(Severity severity) {
  return severity == Severity::Remark ? "note" : nameOf(severity);
}

Object content(llvm::StringRef text) {
  return Object{{"text", validUtf8(text)}};
}

/// A single brace would start or end a placeholder.
Object message(llvm::StringRef text) {
  std::string escaped;
  for (char byte : text)
    escaped.append(byte == '{' || byte == '}' ? 2 : 1, byte);
  return content(escaped);
}

/// A relative path stays relative, as services match it with the repository.
Object artifactLocation(const SourceText &source) {
  llvm::StringRef path = source.name();
  std::string uri = path.starts_with("/") ? "file://" : "";
  for (char byte : path)
    if (llvm::isAlnum(byte) || llvm::StringRef("/-._~").contains(byte))
      uri += byte;
    else
      uri += "%" + llvm::toHex(llvm::StringRef(&byte, 1));
  return Object{{"uri", uri}};
}

/// SARIF counts characters, not bytes.
int64_t columnOf(const SourceText &source, Position at) {
  llvm::StringRef before =
      source.line(at.line).take_front(std::max(at.column, 1U) - 1);
  return 1 + llvm::count_if(before, [](unsigned char byte) {
           return (byte & 0xC0) != 0x80;
         });
}

Object regionFrom(const SourceText &source, Position at) {
  // Services show no result without a line, so the whole file is its start.
  return Object{{"startLine", std::max(at.line, 1U)},
                {"startColumn", columnOf(source, at)}};
}

Object location(const SourceText &source, Position at) {
  return Object{{"physicalLocation",
                 Object{{"artifactLocation", artifactLocation(source)},
                        {"region", regionFrom(source, at)}}}};
}

Object describeFix(const SourceText &source, const Fix &fix) {
  Array replacements;
  for (const Edit &edit : fix.edits) {
    Object region = regionFrom(source, edit.begin);
    region["endLine"] = edit.end.line;
    region["endColumn"] = columnOf(source, edit.end);
    replacements.push_back(Object{{"deletedRegion", std::move(region)},
                                  {"insertedContent", content(edit.text)}});
  }
  Object change{{"artifactLocation", artifactLocation(source)},
                {"replacements", std::move(replacements)}};
  return Object{{"description", message(fix.message)},
                {"artifactChanges", Array{std::move(change)}}};
}

Object describeRule(Rule rule) {
  Object described{
      {"id", std::string(nameOf(rule))},
      {"defaultConfiguration", Object{{"level", levelOf(usualSeverity(rule))}}},
      {"properties",
       Object{{"tags", Array{std::string(nameOf(classOf(rule)))}}}}};
  if (llvm::StringRef page = pageOf(rule); !page.empty()) {
    described["shortDescription"] = message(summaryOf(rule));
    described["help"] = Object{{"text", explain(rule)}, {"markdown", page}};
  }
  return described;
}

} // namespace

Object SarifLog::describe(const SourceText &source, const Finding &finding) {
  if (!llvm::is_contained(rules, finding.rule))
    rules.push_back(finding.rule);
  Array related;
  for (const Note &note : finding.notes) {
    Object place = location(source, note.at ? note.at : finding.at);
    place["id"] = related.size();
    place["message"] = message(note.message);
    related.push_back(std::move(place));
  }
  Array fixes;
  for (const Fix &fix : finding.fixes)
    fixes.push_back(describeFix(source, fix));
  return Object{{"ruleId", std::string(nameOf(finding.rule))},
                {"ruleIndex", llvm::find(rules, finding.rule) - rules.begin()},
                {"level", levelOf(finding.severity)},
                {"message", message(finding.message)},
                {"locations", Array{location(source, finding.at)}},
                {"relatedLocations", std::move(related)},
                {"fixes", std::move(fixes)},
                {"suppressions", Array{}}};
}

void SarifLog::add(const SourceText &source, const Report &report) {
  llvm::json::Value artifact =
      Object{{"location", artifactLocation(source)},
             {"properties",
              Object{{"verdict", std::string(nameOf(report.verdict()))}}}};
  // The schema forbids repeats, and a file may be named twice.
  if (!llvm::is_contained(artifacts, artifact))
    artifacts.push_back(std::move(artifact));
  for (const Finding &finding : report.findings())
    results.push_back(describe(source, finding));
  for (const Silenced &silenced : report.silenced()) {
    Object result = describe(source, silenced.finding);
    result["suppressions"] =
        Array{Object{{"kind", silenced.inSource ? "inSource" : "external"}}};
    results.push_back(std::move(result));
  }
}

void SarifLog::addFailure(llvm::StringRef text) {
  failures.push_back(Object{{"level", "error"}, {"message", message(text)}});
}

void SarifLog::print(llvm::raw_ostream &out, llvm::StringRef toolVersion) && {
  Array described;
  for (Rule rule : rules)
    described.push_back(describeRule(rule));
  Object driver{{"name", "tileproof"},
                {"version", toolVersion},
                {"rules", std::move(described)}};
  Object invocation{{"executionSuccessful", failures.empty()}};
  invocation["toolExecutionNotifications"] = std::move(failures);
  Object run{{"tool", Object{{"driver", std::move(driver)}}},
             {"invocations", Array{std::move(invocation)}},
             {"columnKind", "unicodeCodePoints"},
             {"artifacts", std::move(artifacts)},
             {"results", std::move(results)}};
  llvm::json::OStream(out, /*IndentSize=*/2)
      .value(
          Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                             "errata01/os/schemas/sarif-schema-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Array{std::move(run)}}});
  out << '\n';
}

} // namespace tileproof
