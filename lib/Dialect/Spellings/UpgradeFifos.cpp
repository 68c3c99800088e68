// Upgrades objectFIFOs, their links and their acquires.

#include "Dialect/Spellings/OldNames.h"
#include "Dialect/Spellings/Steps.h"

using namespace mlir;

namespace tileproof::aie {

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

void upgradeFifo(FifoOp op) {
  upgradeFifoPath(op);
  upgradeFifoPorts(op);
  // This counted the copies after the first.
  if (int32_t more = takeNumber(op, "memtile_repeat").value_or(0); more != 0)
    op.setRepeatCount(more == INT32_MAX ? more : more + 1);
  std::optional<int32_t> end = takeNumber(op, "via_shared_mem");
  if (!end || !op.getSymNameAttr())
    return;
  if ((*end != 0 && *end != 1) || op->getNumOperands() < 2) {
    op.emitOpError("needs a 'via_shared_mem' of 0, for the producer's memory, "
                   "or 1, for the consumer's");
    return;
  }
  OpBuilder builder(op.getContext());
  builder.setInsertionPointAfter(op);
  FifoAllocateOp::create(builder, op.getLoc(), op.getSymName(),
                         op->getOperand(*end));
}

/// Where each fifo's objects start, if they lie one after another.
static ArrayAttr packedOffsets(FifoLinkOp link, ArrayAttr names,
                               SymbolTableCollection &symbols) {
  SmallVector<int64_t> offsets;
  uint64_t next = 0;
  if (names && names.size() > 1) {
    for (Attribute each : names) {
      offsets.push_back(static_cast<int64_t>(next));
      auto name = dyn_cast<FlatSymbolRefAttr>(each);
      auto fifo =
          name ? symbols.lookupNearestSymbolFrom<FifoOp>(link, name) : nullptr;
      if (fifo && fifo.getElemTypeAttr() && isa<FifoType>(fifo.getElemType()))
        next += fifo.getObjectType().getNumElements();
    }
  }
  return Builder(link).getI64ArrayAttr(offsets);
}

void upgradeLink(FifoLinkOp op, SymbolTableCollection &symbols) {
  op.setSrcOffsetsAttr(packedOffsets(op, op.getFifoInsAttr(), symbols));
  op.setDstOffsetsAttr(packedOffsets(op, op.getFifoOutsAttr(), symbols));
}

void foldSubview(FifoAcquireOp op) {
  Value subview = op->getResult(0);
  MemRefType type = cast<FifoType>(subview.getType()).getObjectType();
  // No tile has more BDs or lock values than this; the verifier will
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

} // namespace tileproof::aie
