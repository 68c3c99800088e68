// Joins the cycles in which a slot is asserted into spans.

#ifndef TILEPROOF_TRACE_SPANS_H
#define TILEPROOF_TRACE_SPANS_H

#include "Trace/Readers.h"

namespace tileproof::trace {

/// A longest run of cycles in which one slot is asserted. None crosses a gap.
struct Span {
  Interval time;
  unsigned slot = 0;

  bool operator==(const Span &) const = default;
};

/// Reads the spans of a unit in event-time mode, in the order of their ends.
class SpanReader {
public:
  explicit SpanReader(const Unit &unit, uint8_t slots = 0xff)
      : reader(unit), slots(slots) {}

  /// Empty at the end. A batch holds until the next call.
  llvm::ArrayRef<Span> next();

private:
  void add(uint64_t start, uint64_t cycles, unsigned mask);

  PulseReader reader;
  uint8_t slots;
  llvm::ArrayRef<Pulses> pending;
  std::vector<Span> batch;
  /// The slots asserted in the cycle before `openEnd`, and since when.
  unsigned open = 0;
  uint64_t openEnd = 0;
  std::array<uint64_t, slotCount> starts = {};
};

/// Visits the spans by start, and then by slot.
void forEachSpanInOrder(const Unit &unit,
                        llvm::function_ref<void(const Span &)> visit);

} // namespace tileproof::trace

#endif
