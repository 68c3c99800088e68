#include "Diagnostics/Render/SarifReport.h"

#include "Diagnostics/Characters.h"
#include "Diagnostics/Render/JsonReport.h"
#include "Diagnostics/RulePages.h"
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

/// A single brace would start or end a placeholder, and a bracket a link.
Object message(llvm::StringRef text) {
  std::string escaped;
  for (char byte : text) {
    if (byte == '{' || byte == '}')
      escaped += byte;
    else if (byte == '[' || byte == ']' || byte == '\\')
      escaped += '\\';
    escaped += byte;
  }
  return content(escaped);
}

/// A relative path stays relative, as services match it with the repository.
Object artifactLocation(llvm::StringRef path) {
  std::string uri = path.starts_with("/") ? "file://" : "";
  for (char byte : path)
    if (llvm::isAlnum(byte) || llvm::StringRef("/-._~").contains(byte))
      uri += byte;
    else
      uri += "%" + llvm::toHex(llvm::StringRef(&byte, 1));
  return Object{{"uri", uri}};
}

/// Describes the findings of one file.
class Results {
public:
  Results(const SourceText &source, const FileMap &map)
      : source(source), map(map), characters(source.text()) {}

  Object describe(const Finding &finding, size_t ruleIndex) const;

private:
  int64_t columnOf(Position at) const;
  Object regionFrom(Position at) const;
  Object location(Position at) const;
  Object describeFix(const Fix &fix) const;

  const SourceText &source;
  const FileMap &map;
  Characters characters;
};

/// SARIF counts characters, not bytes.
int64_t Results::columnOf(Position at) const {
  llvm::StringRef before =
      source.line(at.line).take_front(std::max(at.column, 1U) - 1);
  return 1 + static_cast<int64_t>(characters.codePoints(before));
}

Object Results::regionFrom(Position at) const {
  // Services show no result without a line, so the whole file is its start.
  return Object{{"startLine", std::max(map.locate(at).at.line, 1U)},
                {"startColumn", columnOf(at)}};
}

Object Results::location(Position at) const {
  return Object{
      {"physicalLocation",
       Object{{"artifactLocation", artifactLocation(map.locate(at).file)},
              {"region", regionFrom(at)}}}};
}

Object Results::describeFix(const Fix &fix) const {
  std::map<llvm::StringRef, Array> replacements;
  for (const Edit &edit : fix.edits) {
    Object region = regionFrom(edit.begin);
    region["endLine"] = map.locate(edit.end).at.line;
    region["endColumn"] = columnOf(edit.end);
    replacements[map.locate(edit.begin).file].push_back(
        Object{{"deletedRegion", std::move(region)},
               {"insertedContent", content(edit.text)}});
  }
  Array changes;
  for (auto &[file, ofFile] : replacements)
    changes.push_back(Object{{"artifactLocation", artifactLocation(file)},
                             {"replacements", std::move(ofFile)}});
  return Object{{"description", message(fix.message)},
                {"artifactChanges", std::move(changes)}};
}

Object describeRule(Rule rule) {
  Object described{
      {"id", std::string(nameOf(rule))},
      {"defaultConfiguration", Object{{"level", levelOf(usualSeverity(rule))}}},
      {"properties",
       Object{{"tags", Array{std::string(nameOf(classOf(rule)))}}}}};
  if (llvm::StringRef page = pageOf(rule); !page.empty()) {
    described["shortDescription"] = message(summaryOf(rule));
    described["fullDescription"] = message(causeOf(rule));
    described["help"] = Object{{"text", explain(rule)}, {"markdown", page}};
  }
  return described;
}

Object Results::describe(const Finding &finding, size_t ruleIndex) const {
  Array related;
  for (const Note &note : finding.notes) {
    Object place = location((note.at ? note.at : finding.at).start());
    place["id"] = related.size();
    place["message"] = message(note.message);
    related.push_back(std::move(place));
  }
  Array fixes;
  for (const Fix &fix : finding.fixes)
    fixes.push_back(describeFix(fix));
  return Object{{"ruleId", std::string(nameOf(finding.rule))},
                {"ruleIndex", ruleIndex},
                {"level", levelOf(finding.severity)},
                {"message", message(finding.message)},
                {"locations", Array{location(finding.at.start())}},
                {"relatedLocations", std::move(related)},
                {"fixes", std::move(fixes)}};
}

} // namespace

size_t SarifLog::indexOf(Rule rule) {
  if (!llvm::is_contained(rules, rule))
    rules.push_back(rule);
  return llvm::find(rules, rule) - rules.begin();
}

void SarifLog::add(const SourceText &source, const FindingList &report) {
  add(source, FileMap::ofWhole(source), report);
}

void SarifLog::add(const SourceText &source, const FileMap &map,
                   const FindingList &report) {
  // The schema forbids repeats, and a file may be named twice.
  if (files.insert(source.name()).second)
    artifacts.push_back(
        Object{{"location", artifactLocation(source.name())},
               {"properties",
                Object{{"verdict", std::string(nameOf(report.verdict()))}}}});
  Results ofFile(source, map);
  auto describe = [&](const Finding &finding, Array suppressions) {
    Object result = ofFile.describe(finding, indexOf(finding.rule));
    result["suppressions"] = std::move(suppressions);
    std::string text;
    llvm::raw_string_ostream(text) << llvm::json::Value(std::move(result));
    return text;
  };
  for (const Finding &finding : report.findings())
    results.push_back(describe(finding, {}));
  for (const Silenced &each : report.silenced())
    silenced.push_back(describe(
        each.finding,
        Array{Object{{"kind", each.inSource ? "inSource" : "external"}}}));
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
  llvm::json::OStream json(out, /*IndentSize=*/2);
  auto printAll = [&](llvm::StringRef key, llvm::ArrayRef<std::string> all) {
    json.attributeArray(key, [&] {
      for (const std::string &result : all)
        json.rawValue(result);
    });
  };
  auto printRun = [&] {
    json.attribute("artifacts", std::move(artifacts));
    json.attribute("columnKind", "unicodeCodePoints");
    json.attribute("invocations", Array{std::move(invocation)});
    json.attributeObject("properties", [&] { printAll("silenced", silenced); });
    printAll("results", results);
    json.attribute("tool", Object{{"driver", std::move(driver)}});
  };
  json.object([&] {
    json.attribute("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                              "errata01/os/schemas/sarif-schema-2.1.0.json");
    json.attributeArray("runs", [&] { json.object(printRun); });
    json.attribute("version", "2.1.0");
  });
  out << '\n';
}

} // namespace tileproof
