// What a design takes of its device, worked out on a copy so that the design
// itself stays as it is.

#ifndef TILEPROOF_ELABORATE_RESOURCEUSAGE_H
#define TILEPROOF_ELABORATE_RESOURCEUSAGE_H

#include "Elaborate/Design.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/OwningOpRef.h"

namespace tileproof {

/// The ids in `design` and in `report` are those of the copy. Each stands for
/// one op of the original, which `opAt` gives.
class ResourceUsage {
public:
  /// The device needs to have passed only its ops' own rules.
  explicit ResourceUsage(aie::DeviceOp device, bool withCores = false);

  /// The device itself if the id stands for no op.
  mlir::Operation *opAt(OpId at) const;
  /// The finding as a diagnostic about the original.
  mlir::Diagnostic diagnosticOf(const Finding &finding) const;

  /// The first thing that leaves the tiles' use unknown, if anything does.
  const Finding *doubt() const;
  /// These take a value of the original.
  std::optional<Coord> placeOf(mlir::Value tile) const;
  const Buffer &bufferOf(mlir::Value buffer) const;

  /// Buffers and the stack, without the gaps between them.
  uint64_t bytesUsed(Coord tile) const;
  uint32_t locksUsed(Coord tile) const;
  /// By the configuration; a sequence borrows others while it runs.
  uint32_t descriptorsUsed(Coord tile) const;
  uint32_t channelsUsed(Coord tile, Direction direction) const;
  /// The pools that an objectFIFO's objects pass through.
  llvm::SmallVector<const Pool *> poolsOf(mlir::Operation *fifo) const;

  FindingList report;
  /// Nothing if `report` has an error, or the chip is not modelled.
  std::optional<Design> design;

private:
  aie::DeviceOp device;
  mlir::IRMapping copies;
  mlir::OwningOpRef<mlir::ModuleOp> copy;
  std::vector<mlir::Operation *> originals;
  llvm::DenseMap<mlir::Value, Coord> places;
};

} // namespace tileproof

#endif
