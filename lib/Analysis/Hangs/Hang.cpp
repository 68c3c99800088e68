#include "Analysis/Hangs/Hang.h"

#include "Analysis/Hangs/Amounts.h"
#include "Analysis/Hangs/Causes.h"
#include "Analysis/Hangs/Instructions.h"
#include "Analysis/Hangs/WaitGraph.h"
#include "Analysis/Hangs/WaitNotes.h"
#include "Sim/Parts.h"
#include "Support/Wording.h"

namespace tileproof {
namespace {

/// A long chain of waits is shown by its first links and its last.
constexpr size_t firstNotes = 2;
constexpr size_t lastNotes = 4;
constexpr size_t mostInterferences = 3;

/// Why no TCT can come, if none of the channel's tasks would issue one.
std::optional<Cause> causeOfMissingTct(Array &array) {
  const Channel &channel = *array.awaited();
  const Task *ring = nullptr;
  for (const Task &task : channel.pending()) {
    if (!task.words) {
      ring = &task;
      break;
    }
    if (task.tct)
      return std::nullopt;
  }
  if (ring)
    return Cause{Rule::TokenMissing,
                 "its task never ends",
                 {{ring->at, "the BDs of this task form a ring"}}};
  if (channel.pushes > 0 && !channel.lastTask->tct)
    return Cause{
        Rule::TokenMissing,
        "its last transfer issues none",
        {{channel.lastTask->at, "this transfer needs issue_token = true"}}};
  if (std::optional<OpId> later = laterPush(array, channel.port))
    return Cause{Rule::WaitTooEarly,
                 "its transfer has not started yet",
                 {{*later, "the transfer starts here, after the wait"}}};
  if (channel.pushes == 0)
    return Cause{Rule::TokenMissing, "no transfer is ever started on it"};
  return Cause{Rule::TokenMissing,
               cat("earlier waits have taken the ",
                   counted(channel.tctPushes, "TCT"), " that it issues"),
               {{channel.lastTask->at, "this is its last transfer"}}};
}

std::string headline(Array &array, const Poll &poll) {
  return cat("the host waits for ",
             describeWord(array.fabric.configuration, poll.word), " to be ",
             hex(poll.value),
             poll.mask == ~0U ? "" : cat(" in the bits ", hex(poll.mask)),
             ", but it stays ",
             hex(array.registers.read(poll.word).value_or(0) & poll.mask));
}

std::string headline(const Array &array) {
  const Channel &channel = *array.awaited();
  const Configuration &configuration = array.fabric.configuration;
  uint64_t moved = channel.moved();
  uint64_t wanted = moved - channel.movedInTask();
  for (const Task &task : channel.pending()) {
    wanted += *task.words;
    if (task.tct)
      break;
  }
  Unit unit = Unit::largest(configuration.payloadOf(channel.port), {wanted});
  // A sender's last words may be in the stream, short of a whole object.
  if (channel.sink)
    unit =
        Unit::largest(configuration.payloadOf(channel.port), {wanted, moved});
  uint64_t count = unit.count(moved);
  return cat("the host waits for ", unit(wanted),
             channel.sink ? " from " : " to go into ",
             configuration.nameOfPort(channel.port), ", but ",
             count == 0 ? "none" : cat("only ", count),
             channel.sink ? " can be made" : " can be taken");
}

/// A cause in one sentence, at the op that is most to blame.
Note deedOf(const Cause &cause) {
  if (cause.notes.empty())
    return {{}, cause.summary};
  if (cause.rule == Rule::WaitTooEarly)
    return cause.notes.back();
  const Note &note = cause.notes.front();
  return {note.at, cause.summary.empty() ? note.message : cause.summary};
}

/// Adds the culprits to `graph`, whose nodes from 1 on are the chain's agents.
Finding explainAndBlame(Array &array, WaitGraph &graph) {
  const WaitNode &host = graph.nodes.front();
  const Instruction &stuck = array.unfinished().front();
  const auto *poll = std::get_if<Poll>(&stuck.action);
  if (!poll)
    if (std::optional<Cause> cause = causeOfMissingTct(array)) {
      Finding finding(
          cause->rule, stuck.at,
          cat("the host waits for a TCT from ",
              array.fabric.configuration.nameOfPort(array.awaited()->port),
              ", but ", cause->summary));
      finding.notes = cause->notes;
      graph.cause = {host, 1, {deedOf(*cause).at, finding.message}};
      return finding;
    }
  Finding finding(Rule::PollNeverEnds, stuck.at,
                  poll ? headline(array, *poll) : headline(array));
  if (!array.awaited() || array.awaited()->pending().empty())
    return finding;

  Waits waits(array);
  WaitChain chain(waits, *array.awaited());
  std::optional<Cause> cause;
  std::vector<Note> notes;
  std::vector<Culprit> suspects;
  uint32_t node = 0;
  while (node < chain.agents.size() && !cause) {
    const Agent &agent = *chain.agents[node++];
    if (std::optional<Note> note =
            noteOnWait(array, agent, waits.waitOf(agent));
        note && std::ranges::find(notes, *note) == notes.end())
      notes.push_back(*note);
    for (auto &[by, note] :
         interferencesWith(array, agent, waits.waitOf(agent)))
      if (std::ranges::find(suspects, note, &Culprit::deed) == suspects.end())
        suspects.push_back(
            {by ? describeWait(array, *by) : host, node, std::move(note)});
    cause = causeInRequest(array, agent);
  }
  if (!cause && chain.cycleStart) {
    cause =
        causeInCycle(array, std::span(chain.agents).subspan(*chain.cycleStart));
  } else {
    if (!cause)
      cause = causeAtEnd(array, *chain.agents.back());
    graph.cause = {host, node, deedOf(*cause)};
    if (!cause->isHosts && cause->rule != Rule::WaitTooEarly)
      graph.cause->who = describeWait(
          array, cause->core ? *cause->core : *chain.agents[node - 1]);
  }
  finding.facts.shortfall = cause->shortfall;

  if (notes.size() > firstNotes + lastNotes)
    notes.erase(notes.begin() + firstNotes, notes.end() - lastNotes);
  finding.rule = cause->rule;
  if (!cause->summary.empty())
    finding.message += ": " + cause->summary;
  finding.notes = std::move(notes);
  for (const Note &note : cause->notes)
    finding.note(note.at, note.message);
  // The nearer to the end of the chain, the likelier to be the cause.
  for (const Culprit &suspect :
       suspects | std::views::reverse | std::views::take(mostInterferences))
    if (const Note &note = suspect.deed;
        std::ranges::find(finding.notes, note.at, &Note::at) ==
        finding.notes.end()) {
      finding.note(note.at, note.message);
      graph.suspects.push_back(suspect);
    }
  std::erase_if(finding.notes, [](const Note &note) { return !note.at; });
  return finding;
}

} // namespace

Finding explainHang(Array &array, const Sequence &sequence, uint32_t dispatch) {
  auto waits =
      std::make_shared<WaitGraph>(takeWaitGraph(array, sequence, dispatch));
  Finding finding = explainAndBlame(array, *waits);
  finding.facts.waits = std::move(waits);
  finding.dispatch = dispatch;
  return finding;
}

bool hasServedAll(Array &array) {
  const std::deque<Core> &cores = array.cores.each();
  if (!cores.empty() && std::ranges::all_of(cores, [](const Core &core) {
        return core.state() == Core::State::Finished;
      }))
    return true;
  Waits waits(array);
  if (!array.awaited() || array.awaited()->pending().empty())
    return false;
  const Agent &last = *WaitChain(waits, *array.awaited()).agents.back();
  Wait wait = waits.waitOf(last);
  if (!asChannel(&last) || last.name.tile.row == 0)
    return false;
  return (wait.kind == Wait::Done && asChannel(&last)->pushes == 0) ||
         (wait.kind == Wait::Lock && last.name.sends() &&
          waits.everSupply(wait.lock).empty());
}

std::optional<Finding> explainRest(Array &array) {
  Waits waits(array);
  // A host program may work any other lock, and the shims.
  auto waitsInFifo = [&](const Agent *agent) {
    const Core *core = asCore(agent);
    return waits.suppliersOf(*agent).size() == 1 &&
           (core ? core->site().kind == Site::AcquireObjects
                 : agent->name.tile.row > 0 &&
                       array.fabric.configuration.payloadOf(agent->name)
                               .objectBytes != 0);
  };
  std::optional<Finding> found;
  for (const Core &core : array.cores.each()) {
    if (!llvm::is_contained({Wait::Lock, Wait::Words, Wait::Room},
                            waits.waitOf(core).kind))
      continue;
    WaitChain chain(waits, core);
    if (chain.cycleStart == 0 && llvm::all_of(chain.agents, waitsInFifo)) {
      Cause cause = causeInCycle(array, chain.agents);
      found.emplace(cause.rule, core.site().at,
                    cat("whatever the host does, core ", core.outline.tile,
                        " waits here for ever: ", cause.summary));
      found->severity = Severity::Warning;
      for (const Agent *agent : llvm::drop_begin(chain.agents))
        if (std::optional<Note> note =
                noteOnWait(array, *agent, waits.waitOf(*agent));
            note && note->at && found->notes.size() < firstNotes + lastNotes)
          found->notes.push_back(*note);
      return found;
    }
    if (!found)
      found
          .emplace(Rule::UnknownControl, core.site().at,
                   cat("core ", core.outline.tile,
                       " waits here, and with no runtime sequence 'check' "
                       "cannot tell what follows; 'tileproof host' runs the "
                       "design with your program"))
          .severity = Severity::Remark;
  }
  return found;
}

std::vector<Note> traceWaits(Array &array, const Channel &channel) {
  Waits waits(array);
  WaitChain chain(waits, channel);
  std::vector<Note> notes;
  for (const Agent *agent : chain.agents)
    if (std::optional<Note> note =
            noteOnWait(array, *agent, waits.waitOf(*agent)))
      notes.push_back(*note);
  const Agent &last = *chain.agents.back();
  if (Wait::Kind kind = waits.waitOf(last).kind;
      !chain.cycleStart && kind != Wait::Nothing && kind != Wait::Stopped) {
    Cause cause = causeAtEnd(array, last);
    notes.insert(notes.end(), cause.notes.begin(), cause.notes.end());
  }
  std::erase_if(notes, [](const Note &note) { return !note.at; });
  if (notes.size() > firstNotes + lastNotes)
    notes.erase(notes.begin() + firstNotes, notes.end() - lastNotes);
  return notes;
}

Finding withDispatch(Finding finding) {
  if (finding.dispatch > 0)
    finding.message.insert(
        0, cat("on the ", ordinal(finding.dispatch + 1), " dispatch, "));
  return finding;
}

Finding explainDrop(const Array &array) {
  const DroppedTask &drop = array.fabric.drops.front();
  Finding finding = {
      Rule::QueueOverflow, drop.at,
      cat("the queue of ", drop.channel, " is full: ", taskQueueDepth,
          " tasks wait behind one that cannot go on yet, so this task is "
          "dropped, or the host waits here for ever")};
  finding.parts = {part::channel(drop.port)};
  return finding;
}

} // namespace tileproof
