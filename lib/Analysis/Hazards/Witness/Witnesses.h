// Decides how grave a hazard is. An analysis raises a suspicion and says which
// data it spoils; it is an error if that data is seen to reach the host.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_WITNESS_WITNESSES_H
#define TILEPROOF_ANALYSIS_HAZARDS_WITNESS_WITNESSES_H

#include "Analysis/Hazards/Witness/FlowLog.h"
#include "Analysis/Hazards/Witness/Plausibility.h"
#include "Sim/ObserverGroup.h"

namespace tileproof {

struct Suspicion {
  /// Its severity is the gravest that it can get.
  Finding finding;
  /// What it is if the host is shown to get none of its data. Empty for
  /// nothing.
  std::optional<Severity> ifHarmless;
  /// Until this is set, it is followed and yet nothing is said of it.
  bool isConfirmed = true;

  /// Zero if too many others are being followed.
  uint64_t bit = 0;
  /// Whether some of its data has not been followed to the end.
  bool isLost = false;
  bool isFollowed = true;
  bool isReported = false;

  Taint taint() const { return {bit, bit}; }
};

class Witnesses {
public:
  /// Unless it `isActive`, it only notes that it would have been of use.
  Witnesses(Watch &watch, Workload &workload, bool isActive);

  /// To be told before the analyses and after them. None unless it is active.
  Observers before() { return active ? Observers{&timed} : Observers{}; }
  Observers after() { return active ? Observers{&log} : Observers{}; }
  bool isActive() const { return active; }
  /// Whether it is active. If not, the run is to be made again.
  bool demand();
  bool wasMissed() const { return isMissed; }

  /// Each rule has one suspicion for each cause, and `make` makes the first.
  /// Null if there is nothing to add to it.
  Suspicion *raise(Rule rule, const std::string &cause,
                   llvm::function_ref<Suspicion()> make);
  /// For one that another finding has turned out to explain.
  void withdraw(Rule rule, const std::string &cause);
  /// Says that what an activity reads or writes at these addresses is wrong.
  static void spoil(Suspicion &suspicion, Activity *activity, uint64_t begin,
                    uint64_t end);
  /// The same for what now lies in memory, and for what waits at a sink.
  void spoilMemory(Suspicion &suspicion, uint64_t begin, uint64_t end);
  void spoilBuffered(Suspicion &suspicion, const StreamSink &sink);

  /// The suspicions of undefined data that are being followed.
  uint64_t undefined() const { return undefinedBits; }
  /// Where the taint is now.
  Propagation &flow();

  /// Adds to the array's faults what the host has got wrong.
  void endDispatch(bool hasFinished);
  /// After the last dispatch: the findings about all the other suspicions.
  std::vector<Finding> conclude();

  TimingModel timing;
  Activities activities;
  OrderPlausibility order;
  FlowLog log;

private:
  void reportArrivals();

  Watch &watch;
  bool active;
  bool isMissed = false;
  ObserverGroup<TimingModel, Activities, OrderPlausibility> timed;
  std::deque<Suspicion> suspicions;
  std::map<std::pair<Rule, std::string>, Suspicion *> byCause;
  /// The suspicions that have been on their way to the host under an
  /// assumption.
  uint64_t doubtful = 0;
  uint64_t undefinedBits = 0;
};

} // namespace tileproof

#endif
