// Joins the cycles in which a slot is asserted into spans.

#include "Trace/Spans.h"

#include <deque>

namespace tileproof::trace {

void SpanReader::add(uint64_t start, uint64_t cycles, unsigned mask) {
  unsigned going = start == openEnd ? open & mask : 0;
  for (unsigned ended = open & ~going; ended != 0; ended &= ended - 1) {
    unsigned slot = std::countr_zero(ended);
    batch.push_back({{starts[slot], openEnd}, slot});
  }
  for (unsigned begun = mask & ~going; begun != 0; begun &= begun - 1)
    starts[std::countr_zero(begun)] = start;
  open = mask;
  openEnd = start + cycles;
}

llvm::ArrayRef<Span> SpanReader::next() {
  constexpr size_t enough = 512;
  batch.clear();
  while (batch.size() < enough) {
    if (pending.empty())
      pending = reader.next();
    if (pending.empty()) {
      add(0, 0, 0);
      break;
    }
    const Pulses &pulses = pending.consume_front();
    unsigned mask = pulses.mask & slots;
    if ((mask | open) == 0)
      continue;
    bool level = pulses.period == 1;
    add(pulses.first, level ? pulses.count : 1, mask);
    for (uint64_t i = 1, count = level || mask == 0 ? 1 : pulses.count;
         i < count; ++i)
      add(pulses.first + i * pulses.period, 1, mask);
  }
  return batch;
}

// One reader would have to hold back all that starts during a long span. A
// reader for each slot holds nothing back.
void forEachSpanInOrder(const Unit &unit,
                        llvm::function_ref<void(const Span &)> visit) {
  std::deque<SpanReader> readers;
  std::array<llvm::ArrayRef<Span>, slotCount> batches;
  std::array<uint64_t, slotCount> starts = {};
  auto refill = [&](unsigned slot) {
    if (batches[slot].empty())
      batches[slot] = readers[slot].next();
    starts[slot] =
        batches[slot].empty() ? UINT64_MAX : batches[slot].front().time.start;
  };
  for (unsigned slot = 0; slot < slotCount; ++slot) {
    readers.emplace_back(unit, 1U << slot);
    refill(slot);
  }
  for (;;) {
    unsigned slot = std::ranges::min_element(starts) - starts.begin();
    if (batches[slot].empty())
      return;
    visit(batches[slot].consume_front());
    refill(slot);
  }
}

} // namespace tileproof::trace
