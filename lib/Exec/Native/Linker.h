// Loads object code with ORC, so that each core has its own globals.

#ifndef TILEPROOF_EXEC_NATIVE_LINKER_H
#define TILEPROOF_EXEC_NATIVE_LINKER_H

#include "Exec/Kernel/KernelCompiler.h"

#include <span>

namespace llvm::orc {
class LLJIT;
class JITDylib;
} // namespace llvm::orc

namespace tileproof {

/// UBSan would read the bytes before the function, which may not be mapped.
template <typename Function, typename... Arguments>
[[clang::no_sanitize("function")]] void callCompiled(Function *function,
                                                     Arguments... arguments) {
  function(arguments...);
}

struct LinkedCore {
  void (*entry)(void *core) = nullptr;
  /// Construct this copy of the kernels' globals.
  std::vector<void (*)()> initializers;
  /// In the same order.
  std::vector<const Kernel *> kernels;

  /// Memory that holds globals and statics.
  struct Variables {
    std::span<std::byte> place;
    /// Empty for zeros.
    std::vector<std::byte> initial = {};
  };
  std::vector<Variables> variables;

  /// Gives them their initial values, as loading a core's ELF file does.
  void resetVariables();
  /// "FILE:LINE" of the first of these addresses that is in a kernel's own
  /// code; else empty.
  std::string firstLineAmong(llvm::ArrayRef<uintptr_t> addresses) const;
};

/// The code lives as long as this does.
class Linker {
public:
  using Symbols = std::vector<std::pair<const char *, void *>>;

  /// `symbols` come before those of the C library.
  static llvm::Expected<std::unique_ptr<Linker>> create(const Symbols &symbols);
  ~Linker();

  /// Tells a debugger, if there is one, of all that is linked from now on.
  llvm::Error showToDebugger();

  /// `own` are for this core alone.
  llvm::Expected<LinkedCore> link(const llvm::MemoryBuffer &core,
                                  llvm::ArrayRef<const Kernel *> kernels,
                                  const Symbols &own);

private:
  Linker() = default;

  llvm::Error define(llvm::orc::JITDylib &library, const Symbols &symbols);

  std::unique_ptr<llvm::orc::LLJIT> jit;
  llvm::orc::JITDylib *shared = nullptr;
  unsigned cores = 0;
  /// Those of the core that is being linked.
  std::vector<LinkedCore::Variables> variables;
  /// ORC reports the cause of a failure apart from the failure.
  std::string cause;
};

} // namespace tileproof

#endif
