// Reads a user's binary file, and words the refusal of one.

#ifndef TILEPROOF_FILES_INPUTFILE_H
#define TILEPROOF_FILES_INPUTFILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <string>

namespace tileproof {

/// Reads a file or a pipe; "-" is standard input. A large file is mapped, not
/// copied. Changes to the buffer never reach the file.
llvm::Expected<std::unique_ptr<llvm::WritableMemoryBuffer>>
readInput(const std::string &path);

/// "cannot read 'PATH': WHY".
llvm::Error cannotRead(const std::string &path, const std::string &why);

} // namespace tileproof

#endif
