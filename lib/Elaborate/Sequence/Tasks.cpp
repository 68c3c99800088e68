// The DMA tasks of a runtime sequence, and the BDs that they borrow.

#include "Elaborate/Sequence/Parameters.h"
#include "Elaborate/Sequence/Translator.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tileproof {

void Translator::claim(const PlannedTask &task, aie::DmaBdOp transfer) {
  aie::DmaBdOp holder =
      claimed.try_emplace({task.tile, *transfer.getBdId()}, transfer)
          .first->second;
  // A loop may keep its own number, and what was not followed may have freed
  // it.
  if (holder == transfer || !work.design.unsupported.findings().empty())
    return;
  work.error(Rule::BadDescriptor, task.at,
             cat("this task takes BD ", *transfer.getBdId(), " of tile ",
                 task.tile, ", which is neither awaited nor freed yet"))
      .note(idOf(holder), "it is taken here");
}

void Translator::configure(Operation *op, std::optional<NamedChannel> channel,
                           Region &body, OpFoldResult repeats, bool tct) {
  bind(op->getResult(0), TaskHandle{tasks.size()});
  PlannedTask &task = tasks.emplace_back(PlannedTask{idOf(op), {}});
  std::optional<int64_t> moreRuns = numberOf(repeats, op);
  Chain chain = chainFrom(body.empty() ? nullptr : &body.front());
  if (!channel || !moreRuns || !checkRuns(work, *moreRuns + 1, task.at))
    return;
  if (chain.blocks.empty())
    return work.markUnsupported(op, "a task without BDs");
  const Port &port = channel->port;
  task.tile = port.tile;

  for (Block *block : chain.blocks) {
    computeIn(*block);
    aie::DmaBdOp transfer = descriptorOpIn(*block);
    std::optional<uint32_t> wanted = transfer.getBdId();
    if (wanted)
      claim(task, transfer);
    Value computed = transfer.getBdIdVal();
    if (auto whole = dyn_cast<aiex::ConfigureTaskOp>(op);
        whole && !computed && task.descriptors.empty())
      computed = whole.getBdIdVal();
    if (computed)
      wanted = numberOf(computed, transfer);
    std::optional<uint32_t> number =
        work.takeDescriptor(port, wanted, idOf(transfer));
    if (!number)
      return;
    task.descriptors.push_back(*number);
  }
  bool sound = true;
  for (auto [i, block] : llvm::enumerate(chain.blocks)) {
    std::optional<BufferDescriptor> descriptor =
        describeBlock(work, *this, port, *block);
    sound &= descriptor.has_value();
    if (!descriptor)
      continue;
    if (i + 1 < chain.blocks.size())
      descriptor->next = task.descriptors[i + 1];
    else if (chain.loopsTo)
      descriptor->next = task.descriptors[*chain.loopsTo];
    if (!descriptor->packet && channel->packet) {
      descriptor->packet = channel->packet;
      descriptor->packet->descriptor =
          descriptorOpIn(*block).getOutOfOrderId().value_or(0);
    }
    work.noteElements(
        port, aie::elementBytes(descriptorOpIn(*block).getBuffer().getType()));
    emit(op, WriteDescriptor{port.tile, task.descriptors[i], *descriptor});
  }
  if (sound)
    task.push = {port, task.descriptors.front(),
                 static_cast<uint32_t>(*moreRuns + 1), tct};
}

Translator::PlannedTask *Translator::taskOf(Value handle, Operation *user) {
  Known known = lookUp(handle);
  if (auto *task = std::get_if<TaskHandle>(&known))
    return tasks[task->index].push ? &tasks[task->index] : nullptr;
  if (!work.failed() && work.design.unsupported.findings().empty())
    work.markUnsupported(user, "a task that comes from no configuring op");
  return nullptr;
}

void Translator::start(aiex::StartTaskOp op) {
  PlannedTask *task = taskOf(op.getTask(), op);
  if (!task)
    return;
  Push push = *task->push;
  std::optional<int64_t> moreRuns = op.getRepeatCount();
  if (op.getRepeatCountVal())
    moreRuns = numberOf(op.getRepeatCountVal(), op);
  if (op.getRepeatParameter())
    moreRuns =
        valueOf(work, findParameter(work, op.getRepeatParameterAttr()), op);
  if (moreRuns && checkRuns(work, *moreRuns + 1, idOf(op)))
    push.runs = *moreRuns + 1;
  push.tct &= !op.getNoToken();
  emit(op, push);
}

void Translator::release(Value handle) {
  Known known = lookUp(handle);
  if (!std::holds_alternative<TaskHandle>(known))
    return;
  PlannedTask &task = tasks[std::get<TaskHandle>(known).index];
  for (uint32_t number : std::exchange(task.descriptors, {})) {
    work.freeDescriptor(task.tile, number);
    claimed.erase({task.tile, number});
  }
}

void Translator::pop(aiex::BdPoolPopOp op) {
  std::optional<Coord> tile = tileAt(op.getColumn(), op.getRow(), op);
  if (!tile)
    return;
  auto all = static_cast<int32_t>(work.device.limits(*tile).descriptors);
  for (int32_t n = std::max(op.getPartitionBegin().value_or(0), 0);
       n < std::min(op.getPartitionEnd().value_or(all), all); ++n)
    if (((configured[*tile] | popped[*tile]) >> n & 1) == 0) {
      popped[*tile] |= uint64_t{1} << n;
      return bind(op, IntegerAttr::get(op.getType(), n));
    }
  work.error(Rule::DispatchRefused, idOf(op),
             cat("the host refuses this dispatch: ", work.describe(*tile),
                 " has no free BD left"));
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
      return work.markUnsupported(op);
    for (auto [argument, value] :
         llvm::zip(chain.getBody().getArguments(), task.getArgs()))
      bind(argument, lookUp(value));
    configure(op, channel, chain.getBody(), repeatsOf(task),
              task.getIssueToken());
    if (tasks.back().push)
      emit(op, *tasks.back().push);
  };

  auto require = [&](Value value, auto holds, const std::string &what) {
    if (std::optional<int64_t> number = numberOf(value, op);
        number && !holds(*number))
      work.error(
          Rule::DispatchRefused, idOf(op),
          cat("the host refuses this dispatch: ", *number, " is not ", what));
  };

  bool known = true;
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](aiex::ConfigureTaskOp task) {
        std::optional<NamedChannel> channel = channelOf(task);
        if (channel)
          channel->packet = headerOf(task.getPacketAttr());
        if (channel && task.getOutOfOrder() && !channel->port.sends())
          emit(op, ReceiveOutOfOrder{channel->port});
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
        if (PlannedTask *task = taskOf(each.getTask(), op))
          emit(op, Await{task->push->channel});
        release(each.getTask());
      })
      .Case([&](aiex::FreeTaskOp each) { release(each.getTask()); })
      .Case([&](aiex::BdPoolPopOp each) { pop(each); })
      .Case([&](aiex::BdPoolPushOp each) {
        if (std::optional<int64_t> number = numberOf(each.getBdId(), op))
          popped[{each.getColumn(), each.getRow()}] &=
              ~(uint64_t{1} << (*number & 63));
      })
      .Case([&](aiex::AssertBdFieldOp each) {
        require(
            each.getValue(),
            [&](int64_t n) { return n >= 0 && n <= each.getMax(); },
            cat("from 0 to ", each.getMax()));
      })
      .Case([&](aiex::AssertBdDivisibleOp each) {
        require(
            each.getValue(),
            [&](int64_t n) {
              return n % each.getDivisor() == 0 ||
                     (n == 1 && each.getAllowUnit());
            },
            cat("a multiple of ", each.getDivisor()));
      })
      .Default([&](Operation *) { known = false; });
  return known;
}

} // namespace tileproof
