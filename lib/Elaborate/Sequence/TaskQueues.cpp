#include "Elaborate/Sequence/TaskQueues.h"

namespace tileproof {

Poll TaskQueues::awaitRoom(const Port &channel) const {
  const RegisterBlock *status =
      RegisterMap(device, channel.tile)
          .find(Register::ChannelStatus, channel.direction);
  // The depth is a power of two, so one bit shows a full queue.
  RegisterWords full = {status, channel.number};
  full.set(Field::Queued, taskQueueDepth);
  return {{channel.tile, status->offsetOf(channel.number)}, 0, full.words[0]};
}

void TaskQueues::flush() {
  for (const auto &[progress, piece] : later)
    llvm::append_range(sequence.instructions, piece);
  later.clear();
  round.clear();
}

void TaskQueues::joinRound(const Port &channel) {
  if (llvm::is_contained(round, channel))
    flush();
  round.push_back(channel);
}

void TaskQueues::add(OpId at, Action action) {
  if (!std::holds_alternative<WriteDescriptor>(action) &&
      !std::holds_alternative<WriteMemory>(action) &&
      !std::holds_alternative<SetLock>(action))
    flush();
  sequence.instructions.push_back({at, std::move(action)});
}

void TaskQueues::start(OpId at, Push push) {
  joinRound(push.channel);
  for (uint32_t left = push.runs, pushed = 0; left > 0; ++pushed) {
    if (pushed >= SplitTask::mostDescriptors)
      sequence.instructions.push_back({at, awaitRoom(push.channel)});
    Push part = push;
    part.runs = std::min(left, maxTaskRuns);
    left -= part.runs;
    part.tct &= left == 0;
    sequence.instructions.push_back({at, part});
  }
}

void TaskQueues::start(OpId at, SplitTask &task, int64_t passes, bool tct) {
  joinRound(task.channel);
  const std::vector<Pieces::Piece> &pieces = task.pieces.each;
  size_t count = passes * pieces.size();
  for (size_t i = 0; i < count; ++i, ++task.pushed) {
    double progress = static_cast<double>(i) / static_cast<double>(count);
    std::vector<Instruction> &to =
        i == 0 ? sequence.instructions
               : later.emplace(progress, std::vector<Instruction>())->second;
    const Pieces::Piece &piece = pieces[i % pieces.size()];
    uint32_t number = task.descriptors[task.pushed % task.descriptors.size()];
    if (task.pushed >= SplitTask::mostDescriptors)
      to.push_back({at, awaitRoom(task.channel)});
    if (task.pushed < pieces.size() || task.descriptors.size() < pieces.size())
      to.push_back(
          {at, WriteDescriptor{task.channel.tile, number, piece.descriptor}});
    to.push_back(
        {at, Push{task.channel, number, static_cast<uint32_t>(piece.runs),
                  tct && i + 1 == count}});
  }
}

} // namespace tileproof
