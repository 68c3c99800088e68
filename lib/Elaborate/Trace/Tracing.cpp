#include "Elaborate/Routes/Flows.h"
#include "Elaborate/Sequence/Translator.h"
#include "Elaborate/Steps.h"

using namespace mlir;

namespace tileproof {
namespace {

std::optional<Port> takeTraceChannel(Elaboration &work,
                                     const trace::HostSetup &host) {
  for (uint32_t number : trace::HostSetup::channels)
    if (Port channel = {host.shim, Port::Dma, Direction::S2MM, number};
        work.design.channelsInUse.insert(channel).second) {
      work.design.traceChannels[host.shim] = number;
      return channel;
    }
  // Another placement may leave one free.
  for (auto [value, place] : work.tiles)
    if (place == host.shim && !aie::tileInfo(value)->coord())
      return std::nullopt;
  Finding &finding = work.error(
      Rule::TraceConflict, idOf(host.op),
      cat("the traces need an S2MM channel of tile ", host.shim,
          ", and both are in use; set egress_shim_col to another column"));
  finding.severity = Severity::Error;
  for (uint32_t number : llvm::reverse(trace::HostSetup::channels)) {
    Port channel = {host.shim, Port::Dma, Direction::S2MM, number};
    const PayloadInfo &payload = work.configuration.payloadOf(channel);
    if (!payload.name.empty())
      finding.note(payload.at, cat(payload.name, " has channel ", number));
    for (const Route &route : work.configuration.wiring.routes)
      if (payload.name.empty() &&
          std::ranges::count(route.sinks, channel, &Route::Sink::port) > 0)
        finding.note(route.at, cat("this stream ends at channel ", number));
  }
  return std::nullopt;
}

void findUnselectedPorts(Elaboration &work, aie::TraceOp trace,
                         std::set<int32_t> selected) {
  for (auto event : trace.getOps<aie::TraceEventOp>()) {
    StringRef name = event.getEvent().getName();
    int32_t slot = 0;
    if (name.starts_with("PORT_") &&
        !name.rsplit('_').second.getAsInteger(10, slot) &&
        selected.insert(slot).second)
      work.design.warnings.add(
          Rule::TraceSilent, idOf(event),
          cat("no aie.trace.port<", slot, "> chooses a port for ", name));
  }
}

void findSilentTraces(Elaboration &work, aie::RuntimeSequenceOp sequence,
                      const Tracing &tracing) {
  // Register writes may do whatever the ops leave out.
  if (sequence
          .walk([](Operation *op) {
            return isa<aiex::Write32Op, aiex::MaskWrite32Op,
                       aiex::BlockWriteOp>(op)
                       ? WalkResult::interrupt()
                       : WalkResult::advance();
          })
          .wasInterrupted())
    return;
  std::map<Coord, std::set<int32_t>> selected;
  for (auto trace : work.design.device.getOps<aie::TraceOp>())
    for (auto port : trace.getOps<aie::TracePortOp>())
      selected[work.tileOf(trace.getTile())].insert(port.getSlot());
  for (auto start : sequence.getOps<aie::TraceStartConfigOp>()) {
    auto trace = work.symbols.lookupSymbolIn<aie::TraceOp>(
        work.design.device, start.getTraceConfigAttr());
    if (!trace)
      continue;
    findUnselectedPorts(work, trace, selected[work.tileOf(trace.getTile())]);
    std::optional<int32_t> raised = tracing.host->startBroadcast;
    for (auto trigger : trace.getOps<aie::TraceStartOp>())
      if (trigger.getBroadcast() && trigger.getBroadcast() != raised)
        work.design.warnings.add(Rule::TraceSilent, idOf(trigger),
                                 cat(symbolName(trace.getSymName()),
                                     " starts on broadcast ",
                                     *trigger.getBroadcast(),
                                     ", but the host raises only that of "
                                     "the first trace, ",
                                     raised.value_or(0)));
  }
}

} // namespace

void routeTraces(Elaboration &work) {
  aie::DeviceOp device = work.design.device;
  if (device.getOps<aie::TraceOp>().empty() &&
      device.getOps<aie::TraceConfigOp>().empty())
    return;
  std::map<Coord, std::optional<Port>> channels;
  for (auto sequence : device.getOps<aie::RuntimeSequenceOp>()) {
    Tracing &tracing = work.tracings[sequence];
    tracing.traces = trace::lowerTraces(sequence, work.tiles, tracing.faults);
    // The ops' own rules have reported what this would.
    FindingList ignored;
    tracing.host = trace::describeHostSetup(sequence, tracing.traces, ignored);
    if (tracing.host &&
        (!work.device.contains(tracing.host->shim) ||
         work.device.kindOf(tracing.host->shim) != TileKind::Shim ||
         tracing.host->argument >= HostAddress::firstExternal))
      tracing.host.reset();
    if (!tracing.host)
      continue;
    findSilentTraces(work, sequence, tracing);
    auto [slot, fresh] = channels.try_emplace(tracing.host->shim);
    if (fresh)
      slot->second = takeTraceChannel(work, *tracing.host);
    if (!slot->second) {
      tracing = {};
      continue;
    }
    tracing.channel = *slot->second;
    for (const trace::TraceRoute &route : tracing.host->routes)
      if (fresh)
        addPacketFlow(work, {route.tile, Bundle::Trace, route.port},
                      junctionOf(tracing.channel), {route.packetId},
                      idOf(route.op), /*keepsHeader=*/true);
  }
  work.configuration.wiring =
      traceRoutes(work.device, work.configuration.switches);
}

void Translator::writeAll(Operation *op,
                          ArrayRef<trace::RegisterWrite> writes) {
  for (const trace::RegisterWrite &write : writes)
    if (work.device.contains(write.tile))
      emit(op, WriteWords{{write.tile, write.address}, {write.value}});
}

void Translator::startHostTrace() {
  const trace::HostSetup &host = *tracing->host;
  uint64_t base = HostAddress::of(host.argument, 0);
  if (host.argument < sequenceArguments.size())
    if (const auto *view =
            std::get_if<HostView>(&sequenceArguments[host.argument]))
      base = view->address;
  writeAll(host.op, host.timerWrites);
  emit(host.op, WriteDescriptor{host.shim,
                                trace::HostSetup::descriptor,
                                {.valid = true,
                                 .address = base + host.offset,
                                 .length = host.size / wordBytes,
                                 .at = idOf(host.op)}});
  emit(host.op, Push{tracing->channel, trace::HostSetup::descriptor, 1, true});
  writeAll(host.op, host.startWrites);
}

void Translator::startTrace(aie::TraceStartConfigOp op) {
  if (!tracing)
    return;
  if (auto found = tracing->traces.find(op.getTraceConfig().str());
      found != tracing->traces.end()) {
    writeAll(op, found->second.registers.writes());
    work.startedTraces.push_back(&found->second);
  }
  if (tracing->host && tracing->host->after == op)
    startHostTrace();
}

} // namespace tileproof
