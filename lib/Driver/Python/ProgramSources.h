// The Python files that built a design, as the package describes them.

#ifndef TILEPROOF_DRIVER_PYTHON_PROGRAMSOURCES_H
#define TILEPROOF_DRIVER_PYTHON_PROGRAMSOURCES_H

#include "Support/Position.h"

#include "llvm/Support/JSON.h"

namespace tileproof::python {

struct ProgramSources {
  struct File {
    std::string name;
    std::string text;
  };

  /// Where an argument of a call is written, or would be.
  struct Keyword {
    /// The call's place, as the ops' locations give it.
    std::string file;
    uint32_t line = 0;
    /// Zero if the line has no other call of this role.
    uint32_t column = 0;
    /// "fifo", "prod" or "cons" for a depth, and "wait" for a transfer.
    std::string role;
    Position begin;
    Position end;
    /// What must go before a value that is new, such as ", depth=".
    std::string prefix;
  };

  /// The main one is first.
  std::vector<File> files;
  std::vector<Keyword> keywords;
};

bool fromJSON(const llvm::json::Value &value, ProgramSources &sources,
              llvm::json::Path path);

} // namespace tileproof::python

#endif
