// The array as a host program finds it after a reset: nothing is set up until a
// call does it, and it runs by itself between calls. Board.cpp drives it, and
// SetUp.cpp has the steps that load a design.

#ifndef TILEPROOF_HOST_BOARD_H
#define TILEPROOF_HOST_BOARD_H

#include "Host/Clock.h"
#include "Host/Copies.h"
#include "Host/HostMemory.h"
#include "Host/SwitchConfig.h"
#include "Sim/Machine.h"

namespace tileproof {

struct BoardOptions {
  Workload &workload;
  KernelCycles kernelCycles;
  /// The locks that the design gives a first value.
  std::set<LockId> initialised;
  /// The steps that one wait may take while no transfer gets on.
  uint64_t idleSteps;
  /// Called when the program reads a register that depends on the time.
  std::function<void()> onTimeRead;
};

class Board final : private Observer {
public:
  /// What the program has done since the reset.
  struct Done {
    bool switches = false;
    bool locks = false;
    /// The tiles whose DMAs have been set up, and whose cores are loaded.
    std::set<Coord> dmas = {};
    std::set<Coord> programs = {};
  };

  Board(const Backend::Parts &parts, HostMemory &memory,
        const BoardOptions &options);

  /// Runs until all is at rest, or for a while if it never is.
  void advance();
  bool isAtRest() const { return atRest; }
  /// Whether the last advance has not brought it to rest.
  bool isRestless() const { return restless; }

  void loadCores();
  void setSwitches();
  void setCascades();
  void setLocks();
  void startTileDmas();
  /// `bound` has the addresses of the external buffers. False, with a warning,
  /// if one is missing.
  bool startShimDma(Coord tile, const std::map<uint32_t, uint64_t> &bound);
  void startCores();

  /// The tile must be on the device. What the model does not know reads as 0.
  uint32_t read(TileAddress address);
  void write(TileAddress address, uint32_t value, uint32_t mask = ~0U);
  /// Here `use.lock` is a LockId. False if the time runs out.
  bool useLock(const LockUse &use, uint64_t microseconds);

  void startCopy(const Port &channel, const Copy &copy);
  /// False if the channel's tasks cannot be finished.
  bool finishCopies(const Port &channel);
  void stopShim(Coord tile);

  /// What has gone wrong since the last time.
  std::vector<Finding> takeFindings();

  const TargetModel &device;
  Done done;

private:
  void transferBegan(const Channel &channel) override;

  /// Gives each agent that can run some turns. False if none could.
  bool runBriefly();
  /// Runs until `over`, until all is at rest, or until so many steps have got
  /// no transfer on.
  void runUntil(uint64_t idleSteps, const std::function<bool()> &over);
  void controlCore(Coord tile, Field bit);
  void fillBuffers(TileKind kind);

  HostMemory &memory;
  const BoardOptions &options;
  SwitchConfig switchConfig;
  TimingModel timingModel;
  Clock clock{timingModel};
  Copies copies;
  std::set<Coord> tiles;
  bool atRest = false;
  bool restless = false;

public:
  /// It comes last, as it is made from the members above.
  Array array;
};

/// The tiles that a configuration has anything on, but for switches' settings.
std::set<Coord> tilesInUse(const Configuration &configuration);
/// The tile that an instruction of a configuration's set-up works on.
Coord tileOf(const TargetModel &device, const Action &action);
/// Which of the external buffers a descriptor of the set-up names, if any.
std::optional<uint32_t> externalOf(const Configuration &configuration,
                                   const BufferDescriptor &descriptor);

} // namespace tileproof

#endif
