// The rules of objectFIFOs, of their use by cores, and of pools. LinkRules.cpp
// has those of links.

#include "Dialect/Verify/Rules.h"

#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::rules {

/// Whether the lists that the accessors index are as long as they assume.
static bool checkShape(Checker &check, FifoOp op) {
  size_t ends = op->getNumOperands();
  auto isDepth = [](Attribute each) {
    auto number = dyn_cast<IntegerAttr>(each);
    return number && number.getValue().isIntN(31) &&
           !number.getValue().isNegative();
  };
  auto depths = dyn_cast<ArrayAttr>(op.getElemNumber());
  if (ends < 2)
    check.fatal(op, "an objectFIFO needs a consumer");
  else if (depths && (depths.size() != ends || !llvm::all_of(depths, isDepth)))
    check.fatal(op, "the list of depths needs ", ends,
                " whole numbers: the producer's, then each consumer's");
  else if (op.getConsPorts() && op.getConsPorts()->size() != ends - 1)
    check.fatal(op, "cons_ports has ",
                counted(op.getConsPorts()->size(), "port"), " for ",
                counted(ends - 1, "consumer"));
  else if (!op.getObjectType().hasStaticShape() ||
           !op.getConsumerObjectType().hasStaticShape())
    check.fatal(op, "the objects of a fifo need a static shape");
  return check.usable(op);
}

/// What needs a pool and a DMA at an end, if the fifo asks for any such thing.
static std::string_view dmaFeature(FifoOp op, unsigned end) {
  if (end > 0)
    return op.getDimensionsFromStream(end - 1).empty() ? ""
                                                       : "dimensionsFromStream";
  if (!op.getDimensionsToStream().empty())
    return "dimensionsToStream";
  if (op.getRepeatCount())
    return "a repeat_count";
  return op.getInitValues() ? "initial values" : "";
}

static void checkCorePort(Checker &check, FifoOp op, unsigned end,
                          const TileInfo &tile) {
  std::optional<int32_t> channel = op.getEndPort(end).getChannel();
  // The other end's DMA cannot reorder for a consumer either.
  std::string_view feature = dmaFeature(op, end);
  if (feature.empty())
    feature = dmaFeature(op, 1);
  if (end == 0 && op.getIterCount())
    feature = "an iter_count";

  if (tile.kind != TileKind::Core)
    check.error(op, describe(tile), " has no core, and so no Core port");
  else if (!channel || *channel < 0 || *channel > 1)
    check.error(op, "a Core port needs a number, 0 or 1");
  else if (op.getConsumerTiles().size() > 1)
    check.error(op, "a fifo with a Core port can have only one consumer");
  else if (op.getTransportMode() == TransportMode::SharedMem)
    check.error(op, "a fifo with a Core port is a stream, and not shared_mem");
  else if (!feature.empty())
    check.error(op, "a fifo with a Core port cannot have ", feature);
}

static void claimChannel(Checker &check, FifoOp op, unsigned end,
                         const TileInfo &tile) {
  int32_t number = *op.getEndPort(end).getChannel();
  checkChannelNumber(check, op, tile, number);
  std::string channel = cat(end == 0 ? "MM2S" : "S2MM", " channel ", number);
  // Packets of several fifos may take one channel.
  if (op.getPacket())
    return;
  if (Operation *other =
          check.claim(op, channel + check.identify(op->getOperand(end))))
    check.error(op, "two fifos ask for ", channel, " of ", describe(tile))
        .note(idOf(other), "the other is defined here");
}

static void checkEnd(Checker &check, FifoOp op, unsigned end,
                     const TileInfo &tile) {
  EndPortAttr port = op.getEndPort(end);
  if (op.isStreamEnd(end))
    checkCorePort(check, op, end, tile);
  else if (port && port.getBundle() != WireBundle::DMA)
    check.error(op, "a fifo ends at a DMA or a Core port, and not at ",
                stringifyWireBundle(port.getBundle()));
  else if (tile.limits().memoryBytes == 0 && !dmaFeature(op, end).empty())
    check.error(op, "the end of a fifo on a shim tile cannot have ",
                dmaFeature(op, end));
  else if (check.strict && port && port.getChannel())
    claimChannel(check, op, end, tile);
}

static void checkObjects(Checker &check, FifoOp op) {
  MemRefType whole = op.getObjectType();
  MemRefType part = op.getConsumerObjectType();
  if (whole.getElementType() != part.getElementType() ||
      (whole != part && (part.getNumElements() <= 0 ||
                         whole.getNumElements() % part.getNumElements() != 0)))
    check.fatal(op, "objects of ", debugString(whole),
                " do not divide into objects of ", debugString(part));
  else if (check.strict && whole.getNumElements() <= 0)
    check.fatal(op, "the objects of a fifo need at least one element");
  else if (check.strict)
    checkElementType(check, op, whole);

  ArrayAttr contents = op.getInitValuesAttr();
  if (contents && std::cmp_not_equal(contents.size(), op.getDepth(0)))
    check.error(op, "the producer has ", counted(op.getDepth(0), "object"),
                ", and there ", contents.size() == 1 ? "is " : "are ",
                counted(contents.size(), "initial value"));
  else if (contents && check.strict)
    for (auto each : contents.getAsRange<ElementsAttr>())
      checkContents(check, op, whole, each);
}

static void checkOp(Checker &check, FifoOp op) {
  if (!checkShape(check, op))
    return;
  bool hasMemTile = false;
  for (auto [end, value] : llvm::enumerate(op->getOperands())) {
    std::optional<TileInfo> tile = check.tile(op, value);
    if (!tile)
      return;
    hasMemTile |= tile->kind == TileKind::Memory;
    checkEnd(check, op, end, *tile);
  }
  checkObjects(check, op);

  if (PacketInfoAttr packet = op.getPacket()) {
    if (op.getTransportMode() == TransportMode::SharedMem)
      check.error(op, "a fifo in shared memory sends no packets");
    checkPacket(check, op, packet.getPktType(), packet.getPktId().value_or(0));
  }
  if (std::optional<int32_t> runs = op.getIterCount()) {
    if (*runs < 1 || std::cmp_greater(*runs, maxTaskRuns))
      check.error(op, "iter_count is 1 to ", maxTaskRuns, ", and not ", *runs);
    else if (!hasMemTile && !op.isStreamEnd(0))
      check.require(Feature::IterCountOnCoreTile,
                    {Rule::InvalidOp, idOf(op),
                     "iter_count needs a mem tile at one end of the fifo"});
  }
  if (op.getPadValue() != 0 && !op.getPadDimensions())
    check.error(op, "padValue needs padDimensions");
  else if (op.getPadValue() != 0 && !check.device.architecture->padValue)
    check.error(op, check.device.name, " can pad only with zero");
}

static FifoOp resolveFifo(Checker &check, Operation *op,
                          FlatSymbolRefAttr name) {
  return check.resolveAs<FifoOp>(op, name, "an aie.objectfifo");
}

static void checkOp(Checker &check, FifoAllocateOp op) {
  FifoOp fifo = resolveFifo(check, op, op.getObjFifoNameAttr());
  if (!check.tile(op, op.getDelegateTile()) || !fifo)
    return;
  std::string_view obstacle;
  if (fifo.getConsumerTiles().size() > 1)
    obstacle = "several consumers";
  else if (fifo.getTransportMode() == TransportMode::Dma)
    obstacle = "the DMA as its path";
  else if (fifo.isStreamEnd(0) || fifo.isStreamEnd(1))
    obstacle = "a Core port";
  else if (fifo.getRepeatCount())
    obstacle = "a repeat_count";
  else if (!fifo.getDimensionsToStream().empty())
    obstacle = "dimensionsToStream";
  if (!obstacle.empty())
    check
        .error(op,
               "aie.objectfifo.allocate needs a fifo in shared memory, but ",
               symbol(fifo.getSymName()), " has ", obstacle)
        .note(idOf(fifo), "it is defined here");
  else if (Operation *other =
               check.claim(op, cat("allocate ", fifo.getSymName()));
           other && check.strict)
    check.error(op, symbol(fifo.getSymName()), " is allocated twice")
        .note(idOf(other), "the first time is here");
}

static void checkOp(Checker &check, FifoExternalBuffersOp op) {
  if (!check.tile(op, op.getTile(), TileKind::Shim) || !check.strict)
    return;
  resolveFifo(check, op, op.getObjFifoNameAttr());
  for (Value buffer : op.getExternalBuffers())
    if (!buffer.getDefiningOp<ExternalBufferOp>())
      check.error(op, "each buffer must come from aie.external_buffer");
}

/// The end of `fifo` that `core` has at `port`, if it has one.
static std::optional<unsigned> endOf(Checker &check, FifoOp fifo, FifoPort port,
                                     CoreOp core) {
  unsigned first = port == FifoPort::Produce ? 0 : 1;
  unsigned last = port == FifoPort::Produce ? 1 : fifo->getNumOperands();
  for (unsigned end = first; end < last; ++end)
    if (fifo->getOperand(end) == core.getTile())
      return end;
  for (unsigned end = first; end < last; ++end)
    if (check.sameTile(fifo->getOperand(end), core.getTile()))
      return end;
  return std::nullopt;
}

/// Checks an acquire or a release, and returns the fifo that it may use.
template <typename Op>
static FifoOp checkAccess(Checker &check, Op op) {
  auto core = op->template getParentOfType<CoreOp>();
  if (!core) {
    check.error(op, nameOf(op), " must be inside an aie.core");
    return nullptr;
  }
  std::optional<FifoPort> port = op.getPort();
  if (!port) {
    check.resolve<CoreEndpointOp>(
        op, op.getObjFifoNameAttr(),
        "a core endpoint, as it has neither Produce nor Consume");
    return nullptr;
  }
  FifoOp fifo = resolveFifo(check, op, op.getObjFifoNameAttr());
  if (!fifo)
    return nullptr;
  std::optional<unsigned> end = endOf(check, fifo, *port, core);
  if (!end) {
    // The core's other uses of that end have the same cause.
    if (!check.claim(op, cat("wrong end ", stringifyFifoPort(*port), " ",
                             check.identify(core.getTile()), " ",
                             fifo.getSymName())))
      check
          .error(op, "this core is not ",
                 port == FifoPort::Produce ? "the producer" : "a consumer",
                 " of ", symbol(fifo.getSymName()))
          .note(idOf(core),
                cat("it runs on ", describe(*tileInfo(core.getTile()))))
          .note(idOf(fifo), "the fifo is defined here");
    return nullptr;
  }
  if (check.strict && fifo.isStreamEnd(*end))
    check.error(op, "this end of ", symbol(fifo.getSymName()),
                " is a Core port, which has no objects; use aie.",
                port == FifoPort::Produce ? "put_stream" : "get_stream");
  return fifo;
}

static void checkOp(Checker &check, FifoAcquireOp op) {
  if (std::cmp_not_equal(op.getSize(), op->getNumResults())) {
    check.error(op, "an acquire of ", counted(op.getSize(), "object"),
                " needs a result for each, and has ", op->getNumResults());
    return;
  }
  FifoOp fifo = checkAccess(check, op);
  if (!fifo)
    return;
  MemRefType wanted = op.getPort() == FifoPort::Produce
                          ? fifo.getObjectType()
                          : fifo.getConsumerObjectType();
  for (Type type : op->getResultTypes()) {
    if (type == wanted)
      continue;
    check
        .error(op, "the objects of ", symbol(fifo.getSymName()), " are ",
               debugString(wanted), ", and not ", debugString(type))
        .note(idOf(fifo), "the fifo is defined here");
    return;
  }
}

static void checkOp(Checker &check, FifoReleaseOp op) {
  checkAccess(check, op);
}

static void checkOp(Checker &check, FifoRearmBindingOp op) {
  size_t channels = op.getChannelTiles().size();
  auto fits = [&](std::optional<ArrayRef<int32_t>> list) {
    return !list || list->size() == channels;
  };
  if (!fits(op.getChannelDirs()) || !fits(op.getChannelIndices()) ||
      !fits(op.getHeadBdIds()) || !fits(op.getRepeatCounts()) ||
      op.getLockInits().size() != op.getLocks().size())
    check.error(op, "each list needs one entry for each channel or lock");
  if (op.getHeadBdIds().has_value() != op.getRepeatCounts().has_value())
    check.error(op, "head_bd_ids and repeat_counts go together");
  if (!llvm::all_of(op.getChannelDirs(),
                    [](int32_t each) { return each == 0 || each == 1; }))
    check.error(op, "a direction is 0 for S2MM or 1 for MM2S");
  for (Value value : op.getChannelTiles())
    if (auto tile = check.tile(op, value);
        tile && tile->limits().memoryBytes == 0)
      check.error(op, "the channels of a shim tile cannot be rearmed");
  for (Value lock : op.getLocks())
    if (!lock.getDefiningOp<LockOp>())
      check.error(op, "each lock must come from aie.lock");
}

static void checkOp(Checker &check, PoolOp op) {
  if (!check.tile(op, op.getTile()))
    return;
  for (ArrayAttr list : {op.getBuffersAttr(), op.getLocksAttr()})
    if (list && std::cmp_not_equal(list.size(), op.getDepth()))
      check.error(op, "a pool of depth ", op.getDepth(),
                  " lists that many buffers or locks, and not ", list.size());
  auto type = cast<MemRefType>(op.getElemType());
  if (check.strict)
    checkElementType(check, op, type);
  int64_t elements = type.getNumElements();
  int64_t previous = -1;
  for (SegmentOp segment : check.opsIn<SegmentOp>(op.getBodyRegion())) {
    int64_t end = int64_t{segment.getOffset()} + segment.getSize();
    if (segment.getOffset() <= previous)
      check.error(segment, "the segments of a pool go by rising offset");
    else if (check.strict && end > elements)
      check.error(segment, "the segment ends at element ", end,
                  ", and the pool's objects have ", elements);
    previous = segment.getOffset();
  }
}

void checkFifoOp(Checker &check, Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case<FifoOp, FifoAllocateOp, FifoExternalBuffersOp, FifoAcquireOp,
            FifoReleaseOp, FifoRearmBindingOp, PoolOp>(
          [&](auto each) { checkOp(check, each); })
      .Case([&](FifoLinkOp link) { checkLink(check, link); })
      .Case([&](FifoRegisterProcessOp each) {
        resolveFifo(check, op, each.getObjFifoNameAttr());
      })
      .Case<CoreEndpointOp, DmaEndpointOp>([&](auto each) {
        check.tile(op, each.getTile());
        check.resolve<PoolOp>(op, each.getPoolAttr(), "an aie.objectfifo.pool");
      });
}

} // namespace tileproof::rules
