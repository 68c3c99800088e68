// Asks clang what it makes of a command, and remembers the answer, so that a
// run whose kernels are all in the cache starts no compiler.

#ifndef TILEPROOF_EXEC_KERNEL_CLANGINQUIRY_H
#define TILEPROOF_EXEC_KERNEL_CLANGINQUIRY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace tileproof {

/// What `clang -v` prints as it compiles an empty file with the command. A
/// command that fails is no error: that shows again when it is run. A wrapper
/// around clang may depend on anything, so it is asked every time.
llvm::Expected<std::string> askClang(llvm::ArrayRef<std::string> words);

/// The words of such an answer, without their quotes.
std::vector<std::string> wordsOfAnswer(llvm::StringRef answer);

/// The major version; nothing if the answer does not say.
std::optional<unsigned> versionOf(llvm::StringRef answer);

/// Where clang looks for headers; nothing if the answer does not say.
std::optional<std::vector<std::string>> searchPathOf(llvm::StringRef answer);

} // namespace tileproof

#endif
