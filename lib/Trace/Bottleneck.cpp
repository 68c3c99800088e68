// Says what limits a design. A pipeline goes at the pace of its busiest stage,
// so the busiest core decides: if even that one waits, what it waits for does.

#include "Support/Wording.h"
#include "Trace/Summary.h"

#include "llvm/ADT/STLExtras.h"

namespace tileproof::trace {
namespace {

/// The share of its time from which a core or a port counts as saturated.
constexpr double saturated = 0.75;

struct Stall {
  Activity activity;
  std::string_view limit;
  std::string_view waits;
};

constexpr std::array<Stall, 4> stalls = {{
    {Activity::LockStall, "Waiting for data or for room", "waits on locks"},
    {Activity::StreamStall, "Stream traffic", "waits on streams"},
    {Activity::MemoryStall, "Contention for memory banks", "stalls on memory"},
    {Activity::CascadeStall, "The cascade", "waits on the cascade"},
}};

struct CoreLoad {
  const UnitSummary *core;
  const Usage *usage;
  /// Names the stretch of time that `usage` covers.
  std::string_view of;
  double busy;
};

std::optional<CoreLoad> loadOf(const UnitSummary &unit) {
  bool calls = unit.calls && unit.calls->count > 0;
  const Usage &usage = calls ? unit.calls->during : unit.usage;
  std::string_view of =
      calls ? " of the time from its first call to its last" : " of the time";
  std::optional<uint64_t> busy = usage.cyclesOf(Activity::Active);
  // The markers alone tell only if there is a pause to see, and no call was
  // lost.
  if (!busy && calls && unit.calls->count > 1 && unit.outcome.overruns == 0)
    busy = unit.calls->totalCycles;
  if (!busy || usage.cycles == 0)
    return std::nullopt;
  return CoreLoad{&unit, &usage, of, usage.share(*busy)};
}

/// A clause on the busiest port if it is saturated, and else nothing.
std::string saturatedPort(const Summary &summary) {
  std::string clause;
  double most = saturated;
  for (const UnitSummary &unit : summary.units) {
    const Usage &usage =
        unit.calls && unit.calls->count > 0 ? unit.calls->during : unit.usage;
    const UnitSetup &setup = unit.unit->setup;
    for (unsigned slot = 0; slot < slotCount; ++slot) {
      double share = usage.share(usage.slotCycles[slot]);
      if (!isPortRunning(setup.slots[slot]) || share < most)
        continue;
      most = share;
      clause = cat(setup.slotName(slot), " of ", setup.id, " moves a word in ",
                   percent(share), " of the cycles");
    }
  }
  return clause;
}

std::string explainBusyCore(const CoreLoad &load) {
  const UnitSetup &setup = load.core->unit->setup;
  std::optional<uint64_t> vector = load.usage->cyclesOf(Activity::Vector);
  return cat("Computation limits the design: ", setup.id,
             setup.kernels.empty()
                 ? ""
                 : cat(", which calls ", listed(setup.kernels), ","),
             " is busy for ", percent(load.busy), load.of,
             vector ? cat(", and in vector instructions for ",
                          percent(load.usage->share(*vector)))
                    : "",
             ".");
}

std::string explainWaitingCore(const CoreLoad &load, const std::string &port) {
  auto cyclesOf = [&](const Stall &stall) {
    return load.usage->cyclesOf(stall.activity).value_or(0);
  };
  const Stall &worst = *std::ranges::max_element(stalls, {}, cyclesOf);
  std::string core =
      cat("the busiest traced core, ", load.core->unit->setup.id.tile, ", ");
  std::string evidence = port.empty() ? "." : cat(", while ", port, ".");
  if (cyclesOf(worst) == 0)
    return cat("Something other than computation limits the design: ", core,
               "is busy for only ", percent(load.busy), load.of, evidence,
               " Trace LOCK_STALL, STREAM_STALL and MEMORY_STALL to see what.");
  return cat(worst.limit, " limits the design: ", core, worst.waits, " for ",
             percent(load.usage->share(cyclesOf(worst))), load.of, evidence);
}

} // namespace

std::string explainBottleneck(const Summary &summary) {
  std::optional<CoreLoad> busiest;
  bool named = false;
  for (const UnitSummary &unit : summary.units) {
    named |= unit.unit->setup.slotsOf("") != 0xff;
    std::optional<CoreLoad> load = loadOf(unit);
    if (load && (!busiest || load->busy > busiest->busy))
      busiest = load;
  }
  std::string port = saturatedPort(summary);
  if (busiest)
    return busiest->busy >= saturated ? explainBusyCore(*busiest)
                                      : explainWaitingCore(*busiest, port);
  if (!port.empty())
    return cat("A stream limits the design: ", port, ".");
  return cat("What limits the design cannot be told ",
             named
                 ? "from these events; trace LOCK_STALL, STREAM_STALL and "
                   "MEMORY_STALL on a core, in event-time mode."
                 : "without the events' names; give the design with --design.");
}

} // namespace tileproof::trace
