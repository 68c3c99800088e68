#include "Analysis/Hazards/TraceConflicts.h"

#include "Analysis/Hazards/TraceUnits.h"
#include "Support/Wording.h"

#include <bit>

namespace tileproof {

void TraceConflicts::loaded(Array &array) {
  tracers.clear();
  for (const auto &[port, channel] : array.channels())
    if (channel->takesTrace())
      tracers.emplace_back(
          channel.get(),
          std::ranges::any_of(channel->sink->sources, [&](auto *source) {
            return startsTrace(array.fabric.device, watch.sequence.instructions,
                               source->port);
          }));
}

void TraceConflicts::taskPushed(const Channel &channel) {
  const Task &task = channel.pending().back();
  for (const auto &[tracer, started] : tracers) {
    if (tracer->port.tile != channel.port.tile || channel.takesTrace())
      continue;
    for (const Task &trace : tracer->pending())
      if (uint64_t both = trace.descriptors & task.descriptors)
        if (Finding *finding = watch.report(
                Rule::TraceConflict, cat(channel.port.tile), task.at,
                cat("this transfer uses BD ", std::countr_zero(both),
                    " of tile ", channel.port.tile,
                    ", which the trace's transfer is using")))
          finding->note(trace.at, "the trace's transfer is started here");
  }
}

void TraceConflicts::sequenceEnded() {
  // Trace ports send nothing here, so whatever has come is other data.
  for (const auto &[tracer, started] : tracers)
    if (started && tracer->moved() > 0)
      watch.report(Rule::TraceConflict, cat(tracer->port), tracer->lastTask->at,
                   cat(tracer->port, " receives both traces and other data, "
                                     "which will be mixed in this transfer"));
}

void TraceConflicts::compare(const Range &trace, const Range &data) {
  uint64_t first = std::max(trace.begin, data.begin);
  uint64_t end = std::min(trace.end, data.end);
  if (first >= end)
    return;
  Spot spot = {std::nullopt, first};
  uint64_t unit = std::max<uint64_t>(data.elementBytes, 1);
  bool certain = trace.certain && data.certain;
  Finding *finding = watch.report(
      Rule::TraceConflict, cat(watch.causeOf(spot), certain), trace.at,
      cat("the trace ", certain ? "is" : "may be", " written over ",
          data.elementBytes == 0 ? "bytes " : "elements ",
          HostAddress::offsetOf(first) / unit, " to ",
          HostAddress::offsetOf(end - 1) / unit, " of ", watch.nameOf(spot),
          ", which hold data"));
  if (!finding)
    return;
  finding->note(data.at, "this transfer uses them");
  if (!certain)
    finding->severity = Severity::Warning;
}

void TraceConflicts::checkLength(const Range &trace) {
  uint32_t argument = *HostAddress::argumentOf(trace.begin);
  if (argument >= watch.sequence.arguments.size())
    return;
  uint64_t size = watch.sequence.arguments[argument].bytes;
  uint64_t end = HostAddress::offsetOf(trace.end);
  // One that follows an argument's data is in room that the host adds for it.
  if (!trace.certain || HostAddress::offsetOf(trace.begin) >= size ||
      end <= size)
    return;
  Spot spot = {std::nullopt, trace.begin};
  if (Finding *finding = watch.report(
          Rule::DmaOutOfBounds, cat(watch.causeOf(spot), " trace"), trace.at,
          cat("a long trace is written up to byte ", end - 1, " of ",
              watch.nameOf(spot), ", which has ", size))) {
    finding->note(watch.sequence.at, "its size is given here");
    finding->severity = Severity::Warning;
  }
}

void TraceConflicts::addRange(const Channel &channel) {
  std::optional<Spot> spot = watch.spotOf(channel);
  if (!spot)
    return;
  const BufferDescriptor &bd = channel.current();
  bool isTrace = channel.takesTrace();
  Range own = {spot->address, spot->address + channel.extent(), bd.at,
               watch.configuration().payloadOf(channel.port).elementBytes,
               isDense(bd.pattern, bd.length) &&
                   (!isTrace || std::ranges::count(
                                    tracers, std::pair(&channel, true)) > 0)};
  if (!(isTrace ? traces : others)
           .try_emplace({own.begin, own.end}, own)
           .second)
    return;
  if (isTrace)
    checkLength(own);
  for (const auto &[bytes, other] : isTrace ? others : traces)
    compare(isTrace ? own : other, isTrace ? other : own);
}

} // namespace tileproof
