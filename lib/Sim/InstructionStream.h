// Reads `insts.bin`, the compiled form of a runtime sequence.

#ifndef TILEPROOF_SIM_INSTRUCTIONSTREAM_H
#define TILEPROOF_SIM_INSTRUCTIONSTREAM_H

#include "Diagnostics/Finding.h"
#include "Sim/Instruction.h"

#include "llvm/Support/Error.h"

namespace tileproof {

struct InstructionStream {
  std::vector<Instruction> instructions;
  /// About the first instruction that the model has no place for.
  std::optional<Finding> unsupported;
};

/// The stream does not say what it loads: each load is the next of `loads`, or
/// else the design itself. `scratchpad` has the words of the host's table that
/// are known. An error starts with the byte offset.
llvm::Expected<InstructionStream>
readInstructionStream(std::string_view bytes, const TargetModel &device,
                      std::span<const Load> loads,
                      std::span<const std::optional<uint32_t>> scratchpad = {});

/// What the firmware does to a word of the scratchpad, by its number there.
enum class ScratchpadStep : uint8_t { Multiply, Add, Subtract };

/// Adds what a step makes of a word, which may be unknown, to an address.
PatchAddress updateFromScratchpad(TileAddress low, std::optional<uint32_t> word,
                                  ScratchpadStep step, uint32_t argument);

} // namespace tileproof

#endif
