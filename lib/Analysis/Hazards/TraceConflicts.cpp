#include "Analysis/Hazards/TraceConflicts.h"

#include "Support/Wording.h"

#include <bit>

namespace tileproof {

void TraceConflicts::loaded(Array &array) {
  tracers.clear();
  for (const auto &[port, channel] : array.channels())
    if (channel->takesTrace())
      tracers.push_back(channel.get());
}

void TraceConflicts::taskPushed(const Channel &channel) {
  const Task &task = channel.pending().back();
  for (const Channel *tracer : tracers) {
    if (tracer == &channel &&
        channel.traceSources() < channel.sink->sources.size())
      watch.report(Rule::TraceConflict, cat(channel.port), task.at,
                   cat(channel.port, " receives both traces and other data, "
                                     "which will be mixed in this transfer"));
    if (tracer->port.tile != channel.port.tile || channel.takesTrace())
      continue;
    for (const Task &trace : tracer->pending())
      if (uint64_t both = trace.descriptors & task.descriptors)
        if (Finding *finding = watch.report(
                Rule::TraceConflict, cat(channel.port.tile), task.at,
                cat("this transfer uses descriptor ", std::countr_zero(both),
                    " of tile ", channel.port.tile,
                    ", which the trace's transfer is using")))
          finding->note(trace.at, "the trace's transfer is started here");
  }
}

void TraceConflicts::compare(const Range &trace, const Range &data) {
  uint64_t first = std::max(trace.begin, data.begin);
  uint64_t end = std::min(trace.end, data.end);
  if (first >= end)
    return;
  Spot spot = {std::nullopt, first};
  if (Finding *finding = watch.report(
          Rule::TraceConflict, watch.causeOf(spot), trace.at,
          cat("the trace is written over bytes ", HostAddress::offsetOf(first),
              " to ", HostAddress::offsetOf(end - 1), " of ",
              watch.nameOf(spot), ", which hold data")))
    finding->note(data.at, "this transfer uses them");
}

void TraceConflicts::transferBegan(const Channel &channel) {
  if (tracers.empty() || channel.port.tile.row != 0)
    return;
  std::optional<Spot> spot = watch.spotOf(channel);
  if (!spot)
    return;
  Range own = {spot->address, spot->address + channel.extent(),
               channel.current().at};
  bool isTrace = channel.takesTrace();
  if (!(isTrace ? traces : others)
           .try_emplace({own.begin, own.end}, own.at)
           .second)
    return;
  for (const auto &[bytes, at] : isTrace ? others : traces) {
    Range other = {bytes.first, bytes.second, at};
    compare(isTrace ? own : other, isTrace ? other : own);
  }
}

} // namespace tileproof
