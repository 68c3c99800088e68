// Makes the packets that a trace unit in event-time mode would send.

#ifndef TILEPROOF_TRACE_ENCODER_H
#define TILEPROOF_TRACE_ENCODER_H

#include "Trace/Format.h"

#include <vector>

namespace tileproof::trace {

/// Cycles count from the start frame, which is cycle 0, and only go forward.
class Encoder {
public:
  Encoder(Header header, uint64_t startTimer);

  /// The slots of `mask`, and no others, are asserted for `cycles` from
  /// `first`.
  void record(uint64_t first, uint8_t mask, uint64_t cycles = 1);
  /// All up to and including `cycle` is lost. The timer then reads `timer`.
  void overrun(uint64_t cycle, uint64_t timer);
  /// The trace's last cycle is `cycle`.
  void stop(uint64_t cycle);

  /// Pads the last packet, and gives all packets.
  std::vector<uint32_t> finish();

private:
  /// Covers all but fewer than `syncCycles` of the idle cycles before `cycle`,
  /// and returns those.
  uint32_t idleUntil(uint64_t cycle);
  void addStart(bool restart, uint64_t timer);
  void addRepeats();
  void addFrame(FrameKind kind, uint8_t mask = 0, uint32_t value = 0);
  void padTo(size_t multiple);

  Header header;
  std::vector<uint8_t> bytes;
  uint64_t now = 0;
  /// The idle cycles and the mask of the frame that a repeat would repeat.
  std::optional<std::pair<uint32_t, uint8_t>> lastEvent;
  uint64_t repeats = 0;
};

} // namespace tileproof::trace

#endif
