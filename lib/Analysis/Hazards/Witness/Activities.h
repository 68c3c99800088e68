// Makes an Activity of each transfer and each access, with its time.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_WITNESS_ACTIVITIES_H
#define TILEPROOF_ANALYSIS_HAZARDS_WITNESS_ACTIVITIES_H

#include "Analysis/Hazards/Watch.h"
#include "Analysis/Hazards/Witness/Activity.h"

namespace tileproof {

/// Must be told after the timing model. While it is told nothing, it gives
/// null.
class Activities final : public Observer {
public:
  Activities(Watch &watch, TimingModel &timing)
      : watch(watch), timing(timing) {}

  /// A channel's current transfer, or a core's latest access.
  Activity *of(const Agent &agent) const {
    return agent.serial < current.size() ? current[agent.serial].get()
                                         : nullptr;
  }

  void loaded(Array &) override { current.clear(); }
  void transferBegan(const Channel &channel) override;
  void transferEnded(const Channel &channel) override;
  void accessed(const Core &core, const BufferAccess &access) override;
  void received(const StreamSink &sink, uint64_t words) override;

private:
  Activity &begin(const Agent &agent);

  Watch &watch;
  TimingModel &timing;
  std::vector<ActivityRef> current;
};

} // namespace tileproof

#endif
