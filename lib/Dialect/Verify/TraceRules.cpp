// The rules of the trace ops.

#include "Dialect/Verify/Rules.h"

#include "Dialect/IR/EventOwners.h"
#include "Target/UnitRegisters.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::rules {

static TileInfo tileOfSetting(Operation *op) {
  return *tileInfo(cast<TraceOp>(op->getParentOp()).getTile());
}

namespace {

/// One generation's events of one module.
struct EventTable {
  const Architecture *architecture;
  EventModule module;

  /// What mlir-aie calls it: "CoreEventAIE2".
  std::string name() const {
    constexpr std::array modules = {"Core", "Mem", "ShimTile", "MemTile"};
    return cat(modules[static_cast<size_t>(module)], "Event",
               architecture == &aie1 ? "AIE" : architecture->name);
  }
  bool inCoreTile() const {
    return module == EventModule::Core || module == EventModule::Mem;
  }
  bool operator==(const EventTable &) const = default;
};

} // namespace

static std::optional<EventTable> findEventTable(StringRef name) {
  for (const Architecture *architecture : {&aie1, &aie2, &aie2p})
    for (EventModule module : {EventModule::Core, EventModule::Mem,
                               EventModule::Shim, EventModule::MemTile})
      if (EventTable table = {architecture, module}; table.name() == name)
        return table;
  return std::nullopt;
}

static std::string suggestEvent(StringRef name, EventTable table) {
  std::span<const std::string> names =
      eventNames(*table.architecture, table.module);
  return suggestion(name, SmallVector<StringRef>(names.begin(), names.end()));
}

/// Checks that the prefix of `Table::EVENT` suits the tile, and the name the
/// prefix.
static bool checkQualified(Checker &check, Operation *op, TraceEventAttr event,
                           EventTable own, bool mustSuit) {
  std::optional<EventTable> table = findEventTable(event.getTable());
  TileInfo tile = tileOfSetting(op);
  if (!table)
    check.error(op, "there is no table of events called ", event.getTable(),
                "; that of this unit is ", own.name());
  else if (mustSuit && table != own &&
           (table->architecture != own.architecture || !table->inCoreTile() ||
            !own.inCoreTile()))
    check.error(op, describe(tile), " of ", check.device.name, " has the ",
                own.name(), " events, and not those of ", table->name());
  else if (!findEvent(*table->architecture, table->module, event.getName()))
    check.error(op, table->name(), " has no event ", event.getName(),
                suggestEvent(event.getName(), *table));
  else
    return true;
  return false;
}

static bool checkEvent(Checker &check, Operation *op, TraceEventAttr event) {
  if (event.getName().empty()) {
    check.error(op, "an event needs a name");
    return false;
  }
  const Architecture &architecture = *check.device.architecture;
  EventModule module =
      cast<TraceOp>(op->getParentOp()).getModule(tileOfSetting(op).kind);
  EventTable own = {&architecture, module};
  bool mustSuit = check.strict || !isa<TraceStartOp, TraceStopOp>(op);
  if (!event.getTable().empty() &&
      !checkQualified(check, op, event, own, mustSuit))
    return false;
  if (!check.strict || findEvent(architecture, module, event.getName()))
    return true;
  bool ofMemory = module == EventModule::Core &&
                  findEvent(architecture, EventModule::Mem, event.getName());
  check.error(op, aie::describe(module), " of ", check.device.name,
              " has no event ", event.getName(),
              ofMemory ? "; the tile's memory module does, which "
                         "'aie.trace.packet type = mem' selects"
                       : suggestEvent(event.getName(), own));
  return false;
}

template <typename Op>
static void checkSlotsOnce(Checker &check, TraceOp trace,
                           std::string_view what) {
  llvm::SmallDenseMap<int32_t, Operation *> users;
  for (Op op : check.opsIn<Op>(trace.getBodyRegion()))
    if (auto [first, isNew] = users.try_emplace(op.getSlot(), op); !isNew)
      check.error(op, what, " slot ", op.getSlot(), " is set twice")
          .note(idOf(first->second), "it is first set here");
}

static void checkOp(Checker &check, TraceOp op) {
  if (!check.tile(op, op.getTile()))
    return;
  auto events = llvm::to_vector(op.getBodyRegion().getOps<TraceEventOp>());
  if (events.size() > slotCount)
    check
        .error(op, "a trace unit records ", slotCount, " events, and ",
               symbol(op.getSymName()), " has ", events.size())
        .note(idOf(events[slotCount]), "this is the first that does not fit");
  checkSlotsOnce<TracePortOp>(check, op, "port");
  checkSlotsOnce<TraceComboEventOp>(check, op, "combo");
  checkSlotsOnce<TraceEdgeEventOp>(check, op, "edge");
}

static void checkOp(Checker &check, TraceEventOp op) {
  checkEvent(check, op, op.getEvent());
}

static void checkOp(Checker &check, TracePortOp op) {
  TileInfo tile = tileOfSetting(op);
  bool output = op.getDirection() == ChannelDir::S2MM;
  std::optional<Bundle> bundle = bundleOf(op.getPort());
  if (!tile.coord() && !check.strict)
    return;
  if (!bundle ||
      !portIndex(*check.device.architecture, tile.kind,
                 {*bundle, static_cast<uint32_t>(op.getChannel()), output}))
    check.error(op, "the switch of ", describe(tile), " has no ",
                output ? "output " : "input ",
                stringifyWireBundle(op.getPort()), " : ", op.getChannel());
}

template <typename Op>
static void checkTrigger(Checker &check, Op op) {
  std::optional<int32_t> line = op.getBroadcast();
  if (line.has_value() == op.getEvent().has_value())
    check.error(op, nameOf(op), " needs a broadcast or an event",
                line ? ", and not both" : "");
  else if (!line)
    checkEvent(check, op, op.getEventAttr());
  else if (check.strict && !broadcastEvent(*check.device.architecture,
                                           EventModule::Core, *line))
    check.error(op, "there is no broadcast line ", *line);
}

static bool isCombo(TraceEventAttr event) {
  return event.getName().contains("COMBO_EVENT");
}

static void checkOp(Checker &check, TraceComboEventOp op) {
  TraceEventAttr a = op.getEventA();
  TraceEventAttr b = op.getEventB();
  if (!checkEvent(check, op, a) || !checkEvent(check, op, b))
    return;
  if (op.getSlot() != 2 && (isCombo(a) || isCombo(b)))
    check.error(op, "combo slot ", op.getSlot(),
                " takes plain events; only slot 2 takes other combos");
  else if (op.getSlot() == 2 &&
           (a.getName() != "COMBO_EVENT_0" || b.getName() != "COMBO_EVENT_1"))
    check.error(op, "combo slot 2 takes COMBO_EVENT_0 and then COMBO_EVENT_1, ",
                "and not ", a.getName(), " and ", b.getName());
}

static void checkOp(Checker &check, TraceEdgeEventOp op) {
  TraceEventAttr event = op.getEvent();
  if (checkEvent(check, op, event) &&
      (isCombo(event) || event.getName().contains("EDGE_DETECTION_EVENT")))
    check.error(op, "an edge detector takes a plain event, and not ",
                event.getName());
}

static void checkOp(Checker &check, TraceHostConfigOp op) {
  if (op.getBufferSize() <= 0)
    check.error(op, "buffer_size must be more than 0 bytes, and is ",
                op.getBufferSize());
  Coord egress = {op.getEgressShimCol(), 0};
  if (egress.column < 0 || (check.strict && !check.device.contains(egress)))
    check.error(Rule::TraceIncomplete, op, "traces cannot leave by column ",
                egress.column, ", as ", check.device.name, " has ",
                counted(check.device.columns, "column"));
  if (check.strict && op.getReuseOutputBuffer() &&
      !llvm::all_of(op->getParentRegion()->getArgumentTypes(),
                    llvm::IsaPred<BaseMemRefType>))
    check.error(Rule::TraceIncomplete, op,
                "reuse_output_buffer needs the end of the data to be fixed, so "
                "the sequence cannot take scalars");
  if (check.strict && op.getReuseOutputBuffer() &&
      op->getParentRegion()->getNumArguments() == 0)
    check.error(Rule::TraceIncomplete, op,
                "reuse_output_buffer puts the traces in the sequence's last "
                "argument, and it has none");
}

void checkTraceOp(Checker &check, Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case<TraceOp, TraceEventOp, TracePortOp, TraceComboEventOp,
            TraceEdgeEventOp, TraceHostConfigOp>(
          [&](auto each) { checkOp(check, each); })
      .Case<TraceStartOp, TraceStopOp>(
          [&](auto each) { checkTrigger(check, each); })
      .Case([&](TraceConfigOp each) { check.tile(op, each.getTile()); })
      .Case([&](TraceStartConfigOp each) {
        if (check.strict)
          check.resolve<TraceOp, TraceConfigOp>(op, each.getTraceConfigAttr(),
                                                "an aie.trace");
      });
}

static bool sameSettings(TraceOp a, TraceOp b) {
  return llvm::equal(a.getBody().front(), b.getBody().front(),
                     [](Operation &left, Operation &right) {
                       return left.getName() == right.getName() &&
                              left.getAttrDictionary() ==
                                  right.getAttrDictionary();
                     });
}

/// Units may share an id as far as the hardware goes.
static void refuseSharedId(Checker &check, TracePacketOp packet,
                           Operation *other) {
  if (compilersOf(packet).has(Feature::DistinctTraceIds))
    check
        .error(Rule::TraceIncomplete, packet,
               "two trace units send packets with the id ", *packet.getId(),
               ", which mlir-aie refuses from ",
               firstVersionWith(Feature::DistinctTraceIds),
               " on; change one, or name an older version with --compiler")
        .note(idOf(other), "the other is set here");
}

/// Whether the design itself leads a stream away from a tile's trace ports.
static bool routesTraceOf(Checker &check, Value tile) {
  auto isPort = [&](Value other, WireBundle bundle) {
    return bundle == WireBundle::Trace && check.sameTile(other, tile);
  };
  WalkResult found =
      check.deviceOp.walk<WalkOrder::PreOrder>([&](Operation *op) {
        if (!check.usable(op) || isa<CoreOp, RuntimeSequenceOp>(op))
          return WalkResult::skip();
        auto box = dyn_cast<SwitchboxOp>(op->getParentOp());
        bool routes =
            llvm::TypeSwitch<Operation *, bool>(op)
                .Case([&](PacketSourceOp each) {
                  return isPort(each.getTile(), each.getBundle());
                })
                .Case([&](FlowOp each) {
                  return isPort(each.getSource(), each.getSourceBundle());
                })
                .Case<ConnectOp, PacketRulesOp>([&](auto each) {
                  return box && isPort(box.getTile(), each.getSourceBundle());
                })
                .Default(false);
        return routes ? WalkResult::interrupt() : WalkResult::advance();
      });
  return found.wasInterrupted();
}

static void checkUnit(Checker &check, TraceOp trace) {
  Region &body = trace.getBodyRegion();
  std::string name = symbol(trace.getSymName());
  if (body.getOps<TraceStartOp>().empty())
    check.error(Rule::TraceIncomplete, trace, name,
                " needs an aie.trace.start");
  else if (body.getOps<TraceStopOp>().empty())
    check.error(Rule::TraceIncomplete, trace, name, " needs an aie.trace.stop");

  std::string unit =
      cat(static_cast<int>(trace.getModule(tileInfo(trace.getTile())->kind)),
          " ", check.identify(trace.getTile()));
  if (Operation *other = check.claim(trace, "trace unit " + unit)) {
    // The compiler merges traces that are alike.
    if (!sameSettings(trace, cast<TraceOp>(other)))
      check
          .error(Rule::TraceIncomplete, trace, name,
                 " sets a trace unit that another trace sets differently")
          .note(idOf(other), "the other trace is here");
    return;
  }
  for (TracePacketOp packet : check.opsIn<TracePacketOp>(body))
    if (std::optional<int32_t> id = packet.getId())
      if (Operation *other = check.claim(packet, cat("trace packet ", *id)))
        refuseSharedId(check, packet, other);
}

void checkTraceSetUp(Checker &check) {
  Block &body = *check.deviceOp.getBody();
  SmallVector<TraceOp> traces = check.opsIn<TraceOp>(body);
  if (traces.empty())
    return;
  auto sequences = body.getOps<RuntimeSequenceOp>();
  for (TraceOp trace : traces)
    checkUnit(check, trace);

  if (sequences.empty()) {
    check.error(Rule::TraceIncomplete, traces.front(),
                "a trace needs an aie.runtime_sequence to start it");
    return;
  }
  if (llvm::all_of(sequences,
                   [&](RuntimeSequenceOp each) {
                     return check.usable(each) &&
                            each.getBody().getOps<TraceHostConfigOp>().empty();
                   }) &&
      !llvm::all_of(traces, [&](TraceOp trace) {
        return routesTraceOf(check, trace.getTile());
      }))
    check
        .error(Rule::TraceIncomplete, *sequences.begin(),
               "the sequence needs an aie.trace.host_config, which says where "
               "the traces go")
        .note(idOf(traces.front()), "a trace is defined here");
}

} // namespace tileproof::rules
