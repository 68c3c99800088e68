// The DMA tasks of a runtime sequence, and the BDs that they borrow.

#include "Elaborate/Sequence/Parameters.h"
#include "Elaborate/Sequence/Translator.h"
#include "Target/Splitting.h"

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

bool Translator::takeMore(std::vector<uint32_t> &descriptors, size_t count,
                          const Port &channel, Operation *op) {
  uint64_t &taken = work.descriptorsTaken[channel.tile];
  for (uint32_t n = 0; n < work.device.limits(channel.tile).descriptors &&
                       descriptors.size() < count;
       ++n)
    if ((taken >> n & 1) == 0 &&
        work.device.channelMayUse(channel.tile, channel.number, n))
      descriptors.push_back(*work.takeDescriptor(channel, n, idOf(op)));
  if (descriptors.size() < count)
    work.markUnsupported(op, "how the compiler shares so few free BDs among "
                             "the pieces of a split transfer");
  return descriptors.size() >= count;
}

std::vector<BufferDescriptor>
Translator::describeChain(PlannedTask &task, const NamedChannel &channel,
                          const Chain &chain) {
  const Port &port = channel.port;
  Pieces pieces;
  auto add = [&](Pieces::Piece piece, aie::DmaBdOp op) {
    if (!piece.descriptor.packet && channel.packet) {
      piece.descriptor.packet = channel.packet;
      piece.descriptor.packet->descriptor = op.getOutOfOrderId().value_or(0);
    }
    work.noteElements(port, aie::elementBytes(op.getBuffer().getType()));
    pieces.each.push_back(piece);
  };
  aie::DmaBdOp first = descriptorOpIn(*chain.blocks.front());
  if (chain.blocks.size() > 1) {
    for (Block *block : chain.blocks)
      if (auto descriptor = describeBlock(work, *this, port, *block))
        add({*descriptor}, descriptorOpIn(*block));
  } else if (auto only =
                 describeOnlyBlock(work, *this, port, *chain.blocks.front())) {
    pieces.runs = only->runs;
    for (const Pieces::Piece &piece : only->each)
      add(piece, first);
  }
  size_t count = pieces.each.size();
  if (count < chain.blocks.size() ||
      (chain.blocks.size() == 1 &&
       !takeMore(task.descriptors, std::min(count, SplitTask::mostDescriptors),
                 port, first)))
    return {};

  task.runsWritten = pieces.runs;
  task.runsIssued = pieces.each.front().runs;
  bool runAlike = llvm::all_of(pieces.each, [&](const Pieces::Piece &piece) {
    return piece.runs == 1 && pieces.runs == 1;
  });
  if (count > chain.blocks.size() && (!runAlike || count > taskQueueDepth)) {
    if (chain.loopsTo)
      work.markUnsupported(first, "a ring of one BD that is split so far");
    else
      task.split = std::make_shared<SplitTask>(
          SplitTask{port, std::move(pieces), task.descriptors});
    return {};
  }
  std::vector<BufferDescriptor> descriptors;
  for (auto [i, piece] : llvm::enumerate(pieces.each)) {
    if (i + 1 < count)
      piece.descriptor.next = task.descriptors[i + 1];
    else if (chain.loopsTo)
      piece.descriptor.next = task.descriptors[*chain.loopsTo];
    descriptors.push_back(piece.descriptor);
  }
  return descriptors;
}

bool Translator::checkTaskRuns(Operation *op, int64_t runs, bool isLate) {
  if (runs <= int64_t{maxTaskRuns} || isLate)
    return checkRuns(work, runs, idOf(op));
  return work.require(Feature::SplitTasks, op, Rule::BadDescriptor,
                      cat("this task would run ", runs,
                          " times, but one push holds ", maxTaskRuns, " runs"));
}

void Translator::launch(Operation *op, PlannedTask &task, int64_t runs,
                        bool tct) {
  // A single BD may stop anywhere, as long as its runs come out whole.
  int64_t issued = 0;
  bool isHuge =
      llvm::MulOverflow(runs, task.split ? 1 : task.runsIssued, issued);
  if (!isHuge && issued % task.runsWritten != 0) {
    work.error(Rule::BadDescriptor, idOf(op),
               cat("this task's BD is split, so it must run a multiple of ",
                   task.runsWritten, " times, and not ", runs));
    return;
  }
  issued /= task.runsWritten;
  size_t most = task.split ? mostPieces / task.split->pieces.each.size()
                           : mostPieces * maxTaskRuns;
  if (isHuge || std::cmp_greater(issued, most))
    return work.markUnsupported(
        op, cat("a task that takes more than ", mostPieces, " pushes"));
  if (task.split)
    return queues.start(idOf(op), *task.split, issued, tct);
  Push push = *task.push;
  push.runs = issued;
  push.tct = tct;
  queues.start(idOf(op), push);
}

void Translator::configure(Operation *op, std::optional<NamedChannel> channel,
                           Region &body, OpFoldResult repeats, bool tct) {
  bind(op->getResult(0), TaskHandle{tasks.size()});
  PlannedTask &task = tasks.emplace_back(PlannedTask{idOf(op), {}});
  std::optional<int64_t> moreRuns = numberOf(repeats, op);
  Chain chain = chainFrom(body.empty() ? nullptr : &body.front());
  auto given = dyn_cast<Value>(repeats);
  if (!channel || !moreRuns ||
      !checkTaskRuns(op, *moreRuns + 1, given && comeFromHost(work, given)))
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
  std::vector<BufferDescriptor> descriptors =
      describeChain(task, *channel, chain);
  for (auto [number, descriptor] : llvm::zip(task.descriptors, descriptors))
    emit(op, WriteDescriptor{port.tile, number, descriptor});
  task.runs = *moreRuns + 1;
  if (task.split || !descriptors.empty())
    task.push = {port, task.descriptors.front(), 1, tct};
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
  std::optional<int64_t> moreRuns = op.getRepeatCount();
  if (op.getRepeatCountVal())
    moreRuns = numberOf(op.getRepeatCountVal(), op);
  if (op.getRepeatParameter())
    moreRuns =
        valueOf(work, findParameter(work, op.getRepeatParameterAttr()), op);
  bool isLate = op.getRepeatParameter() ||
                comeFromHost(work, op->getOperands().drop_front());
  if (!moreRuns || checkTaskRuns(op, *moreRuns + 1, isLate))
    launch(op, *task, moreRuns ? *moreRuns + 1 : task->runs,
           task->push->tct && !op.getNoToken());
}

void Translator::release(Value handle) {
  Known known = lookUp(handle);
  if (!std::holds_alternative<TaskHandle>(known))
    return;
  PlannedTask &task = tasks[std::get<TaskHandle>(known).index];
  if (task.split)
    queues.flush();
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
    if (PlannedTask &started = tasks.back(); started.push)
      launch(op, started, started.runs, started.push->tct);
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
