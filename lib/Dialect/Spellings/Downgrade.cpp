#include "Dialect/Spellings/Downgrade.h"

#include "Dialect/IR/DmaOps.h"
#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/RegisterOps.h"
#include "Dialect/IR/SequenceOps.h"
#include "Dialect/IR/TraceOps.h"
#include "Dialect/Spellings/Ages.h"
#include "Dialect/Spellings/OldNames.h"
#include "Dialect/Spellings/Spelling.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tileproof::aie {

constexpr Spelling::Attributes braces;

static void respellPath(FifoOp op) {
  Builder builder(op);
  if (!op.getTransport() || op.getTransportMode() == TransportMode::SharedMem)
    return;
  if (PacketInfoAttr packet = op.getPacket()) {
    if (packet.getPktType() != 0)
      return;
    op->setAttr("packet", builder.getUnitAttr());
    if (std::optional<uint16_t> id = packet.getPktId())
      op->setAttr("packet_id",
                  builder.getI8IntegerAttr(static_cast<int8_t>(*id)));
  }
  if (op.getTransportMode() == TransportMode::Dma)
    op->setAttr("via_DMA", builder.getBoolAttr(true));
  op.removeTransportAttr();
}

static void respellPorts(FifoOp op) {
  Builder builder(op);
  SmallVector<int32_t> channels;
  SmallVector<int32_t> streamPorts;
  for (unsigned end = 0; end < op->getNumOperands(); ++end) {
    EndPortAttr port = op.getEndPort(end);
    int32_t number = port ? port.getChannel().value_or(-1) : -1;
    channels.push_back(op.isStreamEnd(end) ? -1 : number);
    if (op.isStreamEnd(end))
      streamPorts.push_back(number);
  }
  if (!llvm::all_equal(streamPorts))
    return;
  if (!streamPorts.empty()) {
    int32_t ends = streamPorts.size() == 2 ? 2 : !op.isStreamEnd(0);
    op->setAttr("aie_stream", builder.getI32IntegerAttr(ends));
    op->setAttr("aie_stream_port", builder.getI32IntegerAttr(streamPorts[0]));
  }
  if (channels[0] != -1)
    op->setAttr("prod_dma_channel", builder.getI32IntegerAttr(channels[0]));
  channels.erase(channels.begin());
  if (*llvm::max_element(channels) != -1)
    op->setAttr("cons_dma_channels", builder.getDenseI32ArrayAttr(channels));
  op.removeProdPortAttr();
  op.removeConsPortsAttr();
}

/// The argument that newer compilers add for the traces.
static int32_t appendedArgument(TraceHostConfigOp op) {
  return static_cast<int32_t>(op->getParentRegion()->getNumArguments());
}

/// The inverse of what the reader's text layer does for LLVM 24.
static void unbraceClauses(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (name == "memref.alloca" && op->getNumOperands() == 0 &&
      op->getAttr("alignment")) {
    Spelling text(op, {"alignment"});
    text << "() alignment = "
         << op->getAttrOfType<IntegerAttr>("alignment").getInt() << braces
         << " : " << op->getResult(0).getType();
    text.replace();
  } else if (name == "vector.extract_strided_slice") {
    Spelling text(op, {"offsets", "sizes", "strides"});
    text << " " << op->getOperand(0) << " offsets = " << op->getAttr("offsets")
         << ", sizes = " << op->getAttr("sizes")
         << ", strides = " << op->getAttr("strides") << braces << " : "
         << op->getOperand(0).getType() << " to " << op->getResult(0).getType();
    text.replace();
  }
}

// The functions below return false if a number that was a literal is computed.

static bool respell(aiex::SetLockOp op) {
  std::optional<int64_t> value = getConstantIntValue(op.getValue());
  if (value)
    (Spelling(op) << "(" << op.getLock() << ", " << *value << ")" << braces)
        .replace();
  return value.has_value();
}

static bool respell(UseLockOp op) {
  std::optional<int64_t> value = getConstantIntValue(op.getValue());
  if (!value)
    return false;
  Spelling text(op, {"action", "blocking"});
  text << "(" << op.getLock() << ", " << stringifyLockAction(op.getAction())
       << ", " << *value;
  if (std::optional<LockBlocking> blocking = op.getBlocking())
    text << ", " << stringifyLockBlocking(*blocking);
  (text << ")" << braces).replace();
  return true;
}

static bool respell(DmaBdOp op) {
  std::optional<int64_t> offset = getConstantIntValue(op.getMixedOffset());
  OpFoldResult given = op.getMixedLength();
  std::optional<int64_t> length =
      given ? getConstantIntValue(given) : std::nullopt;
  auto sizes = getConstantIntValues(op.getMixedSizes());
  auto strides = getConstantIntValues(op.getMixedStrides());
  if (!offset || !length || !sizes || !strides)
    return false;
  Spelling text(op, {"static_offset", "static_len", "static_sizes",
                     "static_strides", "pad_dimensions"});
  text << "(" << op.getBuffer() << " : " << op.getBuffer().getType() << ", "
       << *offset << ", " << *length;
  auto list = [&](auto &&items, auto print) {
    StringRef separator = ", [";
    for (auto item : items) {
      text << std::exchange(separator, ", ");
      print(item);
    }
    text << (separator == ", " ? "]" : "");
  };
  list(llvm::zip_equal(*sizes, *strides), [&](auto step) {
    text << "<size = " << std::get<0>(step)
         << ", stride = " << std::get<1>(step) << ">";
  });
  list(op.getPadDimensions().value_or(ArrayRef<PaddingAttr>()),
       [&](PaddingAttr pad) {
         text << "<const_pad_before = " << pad.getConstPadBefore()
              << ", const_pad_after = " << pad.getConstPadAfter() << ">";
       });
  (text << ")" << braces).replace();
  return true;
}

static bool respell(aiex::RtpWriteOp op) {
  std::optional<int64_t> value = getConstantIntValue(op.getValue());
  if (value)
    (Spelling(op, {"buffer", "index"})
     << "(" << op.getBufferAttr() << ", " << op.getIndex() << ", " << *value
     << ")" << braces)
        .replace();
  return value.has_value();
}

/// Makes attributes of all the operands.
static bool respellAsAttributes(Spelling text, Operation *op, bool isUnsigned,
                                ArrayRef<StringRef> names) {
  Builder builder(op);
  for (auto [name, operand] : llvm::zip_equal(names, op->getOperands())) {
    std::optional<int64_t> value = getConstantIntValue(operand);
    if (!value)
      return false;
    text.attributes.set(
        name, isUnsigned
                  ? builder.getUI32IntegerAttr(static_cast<uint32_t>(*value))
                  : builder.getI32IntegerAttr(static_cast<int32_t>(*value)));
  }
  (text << braces).replace();
  return true;
}

static bool respell(aiex::PushQueueOp op) {
  Spelling text(op, {"column", "row", "direction", "channel"});
  text << "(" << op.getColumn() << ", " << op.getRow() << ", "
       << stringifyChannelDir(op.getDirection()) << " : " << op.getChannel()
       << ")";
  return respellAsAttributes(text, op, /*isUnsigned=*/false,
                             {"repeat_count", "bd_id"});
}

static bool respell(TraceHostConfigOp op) {
  Spelling text(op, {"buffer_size", "arg_idx", "reuse_output_buffer", "routing",
                     "egress_shim_col"});
  text << " buffer_size = " << op.getBufferSize() << " arg_idx = "
       << (op.getReuseOutputBuffer()
               ? -1
               : op.getArgIdx().value_or(appendedArgument(op)));
  (text << braces).replace();
  return true;
}

static bool respell(FifoAcquireOp op) {
  if (!op.getPort())
    return true;
  Type object = op->getResult(0).getType();
  auto subviewType = [&](Spelling &text) {
    text << " : !aie.objectfifosubview<" << object << ">";
  };
  Spelling text(op, {"objFifo_name", "port", "size"});
  text << braces << " " << op.getObjFifoNameAttr() << "("
       << stringifyFifoPort(*op.getPort()) << ", " << op.getSize() << ")";
  subviewType(text);
  Value subview = text.create(object)->getResult(0);
  for (OpResult result : op->getResults()) {
    if (result.use_empty())
      continue;
    Spelling access = Spelling::before(op);
    access << subviewAccessName << " " << subview << "["
           << result.getResultNumber() << "]";
    subviewType(access);
    access << " -> " << object;
    result.replaceAllUsesWith(access.create(object)->getResult(0));
  }
  op.erase();
  return true;
}

static bool respellForApril(Operation *op) {
  auto words = [&](bool isUnsigned, ArrayRef<StringRef> names) {
    return respellAsAttributes(Spelling(op), op, isUnsigned, names);
  };
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case<UseLockOp, DmaBdOp, FifoAcquireOp, TraceHostConfigOp,
            aiex::SetLockOp, aiex::RtpWriteOp, aiex::PushQueueOp>(
          [](auto each) { return respell(each); })
      .Case([&](aiex::Write32Op) { return words(true, {"address", "value"}); })
      .Case([&](aiex::MaskWrite32Op) {
        return words(true, {"address", "value", "mask"});
      })
      .Case([&](aiex::AddressPatchOp) { return words(false, {"arg_plus"}); })
      .Case([&](aiex::SyncOp) {
        return words(false, {"column", "row", "direction", "channel",
                             "column_num", "row_num"});
      })
      .Default(true);
}

/// Returns what cannot be spelt, if anything.
static std::string downgradeOp(Operation *op, Vintage vintage) {
  if (auto fifo = dyn_cast<FifoOp>(op); fifo && vintage < Vintage::Newest) {
    respellPath(fifo);
    respellPorts(fifo);
  }
  if (auto config = dyn_cast<TraceHostConfigOp>(op);
      config && config.getArgIdx() == appendedArgument(config))
    config.removeArgIdxAttr();
  if (std::string what = whatIsUnspellable(op, vintage); !what.empty())
    return what;

  StringRef name = op->getName().getStringRef();
  bool spelt = true;
  if (vintage == Vintage::April2026)
    spelt = respellForApril(op);
  else if (auto set = dyn_cast<aiex::SetLockOp>(op))
    spelt = vintage == Vintage::Newest || respell(set);
  else
    unbraceClauses(op);
  return spelt ? "" : (name + " with a computed number").str();
}

LogicalResult downgrade(Operation *root, Vintage vintage) {
  // Constants may go, and none of them needs a look.
  SmallVector<Operation *> ops;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!op->hasTrait<OpTrait::ConstantLike>())
      ops.push_back(op);
  });
  bool complete = true;
  for (Operation *op : ops) {
    Location where = op->getLoc();
    std::string what = downgradeOp(op, vintage);
    if (what.empty())
      continue;
    complete = false;
    if (vintage == Vintage::April2026) {
      emitError(where, "mlir-aie of April 2026 has no spelling for ") << what;
      continue;
    }
    InFlightDiagnostic warning = emitWarning(where, "mlir-aie has no ");
    warning << (vintage == Vintage::Merged ? "merged" : "current")
            << " spelling for " << what << ", so it is printed in its newest";
    if (auto config = dyn_cast<TraceHostConfigOp>(op))
      warning.attachNote() << "today's compiler ignores it, and sends the "
                              "traces to argument "
                           << appendedArgument(config);
  }
  return success(complete || vintage != Vintage::April2026);
}

} // namespace tileproof::aie
