// A simulated array with a design loaded, which lasts from dispatch to
// dispatch.

#ifndef TILEPROOF_DEVICE_H
#define TILEPROOF_DEVICE_H

#include "tileproof/Data.h"
#include "tileproof/Options.h"

#include <cstddef>
#include <functional>
#include <string_view>

namespace tileproof {

/// Most fields are options of `tileproof run`.
struct LoadOptions {
  KernelRequest kernels;
  /// Unless it is 0, the seed of an order of agents by chance.
  std::uint32_t schedule = 0;
  /// What each byte of the tiles' buffers starts as, unless the design says.
  std::uint8_t prefill = 0;
  /// Unless it is 0, a promise of no more dispatches than this, and of no other
  /// scalars after the first. If the Session checks as many, they run sooner.
  std::uint32_t mostDispatches = 0;
  /// A promise that all dispatches have the scalars and instructions of the
  /// first, and that `write32` is not called. They mostly run sooner then.
  bool keepsSequence = false;

  /// Whether the timing model watches, and the kernels' durations are
  /// estimated.
  bool isTimed = false;
  /// Gets whole lines: the compiler's warnings, and which sources were taken.
  std::function<void(std::string_view)> onLog;
  /// Called often, with the share of a call of `dispatch` that is done.
  std::function<void(double)> onProgress;
  /// Whether a timed Device keeps the timeline that `capture` and `page` show.
  /// Without it, memory does not grow with the run.
  bool keepsTimeline = true;

  /// --dump and --expect: files, by the names of what they are of.
  std::map<std::string, std::string> dumps = {};
  std::map<std::string, std::string> expected = {};
  /// --dump-all; may be empty.
  std::string dumpFolder = {};
  double absoluteTolerance = 0;
  double relativeTolerance = 0;
  /// --layout and --origin. `onLog` gets their texts, after loading and after
  /// each call of `dispatch`.
  std::vector<std::string> layouts = {};
  std::vector<std::string> origins = {};
  /// Whether `Device::origin` and `Device::expect` can be called at any time.
  bool keepsHistory = false;
  /// Whether a design in which the check has found a hang or a hazard is run
  /// all the same. Dumps and origins imply it.
  bool runsIfFaulty = false;
  /// --coverage; may be empty.
  std::string coverage = {};
  /// --debug
  bool debugsKernels = false;
};

struct Tile {
  int column = 0;
  int row = 0;
};

/// Sees a Device at work, on the thread that dispatches. Neither it nor a
/// callback may throw, or call the Device.
class __attribute__((visibility("default"))) DeviceObserver {
public:
  /// What one BD has moved.
  struct Transfer {
    Tile tile;
    /// True for an MM2S channel, and false for an S2MM one.
    bool sends = false;
    unsigned channel = 0;
    /// The fifo or the allocation that it serves, with its '@'; may be empty.
    std::string_view name;
    Report::Place at;
    /// The memory from its first byte to its last, valid during the call. Empty
    /// if it is in no argument and no tile.
    const void *data = nullptr;
    std::size_t bytes = 0;
  };

  virtual ~DeviceObserver();
  /// Before the BD releases its lock.
  virtual void transferEnded(const Transfer &) {}
};

class LoadedDesign;

/// `Session::load` makes one. It shares that Session's thread, and may outlive
/// it. Any call may throw `UsageError`.
class __attribute__((visibility("default"))) Device {
public:
  enum class State : std::uint8_t {
    Ready,
    /// The report says why nothing can run. Another scalar may change that.
    Refused,
    /// The report names the functions that no kernel defines.
    LacksKernels,
    /// A dispatch has hung or crashed. Load the design again to go on.
    Stopped,
  };

  /// The host, a core or a channel, in a hang.
  struct Wait {
    std::string name;
    Report::Place at;
    std::vector<std::string> holds;
    /// Empty if it has nothing left to do.
    std::string needs;
    /// Indexes what `waits` gives.
    std::vector<std::uint32_t> waitsFor;
  };

  /// What the design's trace units would have sent.
  struct Capture {
    std::vector<std::uint32_t> words;
    /// Sentences on what is left out.
    std::vector<std::string> warnings;
  };

  Device(Device &&other) noexcept;
  Device &operator=(Device &&other) noexcept;
  ~Device();

  State state() const;
  /// The files that its kernels were compiled from, headers included.
  std::vector<std::string> kernelFiles() const;

  /// The buffer stays the caller's. It must be writable, and is used in place,
  /// only during `dispatch`. A transfer past its end is a finding, and touches
  /// nothing there. An argument that is not bound holds zeros at first.
  void bind(unsigned argument, void *data, std::size_t bytes);
  /// For an integer argument. It resets nothing.
  void bind(unsigned argument, std::int64_t value);
  /// Has the next dispatches run another of the device's sequences. If it is
  /// not the one so far, no argument stays bound.
  void chooseSequence(const std::string &name);
  /// Follows the contents of an insts.bin in place of the sequence.
  void bindInstructions(const void *data, std::size_t bytes);
  /// Says that the caller will read an argument. Until one is named, any that
  /// the design writes counts as a result.
  void expectResult(unsigned argument);
  /// Before the first dispatch or access to a word. It must outlive the Device.
  void observe(DeviceObserver &observer);

  /// Runs the sequence so often, if the state is `Ready`, and gives `report`.
  Report dispatch(std::uint32_t count = 1);
  /// All that has been found since the design was loaded. The buffers hold the
  /// design's results only while its verdict is `Ok`.
  Report report();

  /// Compares an argument, a buffer or a fifo's objects with the array in a
  /// file, from the next dispatch on. An empty `file` ends that.
  void expect(const std::string &name, const std::string &file);
  /// Ends all comparisons, which shows the fifos that have had too few objects,
  /// and gives `report`.
  Report finish();
  std::vector<ArrayComparison> comparisons() const;
  std::vector<Dump> dumps() const;
  /// For an element as --origin names it, after a dispatch.
  Origin origin(const std::string &element);

  /// A word of a tile's memory or registers, between dispatches.
  std::uint32_t read32(Tile tile, std::uint32_t offset);
  void write32(Tile tile, std::uint32_t offset, std::uint32_t value);

  /// Who waits for whom, the host first. Empty unless the report has a hang.
  std::vector<Wait> waits();

  /// These two cover all dispatches so far, and need `LoadOptions::isTimed`.
  Prediction profile();
  Capture capture();
  /// The HTML page of --report.
  std::string page();

  /// These two are for tileproof's own programs.
  explicit Device(std::unique_ptr<LoadedDesign> loaded);
  LoadedDesign &internal() const { return *loaded; }

private:
  std::unique_ptr<LoadedDesign> loaded;
};

} // namespace tileproof

#endif
