// Findings about several files, which one `SourceText` holds end to end.

#ifndef TILEPROOF_DIAGNOSTICS_RENDER_FILEMAP_H
#define TILEPROOF_DIAGNOSTICS_RENDER_FILEMAP_H

#include "Diagnostics/Finding.h"
#include "Diagnostics/SourceText.h"

#include "llvm/Support/raw_ostream.h"

namespace tileproof {

/// Which file each line of a text is from.
struct FileMap {
  struct File {
    std::string name;
    uint32_t linesBefore = 0;
  };
  struct Place {
    llvm::StringRef file;
    Position at;
  };

  static FileMap ofWhole(const SourceText &source) {
    return {{{source.name()}}};
  }

  /// What concerns the text as a whole is put down to its first file.
  Place locate(Position at) const {
    const File *file = &files.front();
    for (const File &each : files)
      if (each.linesBefore < at.line)
        file = &each;
    return {file->name, {at.line - file->linesBefore, at.column}};
  }

  /// At least one, in the order of the text.
  std::vector<File> files;
};

/// As in TextReport.h.
void printText(llvm::raw_ostream &out, const SourceText &source,
               const FileMap &files, const FindingList &report);

} // namespace tileproof

#endif
