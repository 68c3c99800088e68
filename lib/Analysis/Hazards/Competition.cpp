#include "Analysis/Hazards/Competition.h"

#include "Support/Wording.h"

namespace tileproof {

std::set<std::set<Port>> Competition::groups() const {
  std::set<std::set<Port>> found = earlierGroups;
  for (const Users *users : {&takers, &givers, &arbiters})
    for (const auto &[number, group] : users->all)
      if (group.size() > 1)
        found.insert(group);
  return found;
}

void Competition::Users::change(uint32_t number, const Agent &agent) {
  if (const Agent *before = std::exchange(last[number], &agent))
    all[number].insert({before->name, agent.name});
}

void Competition::loaded(Array &array) {
  earlierGroups = groups();
  takers = givers = {std::vector<const Agent *>(
      size_t{array.fabric.device.tileCount()} * lockIdsPerTile)};
  arbiters = {};
  askers.clear();
  lastArrivals.clear();
}

void Competition::sayRivals(const Agent &first, const Agent &second,
                            const char *prize) {
  // A run with data follows one order, and claims nothing of the others.
  if (watch.options.buffers || watch.dispatch > 0 || !watch.reports() ||
      std::exchange(hasRivals, true))
    return;
  OpId at = watch.sequence.at;
  if (const Core *core = asCore(&second))
    at = core->site().at;
  else if (const Channel *channel = asChannel(&second))
    at = channel->current().at;
  if (Finding *finding = watch.report(
          Rule::BudgetSpent, "orders", at,
          cat(watch.nameOf(&first), " and ", watch.nameOf(&second),
              " compete for ", prize,
              "; 'check' has tried only some of their orders, and 'run "
              "--schedule=N' tries others")))
    finding->severity = Severity::Remark;
}

// Those that wait for different values take turns in the order of the values.
void Competition::noteTaker(const Agent &agent, const LockUse &use) {
  if (watch.dispatch > 0 || hasRivals)
    return;
  std::optional<int32_t> exact;
  if (use.action == LockAction::Acquire)
    exact = use.value;
  auto first = askers.try_emplace({use.lock, exact}, &agent).first;
  if (first->second != &agent)
    sayRivals(*first->second, agent, "this lock");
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
  arbiters.last.resize(watch.array->fabric.streams.wiring().arbiters.size());
  const Agent *rival = nullptr;
  for (uint32_t arbiter : route.arbiters)
    if (const Agent *before = arbiters.last[arbiter];
        arbiters.add(arbiter, source.owner) && before)
      rival = before;
  for (size_t i = 0; i < route.sinks.size(); ++i) {
    const StreamSink &sink = *source.path->sinks[i];
    // A fifo that merges says that any order will do.
    bool byFifo = watch.configuration().payloadOf(sink.port).objectBytes != 0;
    if (sink.port.kind == Port::Dma && sink.sources.size() > 1 &&
        !route.sinks[i].keepsHeader && !sink.outOfOrder && !byFifo) {
      // It warns unless something orders the senders.
      checkMerge(source, sink);
      rival = nullptr;
    }
  }
  if (rival)
    sayRivals(*rival, *source.owner, "an arbiter");
}

void Competition::describe(Snapshot &snapshot) {
  for (auto &[port, last] : lastArrivals) {
    snapshot.fixed(last.sender, last.at.key());
    snapshot.time(last.moment.place, last.moment.time);
  }
}

} // namespace tileproof
