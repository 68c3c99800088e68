// Reads `insts.bin`, the compiled form of a runtime sequence.

#ifndef TILEPROOF_SIM_INSTRUCTIONSTREAM_H
#define TILEPROOF_SIM_INSTRUCTIONSTREAM_H

#include "Sim/Instruction.h"

#include "llvm/Support/Error.h"

namespace tileproof {

/// The stream does not say what it loads: each load is the next of `loads`, or
/// else the design itself. An error starts with the byte offset.
llvm::Expected<std::vector<Instruction>>
readInstructionStream(std::string_view bytes, const TargetModel &device,
                      std::span<const Load> loads);

} // namespace tileproof

#endif
