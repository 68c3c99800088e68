// Turns a block of the chip's code into steps, and what each waits for.

#ifndef TILEPROOF_EXEC_ESTIMATE_DEPENDENCES_H
#define TILEPROOF_EXEC_ESTIMATE_DEPENDENCES_H

#include "Exec/Estimate/ChipCode.h"
#include "Exec/Estimate/Schedule.h"

namespace llvm {
class BasicBlock;
class LoopInfo;
class ScalarEvolution;
} // namespace llvm

namespace tileproof::estimate {

/// What is known of the function that a block is in.
struct FunctionFacts {
  const ChipCode &code;
  const CoreModel &core;
  llvm::StringRef headers;
  llvm::LoopInfo &loops;
  llvm::ScalarEvolution &evolution;
};

BlockGraph graphOf(llvm::BasicBlock &block, const FunctionFacts &facts);

} // namespace tileproof::estimate

#endif
