#ifndef TILEPROOF_TARGET_NEWESTCOMPILER_H
#define TILEPROOF_TARGET_NEWESTCOMPILER_H

#include "Target/Compiler.h"

namespace tileproof {

/// The last month of mlir-aie whose rules are known. A later one is taken to
/// have the same.
constexpr CompilerVersion newestCompiler = {2026, 9};

} // namespace tileproof

#endif
