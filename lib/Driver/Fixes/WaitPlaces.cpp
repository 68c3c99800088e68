// Changes to the order of a runtime sequence: its waits, its TCTs, and the
// descriptors that its transfers name.

#include "Driver/Fixes/FixStrategies.h"

#include "Dialect/IR/DmaOps.h"
#include "Dialect/IR/OpIds.h"
#include "Dialect/IR/SequenceOps.h"
#include "Support/Wording.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace mlir;

namespace tileproof::fix {
namespace {

/// Of the transfers that might be at fault, how many are tried.
constexpr size_t mostTransfers = 4;

bool isWait(Operation *op) {
  return isa_and_present<aiex::DmaWaitOp, aiex::AwaitTaskOp, aiex::SyncOp>(op);
}

/// The first push or wait that an op comes to.
template <typename Kind>
const Kind *actionOf(const FixContext &context, Operation *op) {
  for (const Instruction &each : context.design->sequence.instructions)
    if (each.at == idOf(op))
      if (const auto *action = std::get_if<Kind>(&each.action))
        return action;
  return nullptr;
}

/// A transfer, and the op that starts it, which may be the same.
struct Started {
  Operation *transfer;
  Operation *start;
  Push push;
};

std::optional<Started> startedAt(const FixContext &context, OpId at) {
  Operation *transfer = context.transferAt(at);
  if (!transfer)
    return std::nullopt;
  Operation *start = context.opAt(at);
  if (!isa<aiex::MemcpyNdOp, aiex::StartTaskOp>(start))
    for (Operation *user : transfer->getUsers())
      if (isa<aiex::StartTaskOp>(user))
        start = user;
  const Push *push = actionOf<Push>(context, start);
  return push ? std::optional(Started{transfer, start, *push}) : std::nullopt;
}

std::string nameOf(const FixContext &context, const Port &channel) {
  return context.design->configuration.nameOfPort(channel);
}

std::string lineOf(const FixContext &context, Operation *op) {
  return cat("line ", context.draft.originOf(idOf(op)).start().line);
}

Splice issueToken(const FixContext &context, Operation *transfer) {
  return context.textOf(transfer).setAttribute("issue_token", "true");
}

/// The next op in the block of a start that waits for it or frees it, or null.
Operation *closerOf(const FixContext &context, const Started &started) {
  for (Operation *op = started.start; op; op = op->getNextNode())
    if (isa<aiex::AwaitTaskOp, aiex::FreeTaskOp>(op)) {
      if (op->getOperand(0).getDefiningOp() == started.transfer)
        return op;
    } else if (isWait(op)) {
      const auto *wait = actionOf<Await>(context, op);
      if (wait && wait->channel == started.push.channel)
        return op;
    }
  return nullptr;
}

/// A new wait for a transfer, which `add` puts in its place.
Splices newWait(const FixContext &context, const Started &started,
                function_ref<Splice(StringRef code)> add) {
  OpText start = context.textOf(started.start);
  Splices splices;
  if (started.start != started.transfer && !start.operands().empty())
    splices = {add(
        cat("aiex.dma_await_task(", start.operands().front().front(), ")"))};
  else if (auto names = start.valuesOf("metadata"); !names.empty())
    splices = {add(cat(
        "aiex.npu.dma_wait {symbol = ",
        llvm::join(
            names.front().take_front(names.front().front() == "@" ? 2 : 1), ""),
        "}"))};
  else
    return {};
  if (!started.push.tct)
    splices.push_back(issueToken(context, started.transfer));
  // The wait frees the task.
  if (Operation *closer = closerOf(context, started);
      isa_and_present<aiex::FreeTaskOp>(closer))
    splices.push_back(context.textOf(closer).removal());
  return splices;
}

/// The transfers of the sequence that pass a test, in the order of their
/// starts.
template <typename Test>
std::vector<Started> transfersWhere(const FixContext &context, Test test) {
  std::set<OpId> seen;
  std::vector<Started> all;
  for (const Instruction &each : context.design->sequence.instructions)
    if (const auto *push = std::get_if<Push>(&each.action);
        push && test(each.at, *push) && seen.insert(each.at).second)
      if (Operation *transfer = context.transferAt(each.at))
        all.push_back({transfer, context.opAt(each.at), *push});
  return all;
}

} // namespace

FixAttempt matchTcts(FixContext &context) {
  Operation *op = context.opAt(context.finding.at);
  const Await *wait = isWait(op) ? actionOf<Await>(context, op) : nullptr;
  if (!wait)
    return {};
  std::vector<Started> earlier =
      transfersWhere(context, [&](OpId at, const Push &push) {
        return push.channel == wait->channel && at < context.finding.at;
      });
  // The task that a wait names is the likeliest to be meant.
  if (isa<aiex::AwaitTaskOp>(op))
    if (auto named = llvm::find_if(earlier,
                                   [&](const Started &each) {
                                     return each.transfer ==
                                            op->getOperand(0).getDefiningOp();
                                   });
        named != earlier.end())
      std::rotate(named, named + 1, earlier.end());
  std::string name = nameOf(context, wait->channel);
  std::vector<Change> changes;
  for (const Started &each : llvm::reverse(earlier))
    if (!each.push.tct && changes.size() < mostTransfers)
      changes.push_back(
          {cat("give the transfer of ", name, " issue_token = true"),
           {issueToken(context, each.transfer)}});
  if (changes.empty() && !earlier.empty())
    changes.push_back(
        {cat("remove the wait for ", name, " that is one too many"),
         {context.textOf(op).removal()}});
  return context.attemptEach(std::move(changes));
}

FixAttempt delayWait(FixContext &context) {
  Operation *wait = context.opAt(context.finding.at);
  if (!isWait(wait))
    return {};
  SetVector<Operation *> anchors;
  for (const Note &note : context.finding.notes) {
    Operation *late = context.opAt(note.at);
    late = late ? wait->getBlock()->findAncestorOpInBlock(*late) : nullptr;
    if (!late || !wait->isBeforeInBlock(late))
      continue;
    anchors.insert(late);
    // What comes with that op, up to the next wait, may be needed as well.
    while (late->getNextNode() && !isWait(late->getNextNode()) &&
           !late->getNextNode()->hasTrait<OpTrait::IsTerminator>())
      late = late->getNextNode();
    anchors.insert(late);
  }
  OpText text = context.textOf(wait);
  std::vector<Change> changes;
  for (Operation *anchor : anchors)
    changes.push_back(
        {.action = "move the wait after " + lineOf(context, anchor),
         .splices = {text.removal(),
                     context.textOf(anchor).addAfter(text.code())}});
  return context.attemptEach(std::move(changes));
}

FixAttempt awaitResult(FixContext &context) {
  std::optional<Started> started = startedAt(context, context.finding.at);
  if (!started)
    return {};
  Operation *last = closerOf(context, *started);
  if (!isa_and_present<aiex::FreeTaskOp>(last))
    for (Operation &op : *started->start->getBlock())
      if (!op.hasTrait<OpTrait::IsTerminator>())
        last = &op;
  return context.attempt(
      {cat("wait for ", nameOf(context, started->push.channel)),
       newWait(context, *started, [&](StringRef code) {
         return context.textOf(last).addAfter(code);
       })});
}

FixAttempt orderTransfers(FixContext &context) {
  if (context.finding.notes.empty())
    return {};
  auto [early, late] =
      std::minmax(context.finding.at, context.finding.notes[0].at);
  std::optional<Started> first = startedAt(context, early);
  Operation *second = context.transferAt(late);
  if (!first || !second)
    return {};
  std::string name = nameOf(context, first->push.channel);
  std::vector<Change> changes;
  second = first->start->getBlock()->findAncestorOpInBlock(*second);
  if (second && first->start->isBeforeInBlock(second)) {
    OpText before = context.textOf(second);
    std::string place = " before " + lineOf(context, second);
    if (Operation *wait = closerOf(context, *first);
        isWait(wait) && second->isBeforeInBlock(wait))
      changes.push_back({cat("move the wait for ", name, place),
                         {context.textOf(wait).removal(),
                          before.addBefore(context.textOf(wait).code())}});
    changes.push_back({cat("wait for ", name, place),
                       newWait(context, *first, [&](StringRef code) {
                         return before.addBefore(code);
                       })});
  } else {
    changes.push_back(
        {cat("wait for ", name, " after ", lineOf(context, first->start)),
         newWait(context, *first, [&](StringRef code) {
           return context.textOf(first->start).addAfter(code);
         })});
  }
  return context.attemptEach(std::move(changes));
}

FixAttempt startSooner(FixContext &context) {
  std::optional<Started> dropped = startedAt(context, context.finding.at);
  if (!dropped)
    return {};
  std::vector<Started> queued =
      transfersWhere(context, [&](OpId, const Push &push) {
        return push.channel == dropped->push.channel;
      });
  Operation *first = queued.front().transfer;
  std::set<Port> channels = {dropped->push.channel};
  std::vector<Change> changes;
  for (const Started &later :
       transfersWhere(context, [&](OpId at, const Push &push) {
         return at > context.finding.at && channels.size() <= mostTransfers &&
                channels.insert(push.channel).second;
       })) {
    Operation *anchor = later.start->getBlock()->findAncestorOpInBlock(*first);
    if (!anchor)
      continue;
    OpText before = context.textOf(anchor);
    OpText start = context.textOf(later.start);
    Change change = {cat("start ", nameOf(context, later.push.channel),
                         " before ", lineOf(context, anchor)),
                     {start.removal(), before.copyBefore(start)}};
    if (later.transfer != later.start && idOf(later.transfer) > idOf(anchor)) {
      OpText task = context.textOf(later.transfer);
      change.splices.back().text.insert(0, before.copyBefore(task).text);
      change.splices.push_back(task.removal());
    }
    changes.push_back(std::move(change));
  }
  return context.attemptEach(std::move(changes));
}

FixAttempt renumberDescriptor(FixContext &context) {
  std::optional<Started> started = startedAt(context, context.finding.at);
  if (!started || !isa<aiex::MemcpyNdOp>(started->transfer))
    return {};
  const Design &design = *context.design;
  const Port &channel = started->push.channel;
  std::set<uint32_t> taken;
  for (const Instruction &each : llvm::concat<const Instruction>(
           design.configuration.setUp, design.sequence.instructions))
    if (const auto *write = std::get_if<WriteDescriptor>(&each.action);
        write && write->tile == channel.tile)
      taken.insert(write->number);
  uint32_t number = 0;
  while (taken.contains(number))
    ++number;
  if (number >= design.configuration.device->limits(channel.tile).descriptors)
    return {};
  return context.attempt(
      {cat("give the transfer of ", nameOf(context, channel), " BD ", number,
           ", which is free"),
       {context.textOf(started->transfer).setAttribute("id", cat(number))}});
}

} // namespace tileproof::fix
