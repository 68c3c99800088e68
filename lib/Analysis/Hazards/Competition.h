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
    takers.add(use.lock, agent);
  }
  void released(const Agent *agent, const LockUse &use) override {
    givers.add(use.lock, agent);
  }
  void packetBegan(const StreamSource &source) override;
  void describe(Snapshot &snapshot) override;

private:
  /// Those of each lock, or of each arbiter.
  struct Users {
    void add(uint32_t number, const Agent *agent) {
      if (agent && last[number] != agent)
        change(number, *agent);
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

  void checkMerge(const StreamSource &source, const StreamSink &sink);

  Watch &watch;
  HappensBefore &order;
  std::set<std::set<Port>> earlierGroups;
  Users takers;
  Users givers;
  Users arbiters;
  std::map<Port, Arrival> lastArrivals;
};

} // namespace tileproof

#endif
