// Scratchpad parameters: scalars that the host sets for each dispatch.

#ifndef TILEPROOF_ELABORATE_SEQUENCE_PARAMETERS_H
#define TILEPROOF_ELABORATE_SEQUENCE_PARAMETERS_H

#include "Dialect/IR/RegisterOps.h"
#include "Elaborate/Dma/Layout.h"

namespace tileproof {

/// The value that a text stands for; null if it is none of the type.
mlir::TypedAttr parseParameter(aiex::ParameterOp parameter,
                               llvm::StringRef text);

/// By its name, or else by its place in the host's table. May be null.
aiex::ParameterOp findParameter(Elaboration &work, mlir::FlatSymbolRefAttr name,
                                std::optional<uint8_t> place = {});

/// The bits of its value, if the user gave one. Otherwise, `neededBy` is marked
/// unsupported, unless that is null.
std::optional<int64_t> valueOf(Elaboration &work, aiex::ParameterOp parameter,
                               mlir::Operation *neededBy = nullptr);

/// The word that the host puts at a place of its table, if that is known.
std::optional<uint32_t> scratchpadWord(Elaboration &work, uint8_t place);

/// Adds what the parameters of a transfer add to its layout.
template <typename Op>
void applyParameters(Elaboration &work, Op op, Layout &layout) {
  if (op.getOffsetParameter() || op.getOffsetStateTableIdx()) {
    std::optional<int64_t> offset =
        valueOf(work, findParameter(work, op.getOffsetParameterAttr(),
                                    op.getOffsetStateTableIdx()));
    layout.offsetOpen = !offset;
    if (llvm::AddOverflow(layout.offset, offset.value_or(0), layout.offset))
      layout.offset = INT64_MAX;
  }
  if (!op.getLengthParameter())
    return;
  int64_t more =
      valueOf(work, findParameter(work, op.getLengthParameterAttr()), op)
          .value_or(0);
  if (llvm::MulOverflow<int64_t>(more, op.getLengthUnit().value_or(1), more) ||
      llvm::AddOverflow(layout.length, more, layout.length))
    layout.length = INT64_MAX;
}

/// Whether the host shifts its value left by two bits, as it does for a core.
bool isForCores(aiex::ParameterOp parameter);

/// What brings `ElaborationOptions::scratchpad` to the cores that read it.
std::vector<WriteMemory> parameterWrites(Elaboration &work);

/// The locks that cores wait on for the host's values.
std::vector<LockId> parameterLocks(const Elaboration &work);

} // namespace tileproof

#endif
