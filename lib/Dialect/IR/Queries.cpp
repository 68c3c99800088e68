#include "Dialect/IR/Queries.h"

#include "Dialect/IR/TileOps.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace tileproof::aie {

std::optional<Bundle> bundleOf(WireBundle bundle) {
  return findBundle(stringifyWireBundle(bundle));
}

uint64_t bitWidth(Type type) {
  if (type.isIntOrFloat())
    return type.getIntOrFloatBitWidth();
  // A core's addresses fit in a word.
  if (type.isIndex())
    return uint64_t{8} * wordBytes;
  if (auto block = dyn_cast<aiex::BlockFloatType>(type))
    return uint64_t{8} * block.getBytes();
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * bitWidth(complex.getElementType());
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getNumElements() * bitWidth(vector.getElementType());
  return 0;
}

uint32_t elementBytes(Type type) {
  if (auto memref = dyn_cast<BaseMemRefType>(type))
    type = memref.getElementType();
  return llvm::divideCeil(bitWidth(type), 8);
}

uint64_t byteSize(MemRefType type) {
  uint64_t bytes = elementBytes(type);
  for (uint64_t extent : type.getShape())
    bytes = llvm::SaturatingMultiply(bytes, extent);
  return bytes;
}

/// What is called npu1 now, and a column to its west without a shim DMA.
static const TargetModel &wholeNpu1() {
  static const TargetModel whole = [] {
    TargetModel device = *findTargetModel("npu1");
    ++device.columns;
    device.shimDmaColumns <<= 1;
    return device;
  }();
  return whole;
}

uint64_t lastIndex(ArrayRef<DimensionAttr> dimensions) {
  uint64_t last = 0;
  for (DimensionAttr each : dimensions)
    last = llvm::SaturatingMultiplyAdd<uint64_t>(
        std::max(each.getSize(), 1U) - 1, each.getStride(), last);
  return last;
}

const TargetModel *targetOf(Operation *op) {
  while (op && !isa<DeviceOp>(op))
    op = op->getParentOp();
  auto device = cast_or_null<DeviceOp>(op);
  if (!device || !device.getDeviceAttr())
    return nullptr;
  if (device.getFiveColumns() && device.getDevice() == DeviceName::Npu1)
    return &wholeNpu1();
  return findTargetModel(stringifyDeviceName(device.getDevice()));
}

const Compilers &compilersOf(Operation *op) {
  return compilersOf(op->getContext());
}

Compilers &compilersOf(MLIRContext *context) {
  return context->getOrLoadDialect<AieDialect>()->compilers;
}

std::optional<TileInfo> tileInfo(Value tile) {
  Operation *op = tile.getDefiningOp();
  const TargetModel *device = targetOf(op);
  if (!device)
    return std::nullopt;
  if (auto placed = dyn_cast<TileOp>(op)) {
    if (!placed.getColAttr() || !placed.getRowAttr() ||
        !device->contains(placed.getCoord()))
      return std::nullopt;
    return TileInfo{device, device->kindOf(placed.getCoord()), placed.getCol(),
                    placed.getRow()};
  }
  auto logical = dyn_cast<LogicalTileOp>(op);
  if (!logical || !logical.getTileTypeAttr() ||
      !device->contains(
          {logical.getCol().value_or(0), logical.getRow().value_or(0)}))
    return std::nullopt;
  return TileInfo{device, logical.getKind(), logical.getCol(),
                  logical.getRow()};
}

} // namespace tileproof::aie
