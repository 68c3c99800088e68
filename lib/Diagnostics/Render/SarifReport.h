// Findings as SARIF 2.1.0, which code-scanning services and editors read.

#ifndef TILEPROOF_DIAGNOSTICS_RENDER_SARIFREPORT_H
#define TILEPROOF_DIAGNOSTICS_RENDER_SARIFREPORT_H

#include "Diagnostics/Render/FileMap.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

namespace tileproof {

/// One run over any number of files.
class SarifLog {
public:
  void add(const SourceText &source, const FindingList &report);
  void add(const SourceText &source, const FileMap &map,
           const FindingList &report);
  /// Says why a file could not be checked.
  void addFailure(llvm::StringRef text);

  void print(llvm::raw_ostream &out, llvm::StringRef toolVersion) &&;

private:
  size_t indexOf(Rule rule);

  /// As text, for a `json::Value` would take 40 KB each.
  std::vector<std::string> results;
  /// Kept apart, because GitHub opens an alert for a suppressed result too.
  std::vector<std::string> silenced;
  /// Those that the results name.
  std::vector<Rule> rules;
  llvm::StringSet<> files;
  llvm::json::Array artifacts;
  llvm::json::Array failures;
};

} // namespace tileproof

#endif
