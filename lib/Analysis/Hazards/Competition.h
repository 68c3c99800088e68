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
  void acquired(const Agent *agent, const LockUse &use) override;
  void released(const Agent *agent, const LockUse &use) override;
  void packetBegan(const StreamSource &source) override;
  void describe(Snapshot &snapshot) override;

private:
  struct Users {
    const Agent *last = nullptr;
    std::set<Port> all;
  };
  struct Arrival {
    const Agent *sender = nullptr;
    Moment moment;
    OpId at;
  };

  static void add(Users &users, const Agent *agent);
  void checkMerge(const StreamSource &source, const StreamSink &sink);

  Watch &watch;
  HappensBefore &order;
  std::set<std::set<Port>> earlierGroups;
  /// By LockId.
  std::vector<Users> takers;
  std::vector<Users> givers;
  std::vector<Users> arbiters;
  std::map<Port, Arrival> lastArrivals;
};

} // namespace tileproof

#endif
