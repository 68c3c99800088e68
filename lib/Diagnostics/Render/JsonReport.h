// Findings for programs. docs/commands.md describes the format.

#ifndef TILEPROOF_DIAGNOSTICS_RENDER_JSONREPORT_H
#define TILEPROOF_DIAGNOSTICS_RENDER_JSONREPORT_H

#include "Diagnostics/Finding.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

namespace tileproof {

struct FileReport {
  std::string file;
  FindingList report;
  /// Null unless the timing model was asked, and gave an answer.
  llvm::json::Value profile = nullptr;
  /// Null unless the command has more to tell than findings.
  llvm::json::Value results = nullptr;
};

/// Replaces the bytes that JSON cannot hold.
std::string validUtf8(llvm::StringRef text);

void printJson(llvm::raw_ostream &out, llvm::ArrayRef<FileReport> files);

} // namespace tileproof

#endif
