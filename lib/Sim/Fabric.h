// What channels and cores share.

#ifndef TILEPROOF_SIM_FABRIC_H
#define TILEPROOF_SIM_FABRIC_H

#include "Sim/Locks.h"
#include "Sim/Memory.h"
#include "Sim/Streams.h"

#include <utility>

namespace tileproof {

class RegisterView;

/// A task that a full queue refused.
struct DroppedTask {
  OpId at;
  Port port;
  std::string channel;
};

/// All that outlives the load of another configuration, but for the memories.
struct RunRecord {
  /// What has gone wrong so far, apart from a hang.
  FindingList faults;
  std::vector<DroppedTask> drops;
  /// If so, nothing that happens afterwards is certain.
  bool lostTrack = false;
  /// The work done so far, in units of roughly equal cost.
  uint64_t steps = 0;
  /// The steps that the skipped periods of steady states would have taken.
  double skippedSteps = 0;
};

struct Fabric : RunRecord {
  Fabric(const Configuration &configuration, Memory &memory,
         StreamBuffering buffering, Schedule schedule)
      : configuration(configuration), device(*configuration.device),
        memory(memory), scheduler(std::move(schedule)),
        locks(configuration, scheduler, faults, observers),
        streams(configuration.wiring, scheduler, buffering, observers),
        descriptors(device.tileCount()) {}

  /// The number must be one that the tile has.
  BufferDescriptor &descriptor(Coord tile, uint32_t number) {
    std::vector<BufferDescriptor> &all = descriptors[device.indexOf(tile)];
    if (all.empty())
      all.resize(device.limits(tile).descriptors);
    return all[number];
  }

  /// Notes that something has happened which may have changed anything.
  void loseTrack(Rule rule, OpId at, std::string message) {
    if (!std::exchange(lostTrack, true))
      faults.add(rule, at, std::move(message));
  }

  const Configuration &configuration;
  const TargetModel &device;
  Memory &memory;
  RegisterView *registers = nullptr;
  Scheduler scheduler;
  Observers observers;
  Locks locks;
  Streams streams;
  /// By tile; empty until one is used.
  std::vector<std::vector<BufferDescriptor>> descriptors;
  /// Grows whenever a task that will end moves words, and so cannot grow for
  /// ever.
  uint64_t progress = 0;
};

} // namespace tileproof

#endif
