// What each step takes, in the array's cycles. docs/timing.md says how sure
// each figure is.

#ifndef TILEPROOF_ANALYSIS_TIMING_COSTS_H
#define TILEPROOF_ANALYSIS_TIMING_COSTS_H

#include "Target/TargetModel.h"

namespace tileproof {

struct Costs {
  /// On a stream.
  double word = 1;
  /// Through a switch to the next tile, and through the last one.
  double hop = 4;
  double lastHop = 3;
  double cascadeValue = 1;
  double arbitration = 1;
  /// A request that is granted at once, and from a release to the waiter.
  double lockRequest = 1;
  double lockWakeUp = 1;
  double coreStart = 52;
  double tileTask = 10;

  /// A shim's first task and its later ones, and how much slower than a stream
  /// it reads.
  double firstRead = 747;
  double laterRead = 290;
  double readSlowdown = 1.05;
  double firstWrite = 171;
  double laterWrite = 180;

  /// The bytes that all shims together can read in a cycle; 0 for any number.
  double sharedReadBytes = 0;

  /// The firmware's instructions.
  double write = 100;
  double maskedWrite = 210;
  double eightWordWrite = 203;
  double firstWait = 8000;

  /// For each tile that a broadcast event crosses.
  double broadcastUp = 2;
  double broadcastAcross = 4;
};

const Costs &costsOf(const Architecture &architecture);

struct DeviceClock {
  double megahertz = 1000;
  /// What the host and its driver add to each dispatch.
  double dispatchMicroseconds = 0;
};

DeviceClock clockOf(const TargetModel &device);

} // namespace tileproof

#endif
