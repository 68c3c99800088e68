// The rules of the ops, by group. Each function passes over an op of another
// group. The op that it is given is well formed, and the ops that define its
// operands are usable; any other op must be asked about first.

#ifndef TILEPROOF_DIALECT_VERIFY_RULES_H
#define TILEPROOF_DIALECT_VERIFY_RULES_H

#include "Dialect/Verify/Checker.h"
#include "Target/SwitchRules.h"

namespace tileproof::rules {

void checkTileOp(Checker &check, mlir::Operation *op);
void checkDmaOp(Checker &check, mlir::Operation *op);
void checkFifoOp(Checker &check, mlir::Operation *op);
void checkRouteOp(Checker &check, mlir::Operation *op);
void checkTraceOp(Checker &check, mlir::Operation *op);
void checkSequenceOp(Checker &check, mlir::Operation *op);
void checkRegisterOp(Checker &check, mlir::Operation *op);

void checkLink(Checker &check, aie::FifoLinkOp link);
void checkDescriptor(Checker &check, aie::DmaBdOp op);
void checkTransfer(Checker &check, aiex::MemcpyNdOp op);

/// Whether the traces of the device, taken together, can be set up.
void checkTraceSetUp(Checker &check);

/// Warns of an attribute whose name is nearly one that the op has.
void checkAttributeNames(Checker &check, mlir::Operation *op);

// Rules that several groups share.

/// The op that says which DMA runs the BD that holds `op`: a tile's
/// program, a task or a chain. Null if there is none.
mlir::Operation *dmaOwner(mlir::Operation *op);
/// The tile of that DMA, if the text gives it.
std::optional<aie::TileInfo> dmaTile(Checker &check, mlir::Operation *owner);
/// The tile of the shim channel that a sequence calls `name`.
std::optional<aie::TileInfo> channelTile(Checker &check,
                                         mlir::FlatSymbolRefAttr name);

/// The device whose symbols an instruction names: its own, or the one that an
/// enclosing `aiex.configure` loads. Null if that one is missing.
mlir::Operation *symbolScope(Checker &check, mlir::Operation *op);

/// Whether each block of a task or a chain can be reached.
void checkChained(Checker &check, mlir::Region &body);
/// Whether the blocks of a program, a task or a chain each make one BD.
void checkDescriptorBlocks(Checker &check, mlir::Operation *owner);
/// Whether a BD or its task has a packet header.
bool hasHeader(aie::DmaBdOp descriptor);
void checkChannelNumber(Checker &check, mlir::Operation *op,
                        const aie::TileInfo &tile, int64_t channel);
void checkRepeatCount(Checker &check, mlir::Operation *op, int64_t count);
void checkPacket(Checker &check, mlir::Operation *op, int64_t type, int64_t id);
/// Here the id may not be left open.
void checkPacket(Checker &check, mlir::Operation *op,
                 aie::PacketInfoAttr packet);
void checkBurst(Checker &check, mlir::Operation *op, TileKind kind,
                int64_t bytes);

/// Whether the device can store the elements of a buffer or an object.
void checkElementType(Checker &check, mlir::Operation *op,
                      mlir::MemRefType type);
void checkContents(Checker &check, mlir::Operation *op, mlir::MemRefType type,
                   mlir::ElementsAttr contents);

} // namespace tileproof::rules

#endif
