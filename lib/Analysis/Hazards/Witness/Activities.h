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
  /// Without a timing model, it makes none until it is woken.
  Activities(Watch &watch, TimingModel *timing)
      : watch(watch), timing(timing), awake(timing != nullptr) {}

  bool isAwake() const { return awake; }
  /// Makes one for each transfer under way, and for the latest access.
  void wake();

  /// A channel's current transfer, or a core's latest access.
  Activity *of(const Agent &agent) const {
    return agent.serial < current.size() ? current[agent.serial].get()
                                         : nullptr;
  }

  void loaded(Array &) override {
    current.clear();
    latest = {};
  }
  void transferBegan(const Channel &channel) override {
    if (awake)
      beginTransfer(channel);
  }
  void transferEnded(const Channel &channel) override {
    if (timing)
      timeEnd(channel);
  }
  void accessed(const Core &core, const BufferAccess &access) override {
    if (awake)
      beginAccess(core, access);
    else
      latest = {&core, access};
  }
  void received(const StreamSink &sink, uint64_t words) override {
    if (timing)
      timeFirstWord(sink, words);
  }

private:
  Activity &begin(const Agent &agent);
  void beginTransfer(const Channel &channel);
  void beginAccess(const Core &core, const BufferAccess &access);
  void timeFirstWord(const StreamSink &sink, uint64_t words);
  void timeEnd(const Channel &channel);

  Watch &watch;
  TimingModel *timing;
  bool awake;
  std::pair<const Core *, BufferAccess> latest = {};
  std::vector<ActivityRef> current;
};

} // namespace tileproof

#endif
