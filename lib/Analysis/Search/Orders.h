// The other orders in which competing agents may go.

#ifndef TILEPROOF_ANALYSIS_SEARCH_ORDERS_H
#define TILEPROOF_ANALYSIS_SEARCH_ORDERS_H

#include "Sim/Configuration.h"
#include "Sim/Scheduler.h"

#include <set>

namespace tileproof {

/// For each competitor, an order in which it always comes last and one in which
/// it always comes first; and a few by chance. Groups that have no agent in
/// common share their orders, as neither can tell what the other does.
std::vector<Schedule> otherOrders(const std::set<std::set<Port>> &groups);

/// "if MM2S 0 of tile (0, 1) is slow, " or the like.
std::string conditionOf(const Configuration &configuration,
                        const Schedule &schedule);

} // namespace tileproof

#endif
