#include "Host/Timeouts.h"

#include "Analysis/Hangs/WaitGraph.h"
#include "Analysis/Hangs/WaitNotes.h"
#include "Support/Wording.h"

#include "llvm/ADT/SetVector.h"

namespace tileproof {
namespace {

constexpr size_t mostNotes = 6;

/// For an agent that waits for no other, or for nothing that has a note.
std::optional<Note> noteOnEnd(const Array &array, const Agent &agent,
                              const Wait &wait) {
  std::string name = nameOf(array.fabric.configuration, agent);
  const Core *core = asCore(&agent);
  const Channel *channel = asChannel(&agent);
  OpId at = core ? core->outline.at : OpId{};
  if (channel && channel->lastTask)
    at = channel->lastTask->at;
  switch (wait.kind) {
  case Wait::Nothing:
    return Note{at, name + " is still running"};
  case Wait::Done:
    return Note{at, name + (core ? " has finished" : " has no task")};
  case Wait::Disabled:
    return Note{at, name + (core ? " does not run: that takes "
                                   "mlir_aie_configure_cores, and then "
                                   "mlir_aie_start_cores"
                                 : " is disabled")};
  case Wait::Stopped:
    return Note{at, name + " has been stopped by a fault"};
  default:
    return std::nullopt;
  }
}

void noteForgottenCalls(const Board &board, Finding &finding) {
  const Configuration &design = board.array.fabric.configuration;
  std::set<std::string> calls;
  if (!board.done.switches)
    calls.insert("mlir_aie_configure_switchboxes");
  if (!board.done.locks && std::ranges::any_of(design.locks, [](auto &lock) {
        return lock.second.initial != 0;
      }))
    calls.insert("mlir_aie_initialize_locks");
  for (const Instruction &instruction : design.setUp)
    if (Coord tile = tileOf(board.device, instruction.action);
        !board.done.dmas.contains(tile))
      calls.insert(tile.row == 0
                       ? cat("mlir_aie_configure_shimdma_", tile.column, 0)
                       : "mlir_aie_configure_dmas");
  if (!calls.empty())
    finding.note({}, "the program has not called " +
                         listed(std::vector(calls.begin(), calls.end())));
}

/// Follows the waits outwards from those agents.
Finding explain(Board &board, Finding finding,
                const std::vector<const Agent *> &first) {
  finding.severity = Severity::Warning;
  Waits waits(board.array);
  llvm::SetVector<const Agent *> agents(first.begin(), first.end());
  for (size_t i = 0; i < agents.size() && finding.notes.size() < mostNotes;
       ++i) {
    const Agent &agent = *agents[i];
    Wait wait = waits.waitOf(agent);
    std::optional<Note> note = noteOnWait(board.array, agent, wait);
    if (!note)
      note = noteOnEnd(board.array, agent, wait);
    if (note && std::ranges::count(finding.notes, *note) == 0)
      finding.notes.push_back(*note);
    agents.insert_range(awaitedBy(waits, agent));
  }
  noteForgottenCalls(board, finding);
  return finding;
}

} // namespace

Finding explainTimeout(Board &board, const LockUse &use) {
  const Fabric &fabric = board.array.fabric;
  const Locks::State &state = fabric.locks.stateOf(use.lock);
  std::string wanted = use.action == LockAction::AcquireAtLeast
                           ? cat("at least ", use.value)
                           : cat(use.value);
  if (!board.device.architecture->countingLocks)
    wanted = use.value == anyLockValue ? "free" : "released with " + wanted;
  auto info = fabric.configuration.locks.find(use.lock);
  std::vector<const Agent *> suppliers = Waits(board.array).everSupply(use);
  return explain(
      board,
      {Rule::LockStarved,
       info == fabric.configuration.locks.end() ? OpId{} : info->second.at,
       cat("the host timed out waiting for ",
           fabric.configuration.nameOfLock(use.lock), " to be ", wanted,
           "; it is ", state.held ? "held" : cat(state.value),
           suppliers.empty() ? ", and nothing that is set up releases it"
                             : "")},
      suppliers);
}

Finding explainUnfinishedCopy(Board &board, const Port &channel) {
  const Channel &agent = board.array.channel(channel);
  return explain(board,
                 {channel.sends() ? Rule::FifoNotDrained : Rule::FifoStarved,
                  board.array.fabric.configuration.payloadOf(channel).at,
                  cat("the host waits for a packet's copy on ", channel,
                      ", which has stopped after ",
                      counted(agent.movedInTask(), "word"), " of a row")},
                 {&agent});
}

} // namespace tileproof
