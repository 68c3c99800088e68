// What a trace viewer shows, whatever its file format: for each unit in
// event-time mode, a group of tracks that hold slices of time.

#ifndef TILEPROOF_TRACE_TIMELINE_H
#define TILEPROOF_TRACE_TIMELINE_H

#include "Trace/Spans.h"
#include "Trace/Summary.h"

namespace tileproof::trace {

/// The slots' tracks are followed by these.
constexpr unsigned callTrack = slotCount;
constexpr unsigned gapTrack = slotCount + 1;
constexpr unsigned earlyEndTrack = slotCount + 2;
constexpr unsigned trackCount = slotCount + 3;

class TimelineWriter {
public:
  virtual ~TimelineWriter() = default;

  /// Groups are numbered from 1. Names are valid UTF-8.
  virtual void beginGroup(unsigned group, const std::string &name) = 0;
  /// Its slices have its name.
  virtual void addTrack(unsigned track, const std::string &name) = 0;
  /// A span's slot is a track of the current group. Those of one track come in
  /// order, and do not overlap.
  virtual void addSlices(llvm::ArrayRef<Span> slices) = 0;
};

void writeTimeline(const Summary &summary, TimelineWriter &writer);

} // namespace tileproof::trace

#endif
