// Sorts the packets in a trace buffer by unit, and matches the units with those
// of a design. Their frames are left to Readers.h.

#ifndef TILEPROOF_TRACE_CAPTURE_H
#define TILEPROOF_TRACE_CAPTURE_H

#include "Trace/CaptureFile.h"
#include "Trace/Setup.h"

namespace tileproof::trace {

/// What one trace unit sent in one run.
struct Unit {
  /// As in the packets, so with the physical column.
  Header header;
  Mode mode = Mode::EventTime;
  /// What the design says. `setup.id` has the design's column even if that is
  /// all there is.
  UnitSetup setup = {};
  /// The whole buffer, and where in it each of the unit's packets is. The first
  /// opens with a start frame.
  llvm::ArrayRef<Word> words = {};
  std::vector<uint32_t> packets = {};
};

struct CaptureOptions {
  Setup setup = {};
  /// Physical column minus the design's; worked out if absent.
  std::optional<int32_t> columnShift = std::nullopt;
  /// Which of the runs that the buffer holds, from 1.
  unsigned run = 1;
};

struct Capture {
  /// Fails, saying what usually causes it, if there is nothing to decode.
  static llvm::Expected<Capture> open(CaptureFile file,
                                      const CaptureOptions &options = {});

  CaptureFile file;
  /// By column, row and kind.
  std::vector<Unit> units = {};
  int32_t columnShift = 0;
  /// Packets left out because they came before their unit's start frame.
  size_t stalePackets = 0;
  /// Whether packets reach the last word, so that the buffer may have been
  /// full.
  bool reachesEnd = false;
  /// Sentences on what was left out, put in order, or did not fit the design.
  std::vector<std::string> warnings = {};
};

} // namespace tileproof::trace

#endif
