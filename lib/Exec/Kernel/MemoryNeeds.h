// Finds what a kernel must keep in its tile's memory. Peano's frames cannot be
// known, so every size is a lower bound.

#ifndef TILEPROOF_EXEC_KERNEL_MEMORYNEEDS_H
#define TILEPROOF_EXEC_KERNEL_MEMORYNEEDS_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace tileproof {

/// A function or a variable that a kernel defines.
struct MemoryNeed {
  /// A symbol that it mentions.
  struct Use {
    std::string name;
    /// For a call: the bytes of the local variables that live through it.
    std::optional<uint64_t> liveBytes = {};
  };

  std::string name;
  bool isExported = false;
  bool isVariable = false;
  /// A variable's size, or the most that a function's locals take at once.
  uint64_t bytes = 0;
  /// "FILE:LINE" of a variable's first use, or of a function's largest local.
  std::string line = {};
  std::vector<Use> uses = {};
};

/// Counts the author's own variables that survive the optimisation of a copy of
/// the module, at the chip's sizes. Empty for a kernel that needs next to
/// nothing and uses no other.
std::vector<MemoryNeed> findMemoryNeeds(const llvm::Module &module,
                                        llvm::TargetMachine &machine,
                                        llvm::StringRef headers);

std::string packMemoryNeeds(const std::vector<MemoryNeed> &needs);
std::vector<MemoryNeed> unpackMemoryNeeds(llvm::StringRef packed);

} // namespace tileproof

#endif
