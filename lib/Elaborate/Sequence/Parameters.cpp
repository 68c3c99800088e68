#include "Elaborate/Sequence/Parameters.h"

#include "Elaborate/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace tileproof {
namespace {

/// What the names of the locks that are added here start with.
constexpr StringLiteral lockPrefix = "scratchpad_parameters_of_";

/// Marks the buffers that are added here, each of which holds one parameter for
/// one core.
constexpr StringLiteral parameterAttribute = "tileproof.parameter";

TypedAttr readScratchpad(Elaboration &work, aiex::ParameterOp parameter) {
  uint32_t word = 0;
  for (auto [place, each] : llvm::enumerate(work.options.scratchpad))
    if (findParameter(work, nullptr, place) == parameter)
      word = isForCores(parameter) ? each >> 2 : each;
  Type type = parameter.getType();
  APInt bits = APInt(32, word).sextOrTrunc(
      type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 64);
  if (auto number = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, APFloat(number.getFloatSemantics(), bits));
  return type.isIntOrIndex() ? IntegerAttr::get(type, bits) : nullptr;
}

/// As the compiler does, gives the core a buffer that the sequence fills.
Value readThroughBuffer(aie::CoreOp core, aiex::ReadParameterOp read) {
  OpBuilder builder(core);
  auto buffer = aie::BufferOp::create(
      builder, read.getLoc(), TypeRange{MemRefType::get({1}, read.getType())},
      ValueRange{core.getTile()});
  buffer->setAttr(parameterAttribute, read.getParameterAttr());
  builder.setInsertionPoint(read);
  Value first = arith::ConstantIndexOp::create(builder, read.getLoc(), 0);
  return memref::LoadOp::create(builder, read.getLoc(), buffer, first);
}

TypedAttr attributeOf(Elaboration &work, aiex::ParameterOp parameter) {
  if (!parameter)
    return nullptr;
  auto given = work.options.parameters.find(parameter.getSymName().str());
  if (given != work.options.parameters.end())
    return parseParameter(parameter, given->second);
  if (!work.options.scratchpad.empty())
    return readScratchpad(work, parameter);
  if (!work.options.parametersAreZero)
    return nullptr;
  Finding zero(Rule::ParameterNotGiven, idOf(parameter),
               cat("@", parameter.getSymName(),
                   " was not given, and is taken as 0; give it with "
                   "--parameter=",
                   parameter.getSymName(), "=VALUE"));
  if (!llvm::is_contained(work.design.warnings.findings(), zero))
    work.design.warnings.add(std::move(zero));
  return parseParameter(parameter, "0");
}

/// The host shifts a core's parameter left by two bits, and the core shifts it
/// back with no sign.
TypedAttr asDelivered(Elaboration &work, aiex::ReadParameterOp read,
                      TypedAttr value) {
  constexpr unsigned deliveredBits = 30;
  auto number = dyn_cast<IntegerAttr>(value);
  if (!number || number.getValue().isIntN(deliveredBits))
    return value;
  APInt delivered = number.getValue().getLoBits(deliveredBits);
  work.design.warnings.add(Rule::ParameterTruncated, idOf(read),
                           cat("@", read.getParameter(), " is given as ",
                               number.getValue().getSExtValue(),
                               ", but only its low ", deliveredBits,
                               " bits reach a core, which reads ",
                               delivered.getZExtValue()));
  return IntegerAttr::get(number.getType(), delivered);
}

void waitForValues(aie::CoreOp core, Coord tile, ArrayRef<Operation *> waits) {
  OpBuilder builder(core);
  Value lock = aie::LockOp::create(
      builder, core.getLoc(), builder.getIndexType(), core.getTile(), nullptr,
      nullptr,
      builder.getStringAttr(cat(lockPrefix.str(), tile.column, "_", tile.row)));
  auto wait = [&](Location at, aie::LockAction action) {
    aie::UseLockOp::create(builder, at, lock, action,
                           arith::ConstantIntOp::create(builder, at, 1, 32),
                           aie::LockBlockingAttr());
  };
  for (Operation *op : waits) {
    builder.setInsertionPoint(op);
    wait(op->getLoc(), aie::LockAction::AcquireGreaterEqual);
    op->erase();
  }
  if (waits.empty()) {
    builder.setInsertionPointToStart(&core.getBody().front());
    wait(core.getLoc(), aie::LockAction::Acquire);
  }
  core.setEmitParameterSyncPreamble(false);
}

} // namespace

TypedAttr parseParameter(aiex::ParameterOp parameter, StringRef text) {
  Type type = parameter.getType();
  if (double number = 0; isa<FloatType>(type))
    return text.getAsDouble(number) ? nullptr : FloatAttr::get(type, number);
  int64_t number = 0;
  if (!type.isIntOrIndex() || text.getAsInteger(0, number))
    return nullptr;
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  if (!llvm::isIntN(width, number) && !llvm::isUIntN(width, number))
    return nullptr;
  return IntegerAttr::get(
      type, APInt(width, number, /*isSigned=*/true, /*implicitTrunc=*/true));
}

aiex::ParameterOp findParameter(Elaboration &work, FlatSymbolRefAttr name,
                                std::optional<uint8_t> place) {
  uint32_t index = 0;
  for (auto parameter :
       work.design.device->getParentRegion()->getOps<aiex::ParameterOp>())
    if (name ? name.getValue() == parameter.getSymName()
             : place == parameter.getStateTableIdx().value_or(index++))
      return parameter;
  return nullptr;
}

std::optional<int64_t> valueOf(Elaboration &work, aiex::ParameterOp parameter,
                               Operation *neededBy) {
  TypedAttr value = attributeOf(work, parameter);
  if (auto number = dyn_cast_or_null<FloatAttr>(value))
    return number.getValue().bitcastToAPInt().getLimitedValue();
  if (value)
    return cast<IntegerAttr>(value).getValue().trySExtValue();
  if (neededBy && work.design.unsupported.findings().empty())
    work.design.unsupported.add(
        Rule::UnknownControl, idOf(neededBy),
        "this depends on a scratchpad parameter; give it with "
        "--parameter=NAME=VALUE");
  return std::nullopt;
}

bool isForCores(aiex::ParameterOp parameter) {
  if (parameter.getKind())
    return parameter.getKind() == aie::ParameterKind::Core;
  // Elaboration may have replaced the reads.
  return parameter->getParentOp()
      ->walk([&](Operation *op) {
        auto read = dyn_cast<aiex::ReadParameterOp>(op);
        auto name =
            read ? read.getParameterAttr()
                 : op->getAttrOfType<FlatSymbolRefAttr>(parameterAttribute);
        return name && name.getValue() == parameter.getSymName()
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

std::vector<WriteMemory> parameterWrites(Elaboration &work) {
  std::vector<WriteMemory> writes;
  if (work.options.scratchpad.empty())
    return writes;
  for (auto op : work.design.device.getOps<aie::BufferOp>())
    if (auto name = op->getAttrOfType<FlatSymbolRefAttr>(parameterAttribute)) {
      const Buffer &buffer =
          work.configuration.buffers[work.design.buffers.at(op)];
      writes.push_back(
          {buffer.tile, buffer.address,
           static_cast<uint32_t>(
               valueOf(work, findParameter(work, name)).value_or(0))});
    }
  return writes;
}

std::optional<uint32_t> scratchpadWord(Elaboration &work, uint8_t place) {
  aiex::ParameterOp parameter = findParameter(work, nullptr, place);
  if (!parameter && place < work.options.scratchpad.size())
    return work.options.scratchpad[place];
  std::optional<int64_t> value = valueOf(work, parameter);
  if (!value)
    return std::nullopt;
  // The firmware clears two bits, so a core's value is passed above them.
  return static_cast<uint32_t>(*value) << (isForCores(parameter) ? 2 : 0);
}

std::vector<LockId> parameterLocks(const Elaboration &work) {
  std::vector<LockId> locks;
  for (const auto &[lock, info] : work.configuration.locks)
    if (StringRef(info.symbol).starts_with(lockPrefix))
      locks.push_back(lock);
  return locks;
}

void passParameters(Elaboration &work) {
  if (work.design.device->getParentRegion()
          ->getOps<aiex::ParameterOp>()
          .empty())
    return;
  work.design.device.getContext()
      ->loadDialect<arith::ArithDialect, memref::MemRefDialect>();
  for (auto core : work.design.device.getOps<aie::CoreOp>()) {
    SmallVector<aiex::ReadParameterOp> reads;
    SmallVector<Operation *> waits;
    core.walk([&](aiex::ReadParameterOp op) { reads.push_back(op); });
    core.walk([&](aiex::WaitParametersOp op) { waits.push_back(op); });
    if (!core.getBody().empty() &&
        (!waits.empty() ||
         core.getEmitParameterSyncPreamble().value_or(!reads.empty())))
      waitForValues(core, work.tileOf(core.getTile()), waits);
    for (aiex::ReadParameterOp read : reads) {
      TypedAttr value =
          attributeOf(work, findParameter(work, read.getParameterAttr()));
      if (!value || value.getType() != read.getType())
        continue;
      value = asDelivered(work, read, value);
      OpBuilder builder(read);
      read.replaceAllUsesWith(
          work.options.scratchpad.empty()
              ? arith::ConstantOp::create(builder, read.getLoc(), value)
                    .getResult()
              : readThroughBuffer(core, read));
      read.erase();
    }
  }
}

} // namespace tileproof
