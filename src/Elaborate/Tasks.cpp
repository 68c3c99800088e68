// The DMA tasks of a runtime sequence, and the descriptors that they borrow.

#include "Elaborate/Translator.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tileproof {

void Translator::configure(Operation *op, std::optional<NamedChannel> channel,
                           Region &body, OpFoldResult repeats, bool token) {
  bind(op->getResult(0), TaskHandle{tasks.size()});
  PlannedTask &task = tasks.emplace_back(PlannedTask{positionOf(op), {}});
  std::optional<int64_t> moreRuns = numberOf(repeats, op);
  Chain chain = chainFrom(body.empty() ? nullptr : &body.front());
  if (!channel || !moreRuns || !checkRuns(work, *moreRuns + 1, task.at))
    return;
  if (chain.blocks.empty())
    return work.gap(op, "a task without descriptors");
  const Port &port = channel->port;

  for (Block *block : chain.blocks) {
    computeIn(*block);
    aie::DmaBdOp transfer = descriptorOpIn(*block);
    std::optional<uint32_t> wanted = transfer.getBdId();
    if (transfer.getBdIdVal())
      wanted = numberOf(transfer.getBdIdVal(), transfer);
    std::optional<uint32_t> number =
        work.takeDescriptor(port, wanted, positionOf(transfer));
    if (!number)
      return;
    task.descriptors.push_back(*number);
  }
  bool sound = true;
  for (auto [i, block] : llvm::enumerate(chain.blocks)) {
    std::optional<Descriptor> descriptor =
        describeBlock(work, *this, port, *block);
    sound &= descriptor.has_value();
    if (!descriptor)
      continue;
    if (i + 1 < chain.blocks.size())
      descriptor->next = task.descriptors[i + 1];
    else if (chain.loopsTo)
      descriptor->next = task.descriptors[*chain.loopsTo];
    if (!descriptor->packet)
      descriptor->packet = channel->packet;
    work.noteElements(
        port, aie::elementBytes(descriptorOpIn(*block).getBuffer().getType()));
    emit(op, WriteDescriptor{port.tile, task.descriptors[i], *descriptor});
  }
  if (sound)
    task.push = {port, task.descriptors.front(),
                 static_cast<uint32_t>(*moreRuns + 1), token};
}

Translator::PlannedTask *Translator::taskOf(Value handle, Operation *user) {
  Known known = lookUp(handle);
  if (auto *task = std::get_if<TaskHandle>(&known))
    return tasks[task->index].push ? &tasks[task->index] : nullptr;
  if (!work.failed() && work.design.gaps.findings().empty())
    work.gap(user, "a task that comes from no configuring op");
  return nullptr;
}

void Translator::start(aiex::StartTaskOp op) {
  PlannedTask *task = taskOf(op.getTask(), op);
  if (!task)
    return;
  if (op.getRepeatParameter())
    return work.gap(op, "a repeat count from a scratchpad parameter");
  Push push = *task->push;
  std::optional<int64_t> moreRuns = op.getRepeatCount();
  if (op.getRepeatCountVal())
    moreRuns = numberOf(op.getRepeatCountVal(), op);
  if (moreRuns && checkRuns(work, *moreRuns + 1, positionOf(op)))
    push.runs = *moreRuns + 1;
  push.token &= !op.getNoToken();
  emit(op, push);
}

void Translator::release(PlannedTask &task) {
  for (uint32_t number : std::exchange(task.descriptors, {}))
    work.freeDescriptor(task.push->channel.tile, number);
}

bool Translator::translateTask(Operation *op) {
  auto repeatsOf = [&](auto task) -> OpFoldResult {
    if constexpr (requires { task.getRepeatCountVal(); })
      if (task.getRepeatCountVal())
        return task.getRepeatCountVal();
    return Builder(op).getI64IntegerAttr(task.getRepeatCount());
  };
  auto channelOf = [&](auto task) -> std::optional<NamedChannel> {
    Coord tile = work.tileOf(resolve(task.getTile()));
    std::optional<Port> port =
        channelAt(tile.column, tile.row, aie::directionOf(task.getDirection()),
                  task.getChannel(), op);
    return port ? std::optional(NamedChannel{*port}) : std::nullopt;
  };
  auto startChain = [&](auto task, std::optional<NamedChannel> channel) {
    auto chain = work.symbols.lookupSymbolIn<aie::BdChainOp>(
        work.design.device, task.getSymbolAttr());
    if (!chain)
      return work.gap(op);
    for (auto [argument, value] :
         llvm::zip(chain.getBody().getArguments(), task.getArgs()))
      bind(argument, lookUp(value));
    configure(op, channel, chain.getBody(), repeatsOf(task),
              task.getIssueToken());
    if (tasks.back().push)
      emit(op, *tasks.back().push);
  };

  bool known = true;
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](aiex::ConfigureTaskOp task) {
        std::optional<NamedChannel> channel = channelOf(task);
        if (channel)
          channel->packet = headerOf(task.getPacketAttr());
        if (task.getOutOfOrder())
          work.gap(op, "out-of-order receive");
        configure(op, channel, task.getBody(), repeatsOf(task),
                  task.getIssueToken());
      })
      .Case([&](aiex::ConfigureTaskForOp task) {
        configure(op, named(task.getAlloc(), op), task.getBody(),
                  repeatsOf(task), task.getIssueToken());
      })
      .Case(
          [&](aiex::StartBdChainOp task) { startChain(task, channelOf(task)); })
      .Case([&](aiex::StartBdChainForOp task) {
        startChain(task, named(task.getAlloc(), op));
      })
      .Case([&](aiex::StartTaskOp each) { start(each); })
      .Case([&](aiex::AwaitTaskOp each) {
        if (PlannedTask *task = taskOf(each.getTask(), op)) {
          emit(op, Await{task->push->channel});
          release(*task);
        }
      })
      .Case([&](aiex::FreeTaskOp each) {
        if (PlannedTask *task = taskOf(each.getTask(), op))
          release(*task);
      })
      .Default([&](Operation *) { known = false; });
  return known;
}

} // namespace tileproof
