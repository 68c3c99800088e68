// The rules of one transfer: an aie.dma_bd or an aiex.npu.dma_memcpy_nd. The
// widths of fields are checked only for a tile's own program, as the compiler
// may split a transfer of the runtime sequence that is too large.

#include "Dialect/Verify/Rules.h"

#include "Dialect/Spellings/Upgrade.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::rules {

namespace {

/// The numbers of a transfer, in elements. Those that are computed at run time
/// are missing.
struct Transfer {
  using Number = std::optional<int64_t>;

  Operation *op = nullptr;
  uint32_t elementBytes = 0;
  /// Outermost first.
  SmallVector<Number, 4> sizes;
  SmallVector<Number, 4> strides;

  /// Only the low bits matter here, so the product may wrap.
  bool inWords(int64_t elements) const {
    return static_cast<uint64_t>(elements) * elementBytes % wordBytes == 0;
  }
  uint64_t words(int64_t elements) const {
    return llvm::SaturatingMultiply<uint64_t>(elements, elementBytes) /
           wordBytes;
  }
  /// "3 elements of 2 bytes".
  std::string describe(int64_t elements) const {
    return cat(elements, elements == 1 ? " element of " : " elements of ",
               counted(elementBytes, "byte"));
  }
};

} // namespace

static Transfer transferOf(Operation *op, Type buffer,
                           ArrayRef<OpFoldResult> sizes,
                           ArrayRef<OpFoldResult> strides) {
  auto constant = [](OpFoldResult each) { return getConstantIntValue(each); };
  return {op, elementBytes(buffer), llvm::map_to_vector<4>(sizes, constant),
          llvm::map_to_vector<4>(strides, constant)};
}

/// Reports a bad descriptor, and returns false.
template <typename... Parts>
static bool refuse(Checker &check, Operation *op, const Parts &...parts) {
  check.error(Rule::BadDescriptor, op, parts...);
  return false;
}

static bool checkWords(Checker &check, const Transfer &transfer,
                       std::string_view what, Transfer::Number elements) {
  return !elements || transfer.inWords(*elements) ||
         refuse(check, transfer.op, "a DMA moves whole 32-bit words, and ",
                what, " is ", transfer.describe(*elements));
}

/// The outermost `repeats` dimensions may stand still.
static bool checkPattern(Checker &check, const Transfer &transfer,
                         size_t repeats) {
  size_t count = transfer.sizes.size();
  for (size_t i = 0; i < count; ++i) {
    Transfer::Number size = transfer.sizes[i];
    Transfer::Number stride = transfer.strides[i];
    bool innermost = i + 1 == count;
    if (size && *size < 1)
      return refuse(check, transfer.op, "a size must be at least 1, and not ",
                    *size);
    if (innermost && !checkWords(check, transfer, "the innermost size", size))
      return false;
    if (size == 1 || !stride || (!size && !innermost))
      continue;
    if (*stride < (i < repeats ? 0 : 1))
      return refuse(check, transfer.op, "a dimension of ",
                    size ? cat("size ", *size) : "computed size",
                    " needs a stride of at least 1, and has ", *stride);
    if (innermost && *stride != 1 && transfer.elementBytes != wordBytes)
      return refuse(check, transfer.op, "with elements of ",
                    counted(transfer.elementBytes, "byte"),
                    " the innermost stride must be 1, and not ", *stride);
    if (!innermost && !checkWords(check, transfer, "a stride", stride))
      return false;
  }
  return true;
}

uint64_t lastIndex(ArrayRef<DimensionAttr> dimensions) {
  uint64_t last = 0;
  for (DimensionAttr each : dimensions)
    last = llvm::SaturatingMultiplyAdd<uint64_t>(
        std::max(each.getSize(), 1U) - 1, each.getStride(), last);
  return last;
}

static bool isContiguous(const Transfer &transfer) {
  uint64_t run = 1;
  for (auto [size, stride] :
       llvm::reverse(llvm::zip_equal(transfer.sizes, transfer.strides))) {
    if (*size != 1 && std::cmp_not_equal(*stride, run))
      return false;
    run = llvm::SaturatingMultiply<uint64_t>(run, *size);
  }
  return true;
}

static bool checkWidths(Checker &check, const Transfer &transfer,
                        const TileInfo &tile) {
  const TileLimits &limits = tile.limits();
  // A shim sends one contiguous run as a plain length.
  if (limits.maxWrap == 0 ||
      (tile.kind == TileKind::Shim && isContiguous(transfer)))
    return true;
  size_t count = transfer.sizes.size();
  for (size_t i = 0; i < count; ++i) {
    bool innermost = i + 1 == count;
    int64_t size = *transfer.sizes[i];
    uint64_t wrap = innermost ? transfer.words(size) : size;
    uint64_t stride = transfer.words(*transfer.strides[i]);
    if (count - i < limits.dimensions && wrap > limits.maxWrap)
      return refuse(check, transfer.op, "a size of ", wrap,
                    innermost ? " words" : "", " is more than the ",
                    limits.maxWrap, " that a ", nameOf(tile.kind), " allows");
    if (size > 1 && stride > limits.maxStride)
      return refuse(check, transfer.op, "a stride of ", stride,
                    " words is more than the ", limits.maxStride, " that a ",
                    nameOf(tile.kind), " allows");
  }
  return true;
}

static bool checkInBuffer(Checker &check, const Transfer &transfer,
                          ShapedType buffer) {
  if (!buffer.hasStaticShape())
    return true;
  uint64_t last = 0;
  for (auto [size, stride] : llvm::zip_equal(transfer.sizes, transfer.strides))
    last = llvm::SaturatingMultiplyAdd<uint64_t>(*size - 1, *stride, last);
  if (transfer.sizes.empty() || std::cmp_less(last, buffer.getNumElements()))
    return true;
  check.error(Rule::DmaOutOfMemory, transfer.op,
              "the sizes and strides reach element ", last, " of a buffer of ",
              buffer.getNumElements());
  return false;
}

static bool checkPadding(Checker &check, const Transfer &transfer, DmaBdOp op,
                         const TileInfo &tile) {
  PaddingsAttr padding = op.getPadDimensionsAttr();
  if (!padding || padding.empty())
    return true;
  auto task = dyn_cast<aiex::ConfigureTaskOp>(dmaOwner(op));
  if (tile.kind != TileKind::Memory ||
      (task && task.getDirection() != ChannelDir::MM2S))
    return refuse(check, op, "only an MM2S channel of a mem tile can pad");
  if (task ? padding.size() > transfer.sizes.size()
           : padding.size() != transfer.sizes.size())
    return refuse(check, op, "there is padding for ",
                  counted(padding.size(), "dimension"), ", and ",
                  counted(transfer.sizes.size(), "size"));
  if (op.getLen() && !getConstantIntValue(op.getLen()))
    return refuse(check, op, "a padded descriptor needs a constant length");
  // The compiler passes a task's padding on as it is.
  if (task)
    return true;
  PaddingAttr innermost = padding.getValue().back();
  if (!checkWords(check, transfer, "the innermost padding",
                  innermost.getConstPadBefore()) ||
      !checkWords(check, transfer, "the innermost padding",
                  innermost.getConstPadAfter()))
    return false;
  if (!op.getStaticLen())
    return true;
  uint64_t padded = 1;
  for (auto [pad, size] : llvm::zip_equal(padding, transfer.sizes))
    padded = llvm::SaturatingMultiply<uint64_t>(
        padded, static_cast<uint64_t>(size.value_or(1)) +
                    pad.getConstPadBefore() + pad.getConstPadAfter());
  return std::cmp_less_equal(padded, *op.getStaticLen()) ||
         refuse(check, op, "with its padding the pattern has ", padded,
                " elements, and the length is only ", *op.getStaticLen());
}

static bool checkIteration(Checker &check, const Transfer &transfer,
                           IterationAttr iteration, const TileInfo &tile) {
  Operation *op = transfer.op;
  if (check.firstGeneration())
    return refuse(check, op, "the descriptors of ", check.device.name,
                  " have no iteration");
  uint32_t size = iteration.getSize();
  if (size < 1 || size > maxIterationWrap)
    return refuse(check, op, "an iteration has 1 to ", maxIterationWrap,
                  " steps, and not ", size);
  if (iteration.getCurrent() >= size)
    return refuse(check, op, "an iteration of ", counted(size, "step"),
                  " cannot start at step ", iteration.getCurrent());
  if (size == 1)
    return true;
  if (!checkWords(check, transfer, "the iteration's stride",
                  iteration.getStride()))
    return false;
  uint64_t stride = transfer.words(iteration.getStride());
  return (stride >= 1 && stride <= tile.limits().maxStride) ||
         refuse(check, op, "on a ", nameOf(tile.kind),
                " an iteration's stride is 1 to ", tile.limits().maxStride,
                " words, and not ", stride);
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
             " descriptors, and none with the number ", *id);

  Operation *program = dmaOwner(op);
  if (check.strict && op.getBdId() &&
      isa<MemOp, MemTileDmaOp, ShimDmaOp>(program))
    if (Operation *other =
            check.claim(op, cat("descriptor ", *op.getBdId(), " ",
                                check.identify(program->getOperand(0)))))
      check
          .error(Rule::BadDescriptor, op, "descriptor ", *op.getBdId(), " of ",
                 describe(tile), " is defined twice")
          .note(positionOf(other), "the first definition is here");

  // The header has six bits for it.
  constexpr int32_t maxOutOfOrderId = 63;
  std::optional<int32_t> target = op.getOutOfOrderId();
  if (!target)
    return;
  if (check.firstGeneration())
    refuse(check, op, check.device.name, " has no out_of_order channels");
  else if (!hasHeader(op) && !isa<aiex::ConfigureTaskForOp>(dmaOwner(op)))
    refuse(check, op,
           "out_of_order_id travels in a header, so the descriptor "
           "needs a packet");
  else if (*target < 0 || *target > maxOutOfOrderId)
    refuse(check, op, "out_of_order_id is 0 to ", maxOutOfOrderId, ", and not ",
           *target);
}

static bool checkExtent(Checker &check, const Transfer &transfer, DmaBdOp op,
                        bool fixed) {
  OpFoldResult length = op.getMixedLength();
  if (!length)
    return refuse(check, op, "a buffer of unknown size needs a len");
  Transfer::Number offset = getConstantIntValue(op.getMixedOffset());
  Transfer::Number elements = getConstantIntValue(length);
  if (offset.value_or(0) < 0 || elements.value_or(0) < 0)
    return !check.strict ||
           refuse(check, op, "an offset or a length cannot be negative");
  if (!checkWords(check, transfer, "the length", elements))
    return false;
  auto buffer = op.getBuffer().getDefiningOp<BufferOp>();
  std::optional<int32_t> address = buffer ? buffer.getAddress() : std::nullopt;
  if (!address || !fixed)
    return !check.strict || checkWords(check, transfer, "the offset", offset);
  uint64_t start = static_cast<uint32_t>(*address) +
                   offset.value_or(0) * uint64_t{transfer.elementBytes};
  return start % wordBytes == 0 ||
         refuse(check, op,
                "a DMA starts on a 32-bit word, and this transfer at byte ",
                start);
}

/// A tile's own program is fixed when the device is configured.
static bool checkFixed(Checker &check, const Transfer &transfer, DmaBdOp op,
                       const TileInfo &tile) {
  Operation *source = op.getBuffer().getDefiningOp();
  auto type = cast<ShapedType>(op.getBuffer().getType());
  if (!isa_and_nonnull<BufferOp, ExternalBufferOp>(source) &&
      (type.hasRank() || check.strict))
    return refuse(check, op,
                  "a descriptor of a tile's program needs an "
                  "aie.buffer or an aie.external_buffer");
  if (check.strict && tile.kind != TileKind::Shim && !isa<BufferOp>(source))
    return refuse(check, op, "only a shim tile reaches an external buffer");
  if (llvm::is_contained(transfer.sizes, std::nullopt) ||
      llvm::is_contained(transfer.strides, std::nullopt))
    return refuse(check, op,
                  "the sizes and strides of a tile's program must "
                  "be constants");
  if (!check.strict)
    return true;
  Transfer::Number length = getConstantIntValue(op.getMixedLength());
  if (!length || !getConstantIntValue(op.getMixedOffset()))
    return refuse(check, op,
                  "the offset and length of a tile's program must "
                  "be constants");
  return transfer.words(*length) <= tile.limits().maxLength ||
         refuse(check, op, "a length of ", transfer.words(*length),
                " words is more than the ", tile.limits().maxLength, " that a ",
                nameOf(tile.kind), " allows");
}

/// The compiler wants a task's length to be one pass over the pattern.
static bool checkTaskLength(Checker &check, const Transfer &transfer,
                            DmaBdOp op) {
  if (transfer.sizes.empty() || op.getPadDimensions() || !op.getStaticLen() ||
      op.getLengthParameter() || op.getIteration() ||
      llvm::is_contained(transfer.sizes, std::nullopt))
    return true;
  uint64_t visited = 1;
  for (Transfer::Number size :
       ArrayRef(transfer.sizes).take_back(maxDimensions - 1))
    visited = llvm::SaturatingMultiply<uint64_t>(visited, *size);
  return std::cmp_equal(visited, *op.getStaticLen()) ||
         refuse(check, op, "the length is ",
                counted(*op.getStaticLen(), "element"), ", and the ",
                transfer.sizes.size() < maxDimensions ? "" : "three inner ",
                "sizes come to ", visited);
}

static void checkParameters(Checker &check, Operation *op,
                            ArrayRef<FlatSymbolRefAttr> names) {
  for (FlatSymbolRefAttr name : names)
    if (name && check.strict)
      check.resolve<aiex::ParameterOp>(op, name, "a scratchpad parameter",
                                       check.module());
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
  checkParameters(check, op,
                  {op.getOffsetParameterAttr(), op.getLengthParameterAttr()});

  auto type = cast<ShapedType>(op.getBuffer().getType());
  Transfer transfer =
      transferOf(op, type, op.getMixedSizes(), op.getMixedStrides());
  // A task's fourth dimension becomes the descriptor's iteration.
  size_t most = fixed ? tile->limits().dimensions : maxDimensions;
  if (transfer.sizes.size() > most &&
      !(check.firstGeneration() && !check.strict)) {
    refuse(check, op, "a descriptor of a ", nameOf(tile->kind), " has at most ",
           counted(most, "dimension"), ", and this has ",
           transfer.sizes.size());
    return;
  }
  size_t repeats = !fixed && transfer.sizes.size() == maxDimensions ? 1 : 0;
  if (!checkExtent(check, transfer, op, fixed) ||
      (fixed && !checkFixed(check, transfer, op, *tile)) ||
      !checkPadding(check, transfer, op, *tile) ||
      ((check.strict || transfer.elementBytes == wordBytes) &&
       !checkPattern(check, transfer, repeats)))
    return;
  if (fixed && (!checkInBuffer(check, transfer, type) ||
                (check.strict && !checkWidths(check, transfer, *tile))))
    return;
  if (!fixed && tile->kind == TileKind::Shim &&
      !checkTaskLength(check, transfer, op))
    return;
  if (IterationAttr iteration = op.getIterationAttr())
    checkIteration(check, transfer, iteration, *tile);
}

void checkTransfer(Checker &check, aiex::MemcpyNdOp op) {
  checkPacket(check, op, op.getPacketAttr());
  checkBurst(check, op, TileKind::Shim, op.getBurstLength());
  checkParameters(check, op,
                  {op.getOffsetParameterAttr(), op.getLengthParameterAttr()});
  if (!check.strict)
    return;
  uint32_t count =
      check.device.architecture->limits(TileKind::Shim).descriptors;
  if (op.getId() < 0 || op.getId() >= count)
    refuse(check, op, "a shim tile has ", count,
           " descriptors, and none with the number ", op.getId());

  Transfer transfer = transferOf(op, op.getMemref().getType(),
                                 op.getMixedSizes(), op.getMixedStrides());
  if (transfer.elementBytes == 0 || transfer.elementBytes > wordBytes) {
    refuse(check, op, nameOf(op), " takes elements of at most 32 bits; a DMA ",
           "task takes wider ones");
    return;
  }
  if (!checkPattern(check, transfer, /*repeats=*/1))
    return;
  if (int64_t runs = transfer.sizes.front().value_or(1);
      std::cmp_greater(runs, maxIterationWrap) && !isYoung(check.deviceOp)) {
    refuse(check, op, "the outermost size is at most ", maxIterationWrap,
           ", and not ", runs);
    return;
  }
  uint64_t start = 0;
  for (auto [mixed, stride] :
       llvm::zip_equal(op.getMixedOffsets(), transfer.strides)) {
    Transfer::Number offset = getConstantIntValue(mixed);
    if (offset.value_or(0) < 0)
      refuse(check, op, "an offset cannot be negative");
    if (!offset || *offset < 0 || !stride)
      return;
    start += static_cast<uint64_t>(*offset) * static_cast<uint64_t>(*stride);
  }
  checkWords(check, transfer, "the offset", static_cast<int64_t>(start));
}

} // namespace tileproof::rules
