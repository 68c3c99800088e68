// The timing model: an observer that gives each event of a run the earliest
// time that what it waits for allows.

#ifndef TILEPROOF_ANALYSIS_TIMING_TIMINGMODEL_H
#define TILEPROOF_ANALYSIS_TIMING_TIMINGMODEL_H

#include "Analysis/Timing/CallMeter.h"
#include "Analysis/Timing/Costs.h"
#include "Analysis/Timing/Timeline.h"
#include "Sim/Array.h"

#include <unordered_map>

namespace tileproof {

/// A part of what a core does between two sites.
struct Work {
  enum Kind : uint8_t { Code, Call, Event };

  Kind kind = Code;
  /// Cycles, calls, or the event's number.
  uint64_t amount = 0;
  std::string kernel = {};
};

class Workload {
public:
  virtual ~Workload() = default;

  /// From the start of the program if there is no `from`. Null if `to` is not a
  /// place at which time is taken.
  virtual const std::vector<Work> *between(const CoreOutline &core,
                                           std::optional<uint32_t> from,
                                           uint32_t to) = 0;
  /// Null unless the core's kernels are timed as they run.
  virtual CallMeter *meterOf(const CoreOutline &) { return nullptr; }
};

/// When a core works between two sites, or a channel on one BD.
struct WorkTime {
  /// The agent was ready for it from here on.
  double since = 0;
  double begin = 0;
  double end = 0;
  /// If not, it may well take longer: a kernel of unknown length ran meanwhile.
  bool timed = false;
};

class TimingModel final : public Observer {
public:
  /// With a `timelineLimit` of 0 the profile stays empty, and shims do not slow
  /// each other down.
  TimingModel(Workload &workload, KernelCycles kernelCycles,
              size_t timelineLimit = wholeTimeline)
      : workload(workload), kernelCycles(std::move(kernelCycles)),
        records(timelineLimit > 0), timeline(timelineLimit) {}

  /// A null agent is the host.
  double timeOf(const Agent *agent) { return parties[laneOf(agent)].time; }
  /// The agent's latest. That of a transfer under way is not timed.
  const WorkTime &workOf(const Agent &agent) {
    return parties[laneOf(&agent)].work;
  }
  /// How often a kernel of unknown length has been called.
  uint64_t untimedCalls() const { return callsUntimed; }

  /// For a host that is a program: its time, letting time pass, and its writes.
  double hostTime() const { return parties.front().time; }
  void advanceHost(double to);
  void noteWrite(const WriteWords &write);
  void clearTimeline() { timeline.clear(profile); }
  /// When the last thing so far has happened.
  double latest() const;

  void loaded(Array &next) override;
  void executing(const Instruction &instruction) override;
  void sequenceEnded() override;
  void tctTaken(const Channel &channel) override;
  void enabled(const Agent &agent) override;
  void taskPushed(const Channel &channel) override;
  void taskStarted(const Channel &channel) override;
  void taskFinished(const Channel &channel) override;
  void channelReset(const Channel &channel) override;
  void transferBegan(const Channel &channel) override;
  void transferEnded(const Channel &channel) override;
  void arrived(const Core &core) override;
  void acquired(const Agent *agent, const LockUse &use) override;
  void released(const Agent *agent, const LockUse &use) override;
  void lockSet(LockId lock, int32_t value) override;
  void packetBegan(const StreamSource &source) override;
  void packetEnded(const StreamSource &source) override;
  void sent(const StreamSource &source, uint64_t words) override;
  void delivered(const StreamSource &source, const StreamSink &sink,
                 uint64_t words) override;
  void received(const StreamSink &sink, uint64_t words) override;

  Profile profile;

private:
  using State = Profile::State;

  /// Who did something, what led to it, and when.
  struct Stamp {
    uint32_t lane = 0;
    CriticalPaths::End path = 0;
    double time = 0;
  };
  /// Units of a lock's value, or words in a stream; the stamp is the last's.
  struct Credit {
    uint64_t amount;
    Stamp stamp;
    double wordCycles = 0;
    double latency = 0;
  };
  /// Indexed as the lanes are.
  struct Party {
    double time = 0;
    CriticalPaths::End path = 0;
    std::deque<Stamp> pushes = {};
    std::deque<Stamp> tcts = {};
    CallMeter *meter = nullptr;
    bool hasRun = false;
    std::optional<uint32_t> site = {};
    WorkTime work = {};
    /// `callsUntimed` when the work before it ended.
    uint64_t untimedBefore = 0;
  };
  struct Lock {
    std::deque<Credit> credits;
    Stamp lastChange;
  };
  struct Stream {
    std::deque<Credit> words;
    /// When the receiver last took words, and how many.
    Stamp drained;
    uint64_t drainedWords = 0;
  };

  uint32_t laneOf(const Agent *agent);
  Stamp stampOf(uint32_t lane) const {
    return {lane, parties[lane].path, parties[lane].time};
  }
  Lock &lockOf(LockId id);
  Stream &streamOf(const StreamSink &sink);
  double wordCycles(const Port &port) const;
  /// Takes the host memory's bandwidth, and tells how long the read is.
  double readHost(double from, uint64_t words, double leastCycles);
  void spend(uint32_t lane, State state, double cycles);
  void spendIn(uint32_t lane, const std::string &kernel, uint64_t calls,
               double cycles);
  /// The span has brought the lane to its present time.
  void record(uint32_t lane, const Profile::Span &span);
  /// No stamp may be held anywhere but in this object's members.
  void compactPaths();
  void waitFor(uint32_t lane, State state, Stamp cause, double delay = 0);
  void mark(uint32_t lane, Profile::Mark::Kind kind, uint64_t number = 0);
  void beginWork(uint32_t lane);
  void endWork(uint32_t lane);
  void perform(uint32_t lane, const Work &work);
  /// What the lane's meter has of a kernel's first call, or of all calls.
  void takeStints(uint32_t lane, const std::string *kernel = nullptr);
  double costOf(const Action &action) const;

  Workload &workload;
  KernelCycles kernelCycles;
  bool records;
  TimelineWriter timeline;
  uint64_t callsUntimed = 0;
  Array *array = nullptr;
  const Costs *costs = nullptr;
  std::deque<Party> parties = {{}};
  std::map<std::pair<Port, std::string>, uint32_t> lanesByName;
  /// By an agent's serial number; 0 until it is known.
  std::vector<uint32_t> lanes;
  std::unordered_map<LockId, Lock> locks;
  std::deque<Stream> streams;
  std::unordered_map<uint32_t, Stamp> arbiters;
  /// The bytes that shims read in each of the latest stretches of time.
  std::map<uint64_t, double> bytesRead;
  /// What a word took in the last `sent`.
  double sentWordCycles = 0;
  Stamp loadedAt;
  bool hasWaited = false;
  /// Whether the last instruction was a masked write.
  bool wroteMask = false;
};

} // namespace tileproof

#endif
