#include "Dialect/Spellings/Upgrade.h"

#include "Dialect/DmaOps.h"
#include "Dialect/FifoOps.h"
#include "Dialect/SequenceOps.h"
#include "Dialect/Spellings/OldNames.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tileproof::aie {

/// Removes an attribute that the op no longer has, if it is of the given kind.
template <typename Attr>
static Attr take(Operation *op, StringRef name) {
  auto found = dyn_cast_or_null<Attr>(op->getDiscardableAttr(name));
  if (found)
    op->removeDiscardableAttr(name);
  return found;
}

static std::optional<int32_t> takeNumber(Operation *op, StringRef name) {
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

/// Turns the named attributes into operands of an op that has only `others`.
static void literalsToOperands(Operation *op, unsigned others,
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
  if (auto offset = takeNumber(op, "offset"))
    op.setStaticOffset(*offset);
  if (auto length = takeNumber(op, "len"))
    op.setStaticLen(*length);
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

static void upgradeFifoPath(FifoOp op) {
  MLIRContext *context = op.getContext();
  auto viaDma = take<BoolAttr>(op, "via_DMA");
  std::optional<int32_t> id = takeNumber(op, "packet_id");
  PacketInfoAttr packet;
  if (take<UnitAttr>(op, "packet"))
    packet = PacketInfoAttr::get(context, 0, id);
  if (packet || (viaDma && viaDma.getValue()))
    op.setTransportAttr(
        TransportAttr::get(context, TransportMode::Dma, packet));
}

static void upgradeFifoPorts(FifoOp op) {
  MLIRContext *context = op.getContext();
  auto port = [&](WireBundle bundle, int32_t channel) {
    return EndPortAttr::get(
        context, bundle, channel == -1 ? std::nullopt : std::optional(channel));
  };
  if (auto channel = takeNumber(op, "prod_dma_channel"))
    op.setProdPortAttr(port(WireBundle::DMA, *channel));
  if (auto channels = take<DenseI32ArrayAttr>(op, "cons_dma_channels")) {
    SmallVector<Attribute> ports;
    for (int32_t channel : channels.asArrayRef())
      ports.push_back(port(WireBundle::DMA, channel));
    op.setConsPortsAttr(ArrayAttr::get(context, ports));
  }

  std::optional<int32_t> ends = takeNumber(op, "aie_stream");
  std::optional<int32_t> channel = takeNumber(op, "aie_stream_port");
  if (!ends && !channel)
    return;
  if (!ends || !channel || *ends < 0 || *ends > 2) {
    op.emitOpError("needs both 'aie_stream' (0, 1 or 2) and 'aie_stream_port', "
                   "or neither");
    return;
  }
  EndPortAttr core = port(WireBundle::Core, *channel);
  if (*ends != 1)
    op.setProdPortAttr(core);
  if (*ends != 0 && op->getNumOperands() > 0)
    op.setConsPortsAttr(ArrayAttr::get(
        context, SmallVector<Attribute>(op->getNumOperands() - 1, core)));
}

/// Gives an acquire one result for each object, in place of its subview.
static void foldSubview(FifoAcquireOp op) {
  Value subview = op->getResult(0);
  MemRefType type = cast<FifoType>(subview.getType()).getObjectType();
  // No tile has more descriptors or lock values than this; the verifier will
  // refuse a larger count.
  constexpr int32_t mostObjects = 4096;
  int32_t count =
      op.getSizeAttr() ? std::clamp(op.getSize(), 1, mostObjects) : 1;
  OpBuilder builder(op);
  auto acquire = FifoAcquireOp::create(
      builder, op.getLoc(), SmallVector<Type>(count, type), op->getOperands(),
      op.getProperties(), op->getDiscardableAttrDictionary().getValue());
  for (OpOperand &use : llvm::make_early_inc_range(subview.getUses())) {
    Operation *access = use.getOwner();
    if (access->getName().getStringRef() != subviewAccessName ||
        access->getNumOperands() != 1 || access->getNumResults() != 1) {
      access->emitOpError("uses a subview, which only '")
          << subviewAccessName << "' can";
      use.set(acquire->getResult(0));
      continue;
    }
    int32_t index = takeNumber(access, "index").value_or(-1);
    if (index < 0 || index >= count) {
      (access->emitError("there is no object ")
       << index << " among the " << count << " acquired")
              .attachNote(op.getLoc())
          << "they are acquired here";
      index = 0;
    }
    Value object = acquire->getResult(index);
    if (Type stated = access->getResult(0).getType(); stated != type) {
      access->emitError("the acquired objects are ")
          << type << ", not " << stated;
      object = UnrealizedConversionCastOp::create(builder, op.getLoc(), stated,
                                                  object)
                   .getResult(0);
    }
    access->getResult(0).replaceAllUsesWith(object);
    access->erase();
  }
  op.erase();
}

void upgrade(ModuleOp module) {
  SmallVector<FifoAcquireOp> subviews;
  module.walk([&](Operation *each) {
    llvm::TypeSwitch<Operation *>(each)
        .Case<UseLockOp>(upgradeUseLock)
        .Case<DmaBdOp>(upgradeDescriptor)
        .Case([](FifoOp op) {
          upgradeFifoPath(op);
          upgradeFifoPorts(op);
        })
        .Case([&](FifoAcquireOp op) {
          if (op->getNumResults() == 1 &&
              isa<FifoType>(op->getResult(0).getType()))
            subviews.push_back(op);
        })
        .Case([](aiex::SetLockOp op) { literalsToOperands(op, 1, {"value"}); })
        .Case([](aiex::RtpWriteOp op) { literalsToOperands(op, 0, {"value"}); })
        .Case([](aiex::SyncOp op) {
          literalsToOperands(op, 0,
                             {"column", "row", "direction", "channel",
                              "column_num", "row_num"});
        });
  });
  llvm::for_each(subviews, foldSubview);
}

} // namespace tileproof::aie
