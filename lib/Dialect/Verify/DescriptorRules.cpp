// The rules of one transfer: an aie.dma_bd or an aiex.npu.dma_memcpy_nd. The
// widths of fields are checked only for a tile's own program, as the compiler
// may split a transfer of the runtime sequence that is too large.

#include "Dialect/Verify/Rules.h"

#include "Dialect/IR/MixedNumbers.h"
#include "Target/BdLimits.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::rules {

static Numbers constantsOf(std::optional<ArrayRef<int64_t>> written,
                           ValueRange operands) {
  return numbersOf(written, operands,
                   [](Value each) { return getConstantIntValue(each); });
}

/// A number that is computed at run time gets a value that every BD holds.
template <typename Op>
static Layout layoutOf(Type buffer, Op op) {
  Numbers sizes = constantsOf(op.getStaticSizes(), op.getSizes());
  Numbers strides = constantsOf(op.getStaticStrides(), op.getStrides());
  Layout layout = {elementBytes(buffer)};
  for (auto [size, stride] : llvm::zip_equal(sizes, strides)) {
    bool innermost = layout.steps.size() + 1 == sizes.size();
    layout.steps.push_back({size.value_or(innermost ? wordBytes : 1),
                            stride.value_or(innermost ? 1 : wordBytes)});
  }
  return layout;
}

static bool areConstant(ValueRange numbers) {
  return llvm::all_of(numbers, [](Value each) {
    return getConstantIntValue(each).has_value();
  });
}

/// Reports a bad BD, and returns false.
template <typename... Parts>
static bool refuse(Checker &check, Operation *op, const Parts &...parts) {
  check.error(Rule::BadDescriptor, op, parts...);
  return false;
}

/// Reports the first misfit that `counts`.
static bool checkFit(Checker &check, Operation *op, const Layout &layout,
                     TileKind tile, function_ref<bool(const Misfit &)> counts) {
  for (const Misfit &misfit :
       findMisfits(layout, check.device.architecture->limits(tile)))
    if (counts(misfit))
      return refuse(check, op, misfit.describe(layout, tile));
  return true;
}

static void checkInBuffer(Checker &check, DmaBdOp op, const Layout &layout) {
  auto buffer = cast<ShapedType>(op.getBuffer().getType());
  uint64_t last = 0;
  for (const Layout::Step &step : layout.steps)
    last =
        llvm::SaturatingMultiplyAdd<uint64_t>(step.size - 1, step.stride, last);
  if (!layout.steps.empty() && buffer.hasStaticShape() &&
      std::cmp_greater_equal(last, buffer.getNumElements()))
    check.error(Rule::DmaOutOfMemory, op,
                "the sizes and strides reach element ", last,
                " of a buffer of ", buffer.getNumElements());
}

/// Adds the padding of a tile's program to the layout.
static bool checkPadding(Checker &check, DmaBdOp op, Layout &layout,
                         const TileInfo &tile) {
  PaddingsAttr padding = op.getPadDimensionsAttr();
  if (!padding || padding.empty())
    return true;
  auto task = dyn_cast<aiex::ConfigureTaskOp>(dmaOwner(op));
  if (tile.kind != TileKind::Memory ||
      (task && task.getDirection() != ChannelDir::MM2S))
    return refuse(check, op, "only an MM2S channel of a mem tile can pad");
  if (task ? padding.size() > layout.steps.size()
           : padding.size() != layout.steps.size())
    return refuse(check, op, "there is padding for ",
                  counted(padding.size(), "dimension"), ", and ",
                  counted(layout.steps.size(), "size"));
  if (op.getLen() && !getConstantIntValue(op.getLen()))
    return refuse(check, op, "a padded BD needs a constant length");
  // The compiler passes a task's padding on as it is.
  if (task)
    return true;
  uint64_t padded = 1;
  for (auto [pad, step] : llvm::zip_equal(padding, layout.steps)) {
    step.padBefore = pad.getConstPadBefore();
    step.padAfter = pad.getConstPadAfter();
    padded = llvm::SaturatingMultiply<uint64_t>(
        padded,
        static_cast<uint64_t>(step.size) + step.padBefore + step.padAfter);
  }
  return !op.getStaticLen() ||
         std::cmp_less_equal(padded, *op.getStaticLen()) ||
         refuse(check, op, "with its padding the pattern has ", padded,
                " elements, and the length is only ", *op.getStaticLen());
}

/// Adds the op's own iteration to the layout.
static bool checkIteration(Checker &check, DmaBdOp op, Layout &layout) {
  IterationAttr iteration = op.getIterationAttr();
  if (!iteration)
    return true;
  if (check.firstGeneration())
    return refuse(check, op, "the BDs of ", check.device.name,
                  " have no iteration");
  layout.iteration = {iteration.getSize(), iteration.getStride()};
  layout.firstIteration = iteration.getCurrent();
  return iteration.getSize() <= 1 || iteration.getStride() != 0 ||
         refuse(check, op, "an iteration of several steps needs a stride");
}

bool hasHeader(DmaBdOp descriptor) {
  auto task = dyn_cast_or_null<aiex::ConfigureTaskOp>(dmaOwner(descriptor));
  return descriptor.getPacket() || (task && task.getPacket()) ||
         !descriptor->getBlock()->getOps<DmaBdPacketOp>().empty();
}

void checkPacket(Checker &check, Operation *op, int64_t type, int64_t id) {
  if (type < 0 || std::cmp_greater_equal(type, packetTypes))
    refuse(check, op, "a packet's type is 0 to ", packetTypes - 1, ", and not ",
           type);
  else if (id < 0 || std::cmp_greater_equal(id, packetIds))
    refuse(check, op, "a packet's id is 0 to ", packetIds - 1, ", and not ",
           id);
}

void checkPacket(Checker &check, Operation *op, PacketInfoAttr packet) {
  if (packet && !packet.getPktId())
    refuse(check, op, "the packet of a transfer needs a pkt_id");
  else if (packet)
    checkPacket(check, op, packet.getPktType(), *packet.getPktId());
}

void checkBurst(Checker &check, Operation *op, TileKind kind, int64_t bytes) {
  constexpr int64_t shortest = 64;
  int64_t longest = check.device.architecture == &aie2p ? 512 : 256;
  if (bytes == 0)
    return;
  if (kind != TileKind::Shim)
    refuse(check, op, "only a shim tile has a burst_length");
  else if (bytes < shortest || bytes > longest || !llvm::isPowerOf2_64(bytes))
    refuse(check, op, "a burst on ", check.device.name,
           " is a power of two from ", shortest, " to ", longest,
           " bytes, and not ", bytes);
}

static void checkNumbering(Checker &check, DmaBdOp op, const TileInfo &tile) {
  uint32_t count = tile.limits().descriptors;
  for (std::optional<int32_t> id : {op.getBdId(), op.getNextBdId()})
    if (id && (*id < 0 || std::cmp_greater_equal(*id, count)))
      refuse(check, op, describe(tile), " has ", count,
             " BDs, and none with the number ", *id);

  Operation *program = dmaOwner(op);
  if (check.strict && op.getBdId() &&
      isa<MemOp, MemTileDmaOp, ShimDmaOp>(program))
    if (Operation *other =
            check.claim(op, cat("BD ", *op.getBdId(), " ",
                                check.identify(program->getOperand(0)))))
      check
          .error(Rule::BadDescriptor, op, "BD ", *op.getBdId(), " of ",
                 describe(tile), " is defined twice")
          .note(idOf(other), "the first definition is here");

  // The header has six bits for it.
  constexpr int32_t maxOutOfOrderId = 63;
  std::optional<int32_t> target = op.getOutOfOrderId();
  if (!target)
    return;
  if (check.firstGeneration())
    refuse(check, op, check.device.name, " has no out_of_order channels");
  else if (!hasHeader(op) && !isa<aiex::ConfigureTaskForOp>(dmaOwner(op)))
    refuse(check, op,
           "out_of_order_id travels in a header, so the BD "
           "needs a packet");
  else if (*target < 0 || *target > maxOutOfOrderId)
    refuse(check, op, "out_of_order_id is 0 to ", maxOutOfOrderId, ", and not ",
           *target);
}

/// A tile's own program is fixed when the device is configured.
static bool checkFixed(Checker &check, DmaBdOp op, const Layout &layout,
                       const TileInfo &tile) {
  Operation *source = op.getBuffer().getDefiningOp();
  auto buffer = dyn_cast_or_null<BufferOp>(source);
  if (!buffer && !isa_and_nonnull<ExternalBufferOp>(source) &&
      (cast<ShapedType>(op.getBuffer().getType()).hasRank() || check.strict))
    return refuse(check, op,
                  "a BD of a tile's program needs an "
                  "aie.buffer or an aie.external_buffer");
  if (check.strict && tile.kind != TileKind::Shim && !buffer)
    return refuse(check, op, "only a shim tile reaches an external buffer");
  if (!areConstant(op.getSizes()) || !areConstant(op.getStrides()))
    return refuse(check, op,
                  "the sizes and strides of a tile's program must "
                  "be constants");
  if (check.strict && (!getConstantIntValue(op.getMixedLength()) ||
                       !getConstantIntValue(op.getMixedOffset())))
    return refuse(check, op,
                  "the offset and length of a tile's program must "
                  "be constants");
  if (!buffer || !buffer.getAddress() || layout.offset < 0)
    return true;
  uint64_t start = static_cast<uint32_t>(*buffer.getAddress()) +
                   static_cast<uint64_t>(layout.offset) * layout.elementBytes;
  return start % wordBytes == 0 || refuse(check, op,
                                          "a transfer must start on a 32-bit "
                                          "word, but this one starts at byte ",
                                          start);
}

/// The compiler wants a task's length to be one pass over the pattern.
static void checkTaskLength(Checker &check, DmaBdOp op, const Layout &layout) {
  if (layout.steps.empty() || op.getPadDimensions() || !op.getStaticLen() ||
      op.getLengthParameter() || op.getIteration() ||
      !areConstant(op.getSizes()))
    return;
  uint64_t visited = 1;
  for (const Layout::Step &step : layout.steps)
    visited = llvm::SaturatingMultiply<uint64_t>(visited, step.size);
  if (std::cmp_not_equal(visited, *op.getStaticLen()))
    refuse(check, op, "the length is ", counted(*op.getStaticLen(), "element"),
           ", and the ",
           op.getMixedSizes().size() < maxDimensions ? "" : "three inner ",
           "sizes come to ", visited);
}

/// Whether a misfit breaks the op's own rules, which a fragment meets too.
static bool isOwnRule(const Checker &check, const Layout &layout,
                      const Misfit &misfit) {
  if (misfit.field == BdField::Dimensions)
    return !check.firstGeneration();
  if (misfit.isOfPattern())
    return misfit.kind != Misfit::TooLarge &&
           layout.elementBytes == int64_t{wordBytes};
  return misfit.isOfIteration() ||
         (misfit.kind == Misfit::PartOfWord && misfit.field != BdField::Offset);
}

template <typename Op>
static void checkParameters(Checker &check, Op op, Value buffer) {
  if (!check.strict)
    return;
  for (FlatSymbolRefAttr name :
       {op.getOffsetParameterAttr(), op.getLengthParameterAttr()})
    if (name)
      check.resolve<aiex::ParameterOp>(op, name, "a scratchpad parameter",
                                       check.module());
  // Older compilers take it, and multiply the offset by 0 bytes.
  uint64_t bits = bitWidth(cast<ShapedType>(buffer.getType()).getElementType());
  if ((op.getOffsetParameter() || op.getOffsetStateTableIdx()) && bits % 8 != 0)
    refuse(check, op,
           "an offset_parameter counts elements of whole bytes, "
           "and these have ",
           counted(bits, "bit"), "; declare the buffer as bytes");
}

void checkDescriptor(Checker &check, DmaBdOp op) {
  Operation *owner = dmaOwner(op);
  if (!owner && check.strict && !op->getParentOfType<func::FuncOp>())
    check.error(op, "aie.dma_bd must be inside a DMA program or task");
  std::optional<TileInfo> tile = dmaTile(check, owner);
  bool fixed = isa_and_nonnull<MemOp, MemTileDmaOp, ShimDmaOp>(owner);
  if (!tile || !(fixed || check.strict))
    return;
  checkNumbering(check, op, *tile);
  checkPacket(check, op, op.getPacketAttr());
  checkBurst(check, op, tile->kind, op.getBurstLength());
  checkParameters(check, op, op.getBuffer());

  OpFoldResult length = op.getMixedLength();
  if (!length) {
    refuse(check, op, "a buffer of unknown size needs a len");
    return;
  }
  Layout layout = layoutOf(op.getBuffer().getType(), op);
  layout.offset = getConstantIntValue(op.getMixedOffset()).value_or(0);
  layout.length = getConstantIntValue(length).value_or(0);
  if ((fixed && !checkFixed(check, op, layout, *tile)) ||
      !checkPadding(check, op, layout, *tile))
    return;
  // Elaboration splits off a task's further dimensions, or refuses them.
  while (!fixed && layout.steps.size() >= maxDimensions)
    layout.iterateOutermost();
  auto counts = [&](const Misfit &misfit) {
    if (!check.strict)
      return isOwnRule(check, layout, misfit);
    if (misfit.kind != Misfit::TooLarge || misfit.field == BdField::Dimensions)
      return true;
    if (misfit.isOfIteration())
      return op.getIteration().has_value();
    // These send a contiguous run by its length, whatever its sizes.
    bool linear = tile->kind == TileKind::Shim || check.firstGeneration();
    return fixed && !(linear && misfit.isOfPattern() && layout.isContiguous());
  };
  if (!checkIteration(check, op, layout) ||
      !checkFit(check, op, layout, tile->kind, counts))
    return;
  if (fixed)
    checkInBuffer(check, op, layout);
  else if (tile->kind == TileKind::Shim)
    checkTaskLength(check, op, layout);
}

void checkTransfer(Checker &check, aiex::MemcpyNdOp op) {
  checkPacket(check, op, op.getPacketAttr());
  checkBurst(check, op, TileKind::Shim, op.getBurstLength());
  checkParameters(check, op, op.getMemref());
  if (!check.strict)
    return;
  uint32_t count =
      check.device.architecture->limits(TileKind::Shim).descriptors;
  if (op.getId() < 0 || op.getId() >= count)
    refuse(check, op, "a shim tile has ", count,
           " BDs, and none with the number ", op.getId());

  Layout layout = layoutOf(op.getMemref().getType(), op);
  if (layout.elementBytes == 0 || layout.elementBytes > int64_t{wordBytes}) {
    refuse(check, op, nameOf(op), " takes elements of at most 32 bits; a DMA ",
           "task takes wider ones");
    return;
  }
  // Only the low bits of the sum matter here.
  uint64_t start = 0;
  for (auto [known, step] : llvm::zip_equal(
           constantsOf(op.getStaticOffsets(), op.getOffsets()), layout.steps)) {
    int64_t offset = known.value_or(0);
    if (offset < 0) {
      refuse(check, op, "an offset cannot be negative");
      return;
    }
    start += static_cast<uint64_t>(offset) * static_cast<uint64_t>(step.stride);
  }
  if (areConstant(op.getOffsets()) && areConstant(op.getStrides()))
    layout.offset = static_cast<int64_t>(start & INT64_MAX);
  layout.iterateOutermost();
  checkFit(check, op, layout, TileKind::Shim, [](const Misfit &misfit) {
    return misfit.kind != Misfit::TooLarge;
  });
}

} // namespace tileproof::rules
