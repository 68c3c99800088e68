#include "Analysis/Hazards/Competition.h"

#include "Analysis/Hangs/WaitNotes.h"
#include "Support/Wording.h"

namespace tileproof {

std::set<std::set<Port>> Competition::groups() const {
  std::set<std::set<Port>> found = earlierGroups;
  for (const auto *all : {&takers, &givers, &arbiters})
    for (const Users &users : *all)
      if (users.all.size() > 1)
        found.insert(users.all);
  return found;
}

void Competition::add(Users &users, const Agent *agent) {
  if (agent && std::exchange(users.last, agent) != agent)
    users.all.insert(agent->name);
}

void Competition::loaded(Array &array) {
  earlierGroups = groups();
  takers.assign(size_t{array.fabric.device.tileCount()} * lockIdsPerTile, {});
  givers = takers;
  arbiters.clear();
  lastArrivals.clear();
}

void Competition::acquired(const Agent *agent, const LockUse &use) {
  add(takers[use.lock], agent);
}

void Competition::released(const Agent *agent, const LockUse &use) {
  add(givers[use.lock], agent);
}

void Competition::checkMerge(const StreamSource &source,
                             const StreamSink &sink) {
  const Channel *sender = asChannel(source.owner);
  Arrival arrival = {source.owner, order.now(source.owner),
                     sender ? sender->current().at : source.path->route->at};
  ++arrival.moment.time;
  Arrival last = std::exchange(lastArrivals[sink.port], arrival);
  if (!last.sender || order.knows(source.owner, last.moment))
    return;
  if (Finding *finding =
          watch.report(Rule::ArrivalOrder, cat(sink.port), arrival.at,
                       cat("packets from ", watch.nameOf(source.owner), " and ",
                           watch.nameOf(last.sender), " may reach ", sink.port,
                           " in either order, and it cannot tell them apart")))
    finding->note(last.at, "the other packet is sent here");
}

void Competition::packetBegan(const StreamSource &source) {
  const Route &route = *source.path->route;
  arbiters.resize(watch.array->fabric.streams.wiring().arbiters.size());
  for (uint32_t arbiter : route.arbiters)
    add(arbiters[arbiter], source.owner);
  for (size_t i = 0; i < route.sinks.size(); ++i) {
    const StreamSink &sink = *source.path->sinks[i];
    // A fifo that merges says that any order will do.
    bool byFifo = watch.configuration().payloadOf(sink.port).objectBytes != 0;
    if (sink.port.kind == Port::Dma && sink.sources.size() > 1 &&
        !route.sinks[i].keepsHeader && !sink.outOfOrder && !byFifo)
      checkMerge(source, sink);
  }
}

void Competition::describe(Snapshot &snapshot) {
  for (auto &[port, last] : lastArrivals) {
    snapshot.fixed(last.sender, last.at.key());
    snapshot.time(last.moment.place, last.moment.time);
  }
}

} // namespace tileproof
