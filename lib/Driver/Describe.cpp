#include "Driver/Describe.h"

#include "Dialect/IR/OpIds.h"
#include "Dialect/IR/Ops.h"
#include "Driver/Pipeline.h"
#include "Elaborate/ResourceUsage.h"
#include "Support/Wording.h"
#include "Target/Registers.h"
#include "Target/UnitRegisters.h"
#include "Trace/Format.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof {

static std::string describe(const TargetModel &device, Coord tile) {
  return cat(nameOf(device.kindOf(tile)), " ", tile);
}

static std::string describeTile(const ResourceUsage &usage, Value value) {
  TileInfo tile = *tileInfo(value);
  std::optional<Coord> place = usage.placeOf(value);
  if (usage.doubt())
    return cat(nameOf(tile.kind), " of ", tile.device->name,
               "\nWhat it holds is not known: ", usage.doubt()->message);
  const TileLimits &limits = tile.limits();
  std::string text = cat(describe(*tile.device, *place), " of ",
                         tile.device->name, tile.coord() ? "" : ", as placed");
  auto add = [&](std::string_view what, uint64_t used, uint64_t limit) {
    if (limit != 0)
      text += cat("\n", used, " of ", limit, " ", what);
  };
  add("bytes", usage.bytesUsed(*place), limits.memoryBytes);
  add("locks", usage.locksUsed(*place), limits.locks);
  add("descriptors", usage.descriptorsUsed(*place), limits.descriptors);
  for (Direction direction : {Direction::S2MM, Direction::MM2S})
    add(cat(nameOf(direction), " channels"),
        usage.channelsUsed(*place, direction), limits.channels);
  return text;
}

static std::string describeFifo(const ResourceUsage &usage, FifoOp fifo) {
  std::string text = cat("@", fifo.getSymName(), ": objects of ",
                         counted(byteSize(fifo.getObjectType()), "byte"));
  if (usage.doubt())
    return cat(text, "\nWhere they lie is not known: ", usage.doubt()->message);
  const Configuration &configuration = usage.design->configuration;
  for (const Pool *pool : usage.poolsOf(fifo))
    text += cat("\na pool of ", pool->buffers.size(), " on ",
                describe(*configuration.device, pool->tile),
                pool->overriddenDepth
                    ? ", as its core's largest acquire overrides the depth"
                    : "");
  for (const auto &[port, payload] : configuration.payloads)
    if (usage.opAt(payload.at) == fifo)
      text += cat("\n", port.sends() ? "sent by " : "received by ", port);
  return text;
}

static std::string nameOf(const RegisterPlace &place) {
  std::string channel = cat(nameOf(place.block->direction), " ", place.unit);
  switch (place.block->kind) {
  case Register::BufferDescriptor:
    return cat("word ", place.word, " of BD ", place.unit);
  case Register::ChannelControl:
    return "the control of " + channel;
  case Register::ChannelQueue:
    return "the task queue of " + channel;
  case Register::ChannelStatus:
    return "the status of " + channel;
  case Register::LockValue:
    return cat("the value of lock ", place.unit);
  case Register::LockRequest:
    return "a request to a lock";
  case Register::SwitchOutput:
    return cat("the setting of the switch's output ", place.unit);
  case Register::SwitchInput:
    return cat("the setting of the switch's input ", place.unit);
  case Register::SwitchRules:
    return cat("packet rule ", place.word, " of the switch's input ",
               place.unit);
  case Register::ShimMux:
    return "the multiplexer";
  case Register::CoreControl:
    return "the core's control";
  case Register::CoreStatus:
    return "the core's status";
  case Register::ProgramMemory:
    return "the program memory";
  default:
    return "a register";
  }
}

static std::string nameOfTraceRegister(const TargetModel &device, Coord tile,
                                       uint32_t offset) {
  using enum UnitField;
  constexpr auto names = std::to_array<std::pair<UnitField, std::string_view>>(
      {{StartEvent, "a trace unit's mode, start and stop"},
       {PacketId, "a trace unit's packet header"},
       {SlotEvent, "the events that a trace unit records"},
       {ComboInput, "the inputs of the combo events"},
       {ComboLogic, "the logic of the combo events"},
       {EdgeEvent, "the edge detectors"},
       {PortIndex, "the ports that events watch"},
       {TimerResetEvent, "the timer's control"},
       {BroadcastEvent, "the event of a broadcast line"},
       {GeneratedEvent, "the register that raises an event"},
       {SelectedChannel, "the channels that events watch"}});
  constexpr unsigned mostFields = 16;
  for (trace::UnitKind unit : unitsOf(device.kindOf(tile)))
    for (auto [kind, name] : names)
      for (unsigned index = 0; index < mostFields; ++index)
        if (auto field = findField(*device.architecture, unit, kind, index);
            field && field->address == offset)
          return std::string(name);
  return "";
}

static std::string describeAddress(Operation *op, uint32_t address) {
  const TargetModel &device = *targetOf(op);
  auto [tile, offset] = splitAddress(*device.architecture, address);
  auto column = op->getAttrOfType<IntegerAttr>("column");
  auto row = op->getAttrOfType<IntegerAttr>("row");
  if (column && row)
    tile = {static_cast<int32_t>(column.getInt()),
            static_cast<int32_t>(row.getInt())};
  std::string text = "0x" + llvm::utohexstr(offset);
  if (!device.contains(tile))
    return cat(text, " of tile ", tile, ", which ", device.name, " lacks");
  std::string name = nameOfTraceRegister(device, tile, offset);
  if (offset < device.limits(tile).memoryBytes)
    name = "data memory";
  else if (auto place = RegisterMap(device, tile).locate(offset);
           place && name.empty())
    name = nameOf(*place);
  return cat(text, " of ", describe(device, tile), ": ",
             name.empty() ? "no register that tileproof knows" : name);
}

/// The constant address in a tile that an op writes or reads, if it has one.
static std::optional<uint32_t> addressOf(Operation *op) {
  if (op->getAttr("buffer"))
    return std::nullopt;
  if (isa<aiex::Write32Op, aiex::MaskWrite32Op, aiex::MaskPollOp,
          aiex::BlockWriteValuesOp>(op))
    return getConstantIntValue(op->getOperand(0));
  if (auto patch = dyn_cast<aiex::AddressPatchOp>(op))
    return patch.getAddrVal() ? getConstantIntValue(patch.getAddrVal())
                              : patch.getAddr();
  if (isa<aiex::BlockWriteOp, aiex::ControlPacketOp>(op))
    return op->getAttrOfType<IntegerAttr>("address").getUInt();
  return std::nullopt;
}

static std::string describeOp(Operation *op) {
  auto device = op->getParentOfType<DeviceOp>();
  if (!device || !targetOf(device))
    return "";
  if (auto fifo = dyn_cast<FifoOp>(op))
    return describeFifo(ResourceUsage(device), fifo);
  if (isa<TileOp, LogicalTileOp>(op))
    return describeTile(ResourceUsage(device), op->getResult(0));
  if (std::optional<uint32_t> address = addressOf(op))
    return describeAddress(op, *address);
  if (isa<arith::ConstantOp>(op))
    for (OpOperand &use : op->getUses())
      if (auto address = addressOf(use.getOwner());
          address && use.getOperandNumber() == 0)
        return describeAddress(use.getOwner(), *address);
  return "";
}

std::string describeLine(Pipeline &pipeline, uint32_t line) {
  std::string text;
  if (ModuleOp module = pipeline.fragment())
    module->walk([&](Operation *op) {
      if (text.empty() && idOf(op).start().line == line)
        text = describeOp(op);
    });
  return text;
}

} // namespace tileproof
