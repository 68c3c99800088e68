// Whether an order of events needs an implausible delay, by the timing model.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_WITNESS_PLAUSIBILITY_H
#define TILEPROOF_ANALYSIS_HAZARDS_WITNESS_PLAUSIBILITY_H

#include "Analysis/Timing/TimingModel.h"

namespace tileproof {

/// Whether some work must take ten times as long to be still going on at
/// `time`.
bool needsLongDelay(const WorkTime &work, double time);

/// Judges the order of a run itself: where agents compete, one may have been
/// made to come after another that the timing model has later. Must be told
/// after that model.
class OrderPlausibility final : public Observer {
public:
  explicit OrderPlausibility(TimingModel &timing) : timing(timing) {}

  /// False if agents have been overtaken, and each time by a long delay.
  bool holds() const { return !anyOvertaken || anyClose; }

  void loaded(Array &array) override;
  void acquired(const Agent *agent, const LockUse &use) override;
  void released(const Agent *agent, const LockUse &use) override;
  void packetBegan(const StreamSource &source) override;

private:
  struct Turn {
    const Agent *agent = nullptr;
    double time = 0;
  };

  void compare(Turn &last, const Agent *agent);

  TimingModel &timing;
  std::vector<Turn> takers;
  std::vector<Turn> givers;
  std::map<uint32_t, Turn> arbiters;
  bool anyOvertaken = false;
  bool anyClose = false;
};

} // namespace tileproof

#endif
