// Texts that read alike in every version of mlir-aie, but have changed their
// meaning. Each is restated so that it keeps the old one in the newest form.

#include "Dialect/IR/Queries.h"
#include "Dialect/IR/TraceOps.h"
#include "Dialect/Spellings/Steps.h"

using namespace mlir;

namespace tileproof::aie {

/// A tile in column 4 shows that `npu1` has its old meaning, unless the design
/// has something that the chip or the compilers of that time lacked.
static void detectFiveColumns(DeviceOp device) {
  const Compilers &compilers = compilersOf(device);
  if (compilers.isNamed() && compilers.has(Feature::FourColumnNpu1)) {
    device.setFiveColumns(false);
    return;
  }
  if (device.getDevice() != DeviceName::Npu1 || device.getFiveColumns())
    return;
  TileOp witness;
  for (Operation &op : device.getBodyRegion().getOps()) {
    auto tile = dyn_cast<TileOp>(op);
    bool isPlaced = tile && tile.getColAttr() && tile.getRowAttr();
    bool usesFirstShimDma =
        isPlaced && tile.getCoord() == Coord{0, 0} &&
        llvm::any_of(op.getUsers(),
                     llvm::IsaPred<FifoOp, ShimDmaAllocationOp, ShimDmaOp>);
    if (!compilers.isNamed() &&
        (isa<LogicalTileOp, TraceOp>(op) || usesFirstShimDma))
      return;
    if (!witness && isPlaced && tile.getCol() == targetOf(device)->columns)
      witness = tile;
  }
  if (!witness)
    return;
  device.setFiveColumns(true);
  if (compilers.isNamed())
    return;
  witness.emitWarning(
      "npu1 has had no column 4 since June 2025, so this is read as an older "
      "design, for five columns of which the first has no shim DMA");
}

/// Whether a BD would stay within its buffer, with that offset in elements.
static bool staysInBuffer(DmaBdOp op, MemRefType type, int64_t offset) {
  uint64_t last = std::max(op.getStaticLen().value_or(1), 1) - 1;
  if (op.getStaticSizes() && op.getStaticStrides()) {
    last = 0;
    for (auto [size, stride] :
         llvm::zip(*op.getStaticSizes(), *op.getStaticStrides()))
      last = llvm::SaturatingMultiplyAdd<uint64_t>(size - 1, stride, last);
  }
  return std::cmp_less(last, type.getNumElements() - offset);
}

/// The name `ipu` outlived offsets in bytes by a month. Unless the version is
/// named, they are bytes if the BDs stay within their buffers only then.
static void restateByteOffsets(DeviceOp device) {
  SmallVector<std::pair<DmaBdOp, int32_t>> inElements;
  bool fitAsElements = true;
  bool fitAsBytes = true;
  device.walk([&](DmaBdOp op) {
    auto type = op->getNumOperands() == 1
                    ? dyn_cast<MemRefType>(op->getOperand(0).getType())
                    : nullptr;
    int32_t offset = op.getStaticOffset().value_or(0);
    if (!type || !type.hasStaticShape() || offset <= 0)
      return;
    auto unit = static_cast<int32_t>(std::max(elementBytes(type), 1U));
    fitAsElements &= staysInBuffer(op, type, offset);
    fitAsBytes &= offset % unit == 0 && staysInBuffer(op, type, offset / unit);
    inElements.emplace_back(op, offset / unit);
  });
  const Compilers &compilers = compilersOf(device);
  if (compilers.isNamed() ? !compilers.has(Feature::OffsetsInElements)
                          : fitAsBytes && !fitAsElements)
    for (auto [op, offset] : inElements)
      op.setStaticOffset(offset);
}

static void dropOverriddenBanks(DeviceOp device) {
  for (BufferOp buffer : device.getOps<BufferOp>()) {
    std::optional<TileInfo> tile = buffer->getNumOperands() == 1
                                       ? tileInfo(buffer->getOperand(0))
                                       : std::nullopt;
    if (!tile || tile->limits().memoryBytes == 0 || !buffer.getAddress())
      continue;
    auto bankBytes =
        static_cast<int32_t>(tile->limits().memoryBytes / tile->limits().banks);
    if (buffer.getMemBank() != *buffer.getAddress() / bankBytes)
      buffer.removeMemBankAttr();
  }
}

void restateOldMeanings(DeviceOp device, const Compilers &spelt) {
  if (device->getNumRegions() != 1 || !device.getDeviceAttr())
    return;
  detectFiveColumns(device);
  // The parser has restated the offsets of the form that is older still.
  if (spelt.predate(Feature::NpuNames) &&
      !spelt.predate(Feature::OffsetsInElements))
    restateByteOffsets(device);
  if (compilersOf(device).predate(Feature::AddressesInBanks))
    dropOverriddenBanks(device);
}

} // namespace tileproof::aie
