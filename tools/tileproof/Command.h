// What every command has in common.

#ifndef TILEPROOF_TOOL_COMMAND_H
#define TILEPROOF_TOOL_COMMAND_H

#include "Diagnostics/Finding.h"

#include "llvm/Support/Error.h"

namespace tileproof {

enum class ExitStatus : uint8_t {
  Ok = 0,
  Faulty = 1,
  Usage = 2,
  Undecided = 3
};

class Report;

ExitStatus statusOf(Verdict verdict);

/// On standard error, in colour if that is a terminal.
void printFindings(const Report &report);

/// The status of a command that has had both outcomes.
ExitStatus worse(ExitStatus a, ExitStatus b);

/// Prints an error that belongs to no line of a file, and gives `Usage`.
ExitStatus complain(const llvm::Twine &message);
ExitStatus complain(llvm::Error error);

} // namespace tileproof

#endif
