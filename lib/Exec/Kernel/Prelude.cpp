#include "Exec/Kernel/Prelude.h"

#include "Exec/Kernel/KernelCache.h"
#include "Support/Files/Installation.h"
#include "Support/Wording.h"

#include "llvm/Support/FileSystem.h"

#include <mutex>

namespace tileproof {
namespace {

llvm::Expected<std::string> precompile(const ClangCommand &command) {
  llvm::Expected<ClangSetup> setup = command.inquire();
  if (!setup)
    return setup.takeError();
  // Of the kernels that are compiled side by side, one makes it for all.
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  CacheEntry entry(digestOf(packStrings(setup->identity)));
  if (std::optional<std::string> kept = entry.load())
    return std::move(*kept);
  llvm::Expected<ClangOutput> made = command.run();
  if (!made)
    return made.takeError();
  // The kernel's own entry will fail alike, and say so.
  if (auto paths = setup->pathsBehind(*made))
    llvm::consumeError(entry.store(made->code, *paths));
  return std::move(made->code);
}

} // namespace

std::string installedKernelHeaders() {
  return installedPath("share/tileproof/kernel");
}

llvm::Expected<ClangOutput> runWithPrelude(const ClangCommand &plain,
                                           const std::string &headers) {
  llvm::Expected<ClangOutput> output = plain.run();
  if (output)
    return output;
  std::string prelude = headers + "/tileproof/prelude.h";
  if (!llvm::sys::fs::exists(prelude))
    return llvm::createStringError(cat(toString(output.takeError()),
                                       "\nThe AIE API is missing from '",
                                       headers, "'; install tileproof again."));
  llvm::consumeError(output.takeError());

  // This folder comes before any of the user's that has AMD's own headers.
  ClangCommand command = plain.with({"-I", headers});
  if (command.isC())
    return command.with({"-include", prelude}).run();
  llvm::Expected<std::string> precompiled =
      precompile(command.precompiling(headers + "/tileproof/precompiled.h"));
  if (!precompiled)
    return precompiled.takeError();
  return command.run(*precompiled);
}

} // namespace tileproof
