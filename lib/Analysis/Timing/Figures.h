// The figures of a profile. Printing them is left to ProfileReport.h.

#ifndef TILEPROOF_ANALYSIS_TIMING_FIGURES_H
#define TILEPROOF_ANALYSIS_TIMING_FIGURES_H

#include "Analysis/Timing/Throughput.h"

#include <map>

namespace tileproof {

struct LaneFigures {
  uint32_t lane = 0;
  /// Up to the end of the sequence. The rest of that time it has nothing to do.
  double busy = 0;
  double waiting = 0;
  double critical = 0;
  /// The lane that it waits for longest, and how long.
  std::optional<uint32_t> waitsFor = {};
  double longestWait = 0;
  /// For a shim's channel, between its first quarter of words and its last
  /// word.
  std::optional<double> bytesPerCycle = {};
};

/// From the start of one call to the start of the next, and from the start of
/// the first to the end of the last.
struct CallRhythm {
  uint64_t calls = 0;
  double period = 0;
  double firstToLast = 0;
  /// When the first starts, on its own clock.
  double start = 0;
};

struct Comparison {
  Coord tile;
  CallRhythm measured;
  CallRhythm predicted;
  /// The share of the measured time from first to last that is in kernels.
  double inKernels = 0;
};

/// What the least depth of some fifos is, at which nothing deeper is quicker.
struct DepthAdvice {
  std::vector<std::string> fifos;
  /// The most objects that any of their pools has now.
  uint32_t present = 0;
  uint32_t least = 0;
  double cycles = 0;
  /// The change on the tile where it is largest.
  int64_t bytes = 0;
};

/// What a tile's buffers and its stack take, and what they leave.
struct TileMemory {
  Coord tile;
  uint64_t usedBytes = 0;
  uint64_t spareBytes = 0;
};

struct Figures {
  /// For the lanes that do anything.
  std::vector<LaneFigures> lanes;
  /// A sentence, what it names, and that part's share of the critical path.
  std::string bottleneck;
  std::string slowestPart = "nothing";
  double slowestShare = 0;
  Throughput throughput = {};
  /// For the tiles whose memory is used.
  std::vector<TileMemory> memory = {};
  /// The durations that were given or calibrated, which win over estimates.
  std::map<std::string, double> kernelCycles = {};
  KernelEstimates estimates = {};
  std::vector<Comparison> comparisons = {};
  std::vector<DepthAdvice> depths = {};
  /// Whether advice was left out, as it would rest on unknown durations.
  bool withholdsAdvice = false;

  /// Those whose estimates the profile rests on.
  std::vector<std::string> estimatedKernels() const;
  /// The one with the least share to spare; null if there is none.
  const TileMemory *fullestTile() const;
};

/// Gives the lanes and the bottleneck, and marks the critical path in the
/// timeline.
Figures figuresOf(Profile &profile);

} // namespace tileproof

#endif
