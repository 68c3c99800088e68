// Reads a user's file up to a limit, and words the refusal of one.

#ifndef TILEPROOF_SUPPORT_FILES_INPUTFILE_H
#define TILEPROOF_SUPPORT_FILES_INPUTFILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <string>

namespace tileproof {

constexpr uint64_t maxBinaryBytes = uint64_t{4} << 30;

/// Reads a file or a pipe; "-" is standard input. A large file is mapped, not
/// copied. Changes to the buffer never reach the file.
llvm::Expected<std::unique_ptr<llvm::WritableMemoryBuffer>>
readInput(const std::string &path, uint64_t maxBytes = maxBinaryBytes);

/// The same, and also from a terminal. A zero byte follows the contents.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readText(const std::string &path, uint64_t maxBytes);

/// "cannot read 'PATH': WHY".
llvm::Error cannotRead(const std::string &path, const std::string &why);

} // namespace tileproof

#endif
