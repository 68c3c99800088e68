// What a design says about its trace units, which a capture does not.

#ifndef TILEPROOF_TRACE_SETUP_H
#define TILEPROOF_TRACE_SETUP_H

#include "Trace/Format.h"

#include <string>
#include <vector>

namespace tileproof::trace {

struct SlotSetup {
  /// The hardware's name, such as "LOCK_STALL". Empty if the slot is not in
  /// use, or nothing is known of it.
  std::string event;
  /// What the event is about in this design, such as "S2MM 0, @in".
  std::string subject = {};

  bool operator==(const SlotSetup &) const = default;
};

struct UnitSetup {
  /// With the design's column, and the kind that its packets carry.
  UnitId id;
  std::optional<uint8_t> packetId = std::nullopt;
  /// Whether the event that starts the trace is known to reset the timer.
  bool resetsTimer = false;
  std::array<SlotSetup, slotCount> slots = {};
  /// The external functions that the tile's core calls.
  std::vector<std::string> kernels = {};

  /// The mask of the slots that hold this event.
  uint8_t slotsOf(std::string_view event) const;
  /// "LOCK_STALL", "PORT_RUNNING_0 (S2MM 0, @in)" or "slot 3".
  std::string slotName(unsigned slot) const;
  /// "core (0, 2), calling zero and scale".
  std::string title() const;
};

/// Empty without a design.
using Setup = std::vector<UnitSetup>;

/// Appends "core (0, 2)".
void appendText(std::string &text, UnitId unit);

} // namespace tileproof::trace

#endif
