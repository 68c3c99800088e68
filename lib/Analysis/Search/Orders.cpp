#include "Analysis/Search/Orders.h"

#include "Support/Wording.h"

namespace tileproof {
namespace {

constexpr uint32_t ordersByChance = 4;

/// Adds the delayed agents of one group's order to the first schedule that has
/// none of the group yet.
void place(std::vector<Schedule> &schedules,
           std::vector<std::set<Port>> &settled, const std::set<Port> &group,
           const std::set<Port> &delayedAgents) {
  size_t index = 0;
  while (index < settled.size() &&
         std::ranges::any_of(
             group,
             [&](const Port &each) { return settled[index].contains(each); }))
    ++index;
  if (index == settled.size()) {
    settled.emplace_back();
    schedules.emplace_back();
  }
  settled[index].insert(group.begin(), group.end());
  std::ranges::copy(delayedAgents,
                    std::back_inserter(schedules[index].delayedAgents));
}

} // namespace

std::vector<Schedule> otherOrders(const std::set<std::set<Port>> &groups) {
  std::vector<Schedule> schedules;
  std::vector<std::set<Port>> settled;
  for (const std::set<Port> &group : groups)
    for (const Port &one : group)
      place(schedules, settled, group, {one});
  for (const std::set<Port> &group : groups)
    for (const Port &one : group) {
      std::set<Port> others = group;
      others.erase(one);
      if (others.size() > 1)
        place(schedules, settled, group, others);
    }
  for (uint32_t seed = 1; seed <= ordersByChance && !groups.empty(); ++seed)
    schedules.push_back({.seed = seed});
  return schedules;
}

std::string conditionOf(const Configuration &configuration,
                        const Schedule &schedule) {
  if (schedule.seed != 0)
    return cat("in the order of --schedule=", schedule.seed, ", ");
  if (schedule.delayedAgents.empty())
    return "if the host does not pause between its instructions, ";
  std::vector<std::string> names;
  for (const Port &port : schedule.delayedAgents) {
    const std::string &payload = configuration.payloadOf(port).name;
    if (port.kind == Port::Core)
      names.push_back(cat("core ", port.tile));
    else
      names.push_back(payload.empty() ? cat(port)
                                      : cat(payload, " on tile ", port.tile));
  }
  if (constexpr size_t most = 3; names.size() > most + 1) {
    size_t others = names.size() - most;
    names.resize(most);
    names.push_back(counted(others, "other"));
  }
  return cat("if ", listed(names), names.size() == 1 ? " is" : " are",
             " slow, ");
}

} // namespace tileproof
