// Turns `aie.trace` and `aie.trace.config` ops into register values.

#include "Elaborate/Trace/TraceLowering.h"

#include "Dialect/IR/OpIds.h"
#include "Dialect/IR/Queries.h"
#include "Dialect/IR/RouteOps.h"
#include "Support/Wording.h"
#include "Target/SwitchPorts.h"

#include <set>

using namespace mlir;

namespace tileproof::trace {
namespace {

using Tiles = DenseMap<Value, Coord>;

/// Null if there is none.
template <typename Op>
Op firstIn(Region &region) {
  auto ops = region.getOps<Op>();
  return ops.empty() ? Op() : *ops.begin();
}

std::optional<uint32_t> givenPacketId(aie::TraceOp trace) {
  auto packet = firstIn<aie::TracePacketOp>(trace.getBody());
  return packet ? packet.getId() : std::nullopt;
}

/// The compiler of April 2026 counts from 1 in the order of the text. Later
/// ones go by column and row, and pass over the ids that are in use.
DenseMap<Operation *, uint32_t> choosePacketIds(aie::DeviceOp device,
                                                aie::TraceHostConfigOp host,
                                                const Tiles &tiles) {
  bool later = host && !host.getArgIdx() && !host.getReuseOutputBuffer();
  std::set<uint32_t> taken;
  std::multimap<Coord, Operation *> byTile;
  DenseMap<Operation *, uint32_t> ids;
  for (auto trace : device.getOps<aie::TraceOp>()) {
    if (std::optional<uint32_t> id = givenPacketId(trace)) {
      taken.insert(*id);
      continue;
    }
    later |= static_cast<bool>(firstIn<aie::TracePacketOp>(trace.getBody()));
    byTile.emplace(tiles.lookup(trace.getTile()), trace);
    ids[trace] = byTile.size();
  }
  if (const Compilers &compilers = aie::compilersOf(device);
      !(compilers.isNamed() ? compilers.has(Feature::TraceIdsByTile) : later))
    return ids;

  for (auto flow : device.getOps<aie::PacketFlowOp>())
    taken.insert(flow.getID());
  uint32_t next = 1;
  for (Operation *trace : llvm::make_second_range(byTile)) {
    while (taken.contains(next))
      ++next;
    ids[trace] = next++;
  }
  return ids;
}

class UnitLowering {
public:
  UnitLowering(const TargetModel &device, Coord tile,
               std::optional<aie::TracePacketType> type, FindingList &report)
      : architecture(*device.architecture), tileKind(device.kindOf(tile)),
        report(report) {
    bool memory =
        tileKind == TileKind::Core && type == aie::TracePacketType::Mem;
    result.unit = {tile, memory ? UnitKind::Mem : unitsOf(tileKind).front()};
  }

  /// `receives` says whether the traces leave the array through this tile.
  LoweredTrace lower(aie::TraceOp trace, uint32_t chosenId, bool receives) {
    auto packet = firstIn<aie::TracePacketOp>(trace.getBody());
    current = trace;
    result.packetId = givenPacketId(trace).value_or(chosenId);
    set(UnitField::PacketId, 0, result.packetId, "packet id");
    set(UnitField::PacketType, 0,
        packet ? static_cast<uint32_t>(packet.getType())
               : static_cast<uint32_t>(unit()),
        "packet type");
    for (Operation &op : trace.getBody().getOps()) {
      current = &op;
      TypeSwitch<Operation *>(&op)
          .Case<aie::TraceModeOp, aie::TraceEventOp, aie::TracePortOp,
                aie::TraceComboEventOp, aie::TraceEdgeEventOp>(
              [&](auto setting) { lower(setting); })
          .Case([&](aie::TraceStartOp start) {
            result.startBroadcast = start.getBroadcast();
            lowerTrigger(start, UnitField::StartEvent,
                         receives ? hostStartEvent : StringRef());
          })
          .Case([&](aie::TraceStopOp stop) {
            result.stopBroadcast = stop.getBroadcast();
            lowerTrigger(stop, UnitField::StopEvent,
                         receives ? hostStopEvent : StringRef());
          });
    }
    return std::move(result);
  }

  LoweredTrace lower(aie::TraceConfigOp config) {
    for (auto op : config.getBody().getOps<aie::TraceRegOp>()) {
      current = op;
      StringRef fieldName = op.getField().value_or("");
      std::optional<FieldPlace> field =
          findField(architecture, unit(), op.getRegName(), fieldName);
      if (!field) {
        lacks(cat("trace register '", op.getRegName(), "'",
                  fieldName.empty() ? ""
                                    : cat(" with a field '", fieldName, "'")));
      } else if (fieldName.empty()) {
        result.registers.write(result.unit.tile, field->address,
                               numberOf(op.getValue()),
                               op.getMask().value_or(UINT32_MAX));
      } else {
        set(field, numberOf(op.getValue()), fieldName);
      }
    }
    return std::move(result);
  }

private:
  UnitKind unit() const { return result.unit.kind; }

  void lacks(const std::string &what) {
    report.add(Rule::InvalidOp, idOf(current),
               cat("the ", unitName(unit()), " trace unit of ",
                   architecture.name, " has no ", what));
  }

  void set(std::optional<FieldPlace> field, uint32_t value, StringRef what) {
    if (!field)
      lacks(what.str());
    else if (uint64_t{value} >> field->width != 0)
      lacks(cat(what, " ", value));
    else
      result.registers.set(result.unit.tile, *field, value);
  }
  void set(UnitField kind, unsigned index, uint32_t value, StringRef what) {
    set(findField(architecture, unit(), kind, index), value, what);
  }

  uint32_t numberOf(StringRef event) {
    std::optional<uint32_t> number = findEvent(architecture, unit(), event);
    if (!number)
      lacks(cat("event '", event, "'"));
    return number.value_or(0);
  }
  uint32_t numberOf(Attribute value) {
    if (auto number = dyn_cast<IntegerAttr>(value))
      return number.getValue().getZExtValue();
    if (auto event = dyn_cast<aie::TraceEventAttr>(value))
      return numberOf(event.getName());
    return numberOf(cast<StringAttr>(value).getValue());
  }

  void lower(aie::TraceModeOp op) {
    if (unit() == UnitKind::Core)
      set(UnitField::Mode, 0, static_cast<uint32_t>(op.getMode()), "mode");
  }

  void lower(aie::TraceEventOp op) {
    if (slots < slotCount)
      result.labels[slots] = op.getLabel().value_or("");
    set(UnitField::SlotEvent, slots++, numberOf(op.getEvent()), "slot left");
  }

  void lower(aie::TracePortOp op) {
    StringRef name = stringifyWireBundle(op.getPort());
    bool master = op.getDirection() == aie::ChannelDir::S2MM;
    std::optional<uint32_t> index;
    if (std::optional<Bundle> bundle = findBundle(name))
      index =
          portIndex(architecture, tileKind,
                    {*bundle, static_cast<uint32_t>(op.getChannel()), master});
    if (!index)
      lacks(cat("port ", name, " ", op.getChannel(), " in the direction ",
                stringifyChannelDir(op.getDirection())));
    set(UnitField::PortIndex, op.getSlot(), index.value_or(0), "port");
    set(UnitField::PortIsMaster, op.getSlot(), master, "port");
  }

  void lower(aie::TraceComboEventOp op) {
    set(UnitField::ComboLogic, op.getSlot(),
        static_cast<uint32_t>(op.getLogic()), "combo event");
    // Combo 2 is wired to the other two.
    if (op.getSlot() == 2)
      return;
    set(UnitField::ComboInput, 2 * op.getSlot(), numberOf(op.getEventA()),
        "combo event");
    set(UnitField::ComboInput, 2 * op.getSlot() + 1, numberOf(op.getEventB()),
        "combo event");
  }

  void lower(aie::TraceEdgeEventOp op) {
    set(UnitField::EdgeEvent, op.getSlot(), numberOf(op.getEvent()),
        "edge detection");
    set(UnitField::EdgeRising, op.getSlot(),
        op.getTrigger() != aie::EdgeTrigger::Falling, "edge detection");
    set(UnitField::EdgeFalling, op.getSlot(),
        op.getTrigger() != aie::EdgeTrigger::Rising, "edge detection");
  }

  /// A shim cannot hear its own broadcast, so it takes `sent`, the event that
  /// it puts on the line.
  template <typename Op>
  void lowerTrigger(Op op, UnitField kind, StringRef sent) {
    std::optional<uint32_t> event;
    if (op.getEventAttr())
      event = numberOf(op.getEventAttr());
    else if (op.getBroadcast())
      event = sent.empty()
                  ? broadcastEvent(architecture, unit(), *op.getBroadcast())
                  : numberOf(sent);
    if (!event)
      lacks("such broadcast line");
    set(kind, 0, event.value_or(0), "event");
  }

  const Architecture &architecture;
  TileKind tileKind;
  FindingList &report;
  /// The op that findings are about.
  Operation *current = nullptr;
  unsigned slots = 0;
  LoweredTrace result;
};

} // namespace

LoweredTraces lowerTraces(aie::RuntimeSequenceOp sequence, const Tiles &tiles,
                          FindingList &report) {
  auto deviceOp = sequence->getParentOfType<aie::DeviceOp>();
  const TargetModel &device = *aie::targetOf(deviceOp);
  auto host = firstIn<aie::TraceHostConfigOp>(sequence.getBody());
  DenseMap<Operation *, uint32_t> ids = choosePacketIds(deviceOp, host, tiles);

  LoweredTraces traces;
  for (auto trace : deviceOp.getOps<aie::TraceOp>()) {
    Coord tile = tiles.lookup(trace.getTile());
    auto packet = firstIn<aie::TracePacketOp>(trace.getBody());
    bool receives = host && tile == Coord{host.getEgressShimCol(), 0};
    UnitLowering unit(device, tile,
                      packet ? std::optional(packet.getType()) : std::nullopt,
                      report);
    traces[trace.getSymName().str()] =
        unit.lower(trace, ids.lookup(trace), receives);
  }
  for (auto config : deviceOp.getOps<aie::TraceConfigOp>()) {
    UnitLowering unit(device, tiles.lookup(config.getTile()),
                      config.getPacketType(), report);
    traces[config.getSymName().str()] = unit.lower(config);
  }
  return traces;
}

} // namespace tileproof::trace
