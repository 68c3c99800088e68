// Runs clang on one kernel source.

#ifndef TILEPROOF_EXEC_KERNEL_CLANG_H
#define TILEPROOF_EXEC_KERNEL_CLANG_H

#include "Exec/Kernel/KernelOptions.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tileproof {

struct ClangOutput {
  /// Bitcode, or a precompiled header.
  std::string code;
  /// The warnings, as clang printed them.
  std::string diagnostics;
  /// The source and every header that it included.
  std::vector<std::string> inputs;
};

/// What the compiler makes of a command, once it has read its environment, its
/// configuration and the files of flags.
struct ClangSetup {
  /// All that the output depends on, but for the files that it looks for.
  std::vector<std::string> identity;
  /// The compiler, and the files that its flags name.
  std::vector<std::string> files;
  /// Where it looks for headers. Nothing if the output may differ although
  /// those stay the same.
  std::optional<std::vector<std::string>> folders;
  /// The major one; nothing if the compiler does not say.
  std::optional<unsigned> version;

  /// What a cache must watch for an output; nothing if it cannot be kept.
  std::optional<std::vector<std::string>>
  pathsBehind(const ClangOutput &output) const;
};

class ClangCommand {
public:
  /// Finds the compiler and the language, and starts nothing.
  static llvm::Expected<ClangCommand> create(const std::string &source,
                                             const KernelOptions &options);

  bool isC() const;
  /// The same, with these flags before the user's.
  ClangCommand with(llvm::ArrayRef<std::string> more) const;
  /// The same, as if the files at these paths had these texts. The flags in
  /// `guards` follow the user's.
  ClangCommand reading(std::map<std::string, std::string> texts,
                       std::vector<std::string> guards) const;
  /// Precompiles a header for this command and for all that differ from it only
  /// in their macros, folders and warnings.
  ClangCommand precompiling(const std::string &header) const;

  /// Starts the compiler, unless its answer is in the cache.
  llvm::Expected<ClangSetup> inquire() const;

  /// `precompiled` is what a command from `precompiling` made. An error gives
  /// the cause alone.
  llvm::Expected<ClangOutput> run(llvm::StringRef precompiled = "") const;

private:
  /// All but the source.
  std::vector<std::string> words() const;

  std::string program;
  std::vector<std::string> ownFlags;
  std::vector<std::string> userFlags;
  std::string source;
  std::map<std::string, std::string> replacements;
  std::vector<std::string> guards;
  bool precompiles = false;
};

} // namespace tileproof

#endif
