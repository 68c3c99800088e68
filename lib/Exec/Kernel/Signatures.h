// Describes the functions that a kernel exports, for their callers.

#ifndef TILEPROOF_EXEC_KERNEL_SIGNATURES_H
#define TILEPROOF_EXEC_KERNEL_SIGNATURES_H

#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace tileproof {

/// Types are as LLVM prints them: "void", "ptr", "i8", "float", "bfloat",
/// "<4 x i32>". A `bool` is "i1". An integer that has 64 bits here, and perhaps
/// 32 on the chip, is "long". An object of more than a word is "struct".
struct KernelFunction {
  /// The symbol, which is mangled unless the function is `extern "C"`.
  std::string name;
  std::string result;
  /// Ends in "..." if the function is variadic.
  std::vector<std::string> parameters;
  /// For each of those, '1' if its value can have an effect, and else '0'.
  std::string usedParameters;
  /// Whether a result of fewer than 32 bits is unsigned.
  bool resultIsUnsigned = false;
  /// "FILE:LINE".
  std::string line;
  /// For each parameter, '1' if some code writes through it, '0' if none can,
  /// and else '?'.
  std::string writtenParameters = {};
  /// Whether it tells its core of each call, before it uses any memory.
  bool isMonitored = false;

  /// "void scale(ptr, ptr, i32)".
  std::string signature() const;
  bool operator==(const KernelFunction &) const = default;
};

/// The module is as clang made it. Without `hasTrueInt64`, its 64-bit integers
/// are described as "long".
std::vector<KernelFunction> exportedFunctions(const llvm::Module &module,
                                              bool hasTrueInt64);

} // namespace tileproof

#endif
