// Where agents compete, so that their order may matter. Everywhere else they
// form a Kahn network, in which one run stands for all.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_COMPETITION_H
#define TILEPROOF_ANALYSIS_HAZARDS_COMPETITION_H

#include "Analysis/Hazards/HappensBefore.h"
#include "Analysis/Hazards/Watch.h"

namespace tileproof {

class Competition final : public Observer {
public:
  Competition(Watch &watch, HappensBefore &order)
      : watch(watch), order(order) {}

  /// The agents that take one lock, give one lock, or share one arbiter.
  std::set<std::set<Port>> groups() const;

  void loaded(Array &array) override;
  void acquired(const Agent *agent, const LockUse &use) override {
    if (takers.add(use.lock, agent))
      noteTaker(*agent, use);
  }
  void released(const Agent *agent, const LockUse &use) override {
    givers.add(use.lock, agent);
  }
  void packetBegan(const StreamSource &source) override;
  void describe(Snapshot &snapshot) override;

private:
  /// Those of each lock, or of each arbiter.
  struct Users {
    /// False if it was also the last.
    bool add(uint32_t number, const Agent *agent) {
      if (!agent || last[number] == agent)
        return false;
      change(number, *agent);
      return true;
    }
    void change(uint32_t number, const Agent &agent);

    std::vector<const Agent *> last;
    /// Only where there are several.
    std::map<uint32_t, std::set<Port>> all = {};
  };
  struct Arrival {
    const Agent *sender = nullptr;
    Moment moment;
    OpId at;
  };

  void noteTaker(const Agent &agent, const LockUse &use);
  void sayRivals(const Agent &first, const Agent &second, const char *prize);
  void checkMerge(const StreamSource &source, const StreamSink &sink);

  Watch &watch;
  HappensBefore &order;
  std::set<std::set<Port>> earlierGroups;
  Users takers;
  Users givers;
  Users arbiters;
  /// Who first asked each lock for each exact value, or for any amount.
  std::map<std::pair<LockId, std::optional<int32_t>>, const Agent *> askers;
  bool hasRivals = false;
  std::map<Port, Arrival> lastArrivals;
};

} // namespace tileproof

#endif
