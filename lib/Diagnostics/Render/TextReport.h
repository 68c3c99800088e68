// Findings as a compiler prints them, with source lines and carets.

#ifndef TILEPROOF_DIAGNOSTICS_RENDER_TEXTREPORT_H
#define TILEPROOF_DIAGNOSTICS_RENDER_TEXTREPORT_H

#include "Diagnostics/Finding.h"
#include "Diagnostics/SourceText.h"

#include "llvm/Support/raw_ostream.h"

namespace tileproof {

struct FileMap;

/// Uses colours if `out` has them enabled.
void printText(llvm::raw_ostream &out, const SourceText &source,
               const FindingList &report);

/// Quotes each one's line, unless that is the last that has been `shown`.
void printNotes(llvm::raw_ostream &out, const SourceText &source,
                const FileMap &files, std::span<const Note> notes,
                OpId shown = {});

/// "ok", or "ok (2 findings silenced)".
std::string describeVerdict(const FindingList &report);

/// Replaces what a terminal would take as a command.
std::string printable(llvm::StringRef text);

} // namespace tileproof

#endif
