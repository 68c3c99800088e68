// The step that each instruction of the chip's code stands for.

#ifndef TILEPROOF_EXEC_ESTIMATE_INSTRUCTIONSTEPS_H
#define TILEPROOF_EXEC_ESTIMATE_INSTRUCTIONSTEPS_H

#include "Exec/Estimate/Dependences.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace tileproof::estimate {

/// A longer copy is a call of the C library, and is counted by its bytes.
constexpr uint64_t longestInlineCopy = 256;

/// Whether the line that it comes from is one of the API's.
bool isInApi(const llvm::Instruction &instruction, llvm::StringRef headers);

/// For a copy, that is its store.
Step stepOf(llvm::Instruction &instruction, const FunctionFacts &facts);
/// The load of a copy.
Step sourceStepOf(const llvm::Instruction &copy, const FunctionFacts &facts);

} // namespace tileproof::estimate

#endif
