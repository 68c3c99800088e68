// Runs clang on one kernel source.

#ifndef TILEPROOF_KERNEL_CLANG_H
#define TILEPROOF_KERNEL_CLANG_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace tileproof {

struct ClangOutput {
  std::string bitcode;
  /// The warnings, as clang printed them.
  std::string diagnostics;
  /// The source and every header that it included.
  std::vector<std::string> inputs;
};

class ClangCommand {
public:
  /// Finds the compiler and the language, and starts nothing.
  static llvm::Expected<ClangCommand> create(const std::string &source,
                                             llvm::ArrayRef<std::string> flags);

  /// All that the output depends on, but for the host and the inputs' contents.
  std::vector<std::string> identity() const;
  /// The user's folders in which clang looks for headers.
  std::vector<std::string> includeFolders() const;

  llvm::Expected<ClangOutput> run() const;

private:
  std::string source;
  /// The program comes first.
  std::vector<std::string> words;
};

/// "cannot compile 'SOURCE': WHY".
llvm::Error cannotCompile(const std::string &source, const std::string &why);

} // namespace tileproof

#endif
