#include "Dialect/Spellings/Upgrade.h"

#include "Dialect/IR/Queries.h"
#include "Dialect/IR/SequenceOps.h"
#include "Dialect/Spellings/OldNames.h"
#include "Dialect/Spellings/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tileproof::aie {

std::optional<int32_t> takeNumber(Operation *op, StringRef name) {
  if (auto number = take<IntegerAttr>(op, name))
    return static_cast<int32_t>(
        number.getValue().sextOrTrunc(32).getSExtValue());
  return std::nullopt;
}

static void appendConstant(Operation *op, int32_t number) {
  OpBuilder builder(op);
  Value constant = arith::ConstantOp::create(builder, op->getLoc(),
                                             builder.getI32IntegerAttr(number));
  op->insertOperands(op->getNumOperands(), constant);
}

void literalsToOperands(Operation *op, unsigned others,
                        ArrayRef<StringRef> names) {
  if (op->getNumOperands() != others)
    return;
  for (StringRef name : names) {
    std::optional<int32_t> number = takeNumber(op, name);
    if (!number)
      op->emitOpError("needs the integer attribute '") << name << "'";
    appendConstant(op, number.value_or(0));
  }
}

static void upgradeUseLock(UseLockOp op) {
  if (op->getNumOperands() == 1)
    appendConstant(op, takeNumber(op, "value").value_or(1));
}

static void upgradeDescriptor(DmaBdOp op) {
  if (op->getDiscardableAttrDictionary().empty())
    return;
  if (auto offset = takeNumber(op, "offset"))
    op.setStaticOffset(offset);
  if (auto length = takeNumber(op, "len"))
    op.setStaticLen(length);
  if (auto dimensions = take<DimensionsAttr>(op, "dimensions");
      dimensions && !dimensions.empty()) {
    SmallVector<int64_t, 4> sizes;
    SmallVector<int64_t, 4> strides;
    for (DimensionAttr dimension : dimensions) {
      sizes.push_back(dimension.getSize());
      strides.push_back(dimension.getStride());
    }
    op.setStaticSizes(sizes);
    op.setStaticStrides(strides);
  }
  if (takeNumber(op, "pad_value").value_or(0) != 0)
    op.emitOpError("can pad only with zero; another value belongs on the "
                   "channel, as its 'pad_value'");
}

/// A module that holds tiles itself is a design for the first Versal chip.
static void addMissingDevice(ModuleOp module) {
  if (module->getNumRegions() != 1 || !module.getBodyRegion().hasOneBlock())
    return;
  auto tiles = module.getOps<TileOp>();
  if (tiles.empty() ||
      module.walk([](DeviceOp) { return WalkResult::interrupt(); })
          .wasInterrupted())
    return;
  OpBuilder builder(module.getContext());
  auto device = DeviceOp::create(builder, (*tiles.begin()).getLoc(),
                                 DeviceName::Xcvc1902);
  device.getBodyRegion().takeBody(module.getBodyRegion());
  DeviceOp::ensureTerminator(device.getBodyRegion(), builder, device.getLoc());
  module.getBodyRegion().emplaceBlock().push_back(device);
}

/// Looks at the ops that most designs have, before they are upgraded.
static void noteSpelling(Operation *op, Compilers &compilers) {
  auto note = [&](Feature feature, bool isNew) {
    isNew ? compilers.noteSpelling(feature)
          : compilers.noteSpellingBefore(feature);
  };
  auto oldName =
      dyn_cast_or_null<StringAttr>(op->getDiscardableAttr(renamedMark));
  if (oldName && oldName.getValue().contains(".ipu."))
    compilers.noteSpellingBefore(Feature::NpuNames);
  if ((oldName && isa<RuntimeSequenceOp>(op)) ||
      (isa<ShimDmaAllocationOp>(op) && op->getNumOperands() == 0))
    compilers.noteSpellingBefore(Feature::SequencesInAie);
  else if (auto transfer = dyn_cast<DmaBdOp>(op);
           transfer && transfer.getStaticSizesAttr())
    compilers.noteSpelling(Feature::NumbersAsOperands);
  else if (isa<UseLockOp>(op))
    note(Feature::NumbersAsOperands, op->getNumOperands() == 2);
  else if (isa<aiex::SyncOp, aiex::RtpWriteOp, aiex::Write32Op>(op))
    note(Feature::NumbersAsOperands, op->getNumOperands() > 0);
  else if (isa<FifoAcquireOp>(op) && op->getNumResults() > 0)
    note(Feature::ObjectsAsResults,
         isa<MemRefType>(op->getResult(0).getType()));
}

void upgrade(ModuleOp module, const CompilerChoice &compiler) {
  Compilers &compilers = compilersOf(module.getContext());
  rebuildGenericOps(module);
  SmallVector<ModuleOp> modules;
  SmallVector<DeviceOp> devices;
  SmallVector<FifoAcquireOp> subviews;
  SmallVector<FifoLinkOp> links;
  SmallVector<ShimDmaAllocationOp> allocations;
  SmallVector<Operation *> renamed;
  module.walk([&](Operation *each) {
    if (each->getDiscardableAttr(renamedMark))
      renamed.push_back(each);
    noteSpelling(each, compilers);
    llvm::TypeSwitch<Operation *>(each)
        .Case<UseLockOp>(upgradeUseLock)
        .Case<DmaBdOp>(upgradeDescriptor)
        .Case<FifoOp>(upgradeFifo)
        .Case([&](ModuleOp op) { modules.push_back(op); })
        .Case([&](DeviceOp op) { devices.push_back(op); })
        .Case([&](ShimDmaAllocationOp op) { allocations.push_back(op); })
        .Case([&](FifoLinkOp op) {
          if (!op.getSrcOffsetsAttr() && !op.getDstOffsetsAttr())
            links.push_back(op);
        })
        .Case([&](FifoAcquireOp op) {
          if (op->getNumResults() == 1 && op->getNumRegions() == 0 &&
              isa<FifoType>(op->getResult(0).getType()))
            subviews.push_back(op);
        })
        .Default(upgradeInstruction);
  });

  // These steps look at other ops, or replace them.
  llvm::for_each(modules, addMissingDevice);
  SymbolTableCollection symbols;
  for (ShimDmaAllocationOp op : allocations)
    upgradeAllocation(op, symbols);
  for (FifoLinkOp op : links)
    upgradeLink(op, symbols);
  for (Operation *op : renamed) {
    if (auto push = dyn_cast<aiex::PushQueueOp>(op))
      upgradeShimPush(push, symbols);
    else if (auto descriptor = dyn_cast<aiex::WriteBdOp>(op))
      upgradeShimDescriptor(descriptor);
    op->removeDiscardableAttr(renamedMark);
  }
  llvm::for_each(subviews, foldSubview);
  llvm::for_each(devices, upgradeSequenceFunctions);
  Compilers spelt = compilers;
  spelt.choice = {};
  compilers.choice = compiler;
  for (DeviceOp device : devices)
    restateOldMeanings(device, spelt);
}

} // namespace tileproof::aie
