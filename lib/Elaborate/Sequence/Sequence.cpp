// The transfers, waits and writes of a runtime sequence.

#include "Dialect/IR/MixedNumbers.h"
#include "Elaborate/Sequence/Parameters.h"
#include "Elaborate/Sequence/Translator.h"
#include "Elaborate/Steps.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tileproof {

/// So many fit in half a GiB.
constexpr size_t mostInstructions = 2'000'000;

static uint64_t leastInstructionsOf(Operation *op) {
  if (isa<aiex::MemcpyNdOp, aiex::StartBdChainOp, aiex::StartBdChainForOp>(op))
    return 2;
  return isa<aiex::ConfigureTaskOp, aiex::ConfigureTaskForOp, aiex::StartTaskOp,
             aiex::AwaitTaskOp, aiex::DmaWaitOp, aiex::RtpWriteOp,
             aiex::SetLockOp>(op)
             ? 1
             : 0;
}

std::optional<NamedChannel> Translator::named(StringRef name, Operation *user) {
  auto found = work.namedChannels.find(name);
  if (found != work.namedChannels.end())
    return found->second;
  if (!work.failed() && work.design.unsupported.findings().empty())
    work.error(Rule::OutOfReach, idOf(user),
               cat(symbolName(name), " has no end on a shim tile, so the host "
                                     "cannot reach it"));
  return std::nullopt;
}

std::optional<Coord> Translator::tileAt(int64_t column, int64_t row,
                                        Operation *op) {
  if (column >= 0 && column < work.device.columns && row >= 0 &&
      row < work.device.rows)
    return Coord{static_cast<int32_t>(column), static_cast<int32_t>(row)};
  work.error(Rule::OutOfReach, idOf(op),
             cat(work.device.name, " has no tile (", column, ", ", row, ")"));
  return std::nullopt;
}

std::optional<Port> Translator::channelAt(int64_t column, int64_t row,
                                          Direction direction, int64_t number,
                                          Operation *op) {
  std::optional<Coord> tile = tileAt(column, row, op);
  if (!tile)
    return std::nullopt;
  Port port = {*tile, Port::Dma, direction, static_cast<uint32_t>(number)};
  return work.channelExists(port, idOf(op)) ? std::optional(port)
                                            : std::nullopt;
}

void Translator::copy(aiex::MemcpyNdOp op) {
  std::optional<NamedChannel> channel = named(op.getMetadata(), op);
  std::optional<uint64_t> address = hostAddressOf(op.getMemref());
  if (!address)
    return work.markUnsupported(op, "a transfer of this kind of memref");

  Layout layout = {aie::elementBytes(op.getMemref().getType()), 0, 1};
  auto known = [&](Value each) { return numberOf(each, op); };
  for (auto [start, count, step] : llvm::zip(
           aie::numbersOf(op.getStaticOffsets(), op.getOffsets(), known),
           aie::numbersOf(op.getStaticSizes(), op.getSizes(), known),
           aie::numbersOf(op.getStaticStrides(), op.getStrides(), known))) {
    if (!start || !count || !step)
      return;
    if (llvm::MulOverflow(*start, *step, *start) ||
        llvm::AddOverflow(layout.offset, *start, layout.offset))
      layout.offset = INT64_MAX;
    if (!layout.steps.empty() &&
        llvm::MulOverflow(layout.length, *count, layout.length))
      layout.length = INT64_MAX;
    layout.steps.push_back({*count, *step});
  }
  layout.iterateOutermost();
  applyParameters(work, op, layout);

  OpId at = idOf(op);
  int64_t runs = layout.iteration.size;
  if (!channel)
    return;
  const Port &port = channel->port;
  if (!work.device.architecture->countingLocks &&
      (runs > 1 || !layout.isContiguous()))
    return work.markUnsupported(
        op, "how the runtime of a first-generation chip loops over a pattern");
  if (runs > int64_t{maxIterationWrap} && layout.iteration.stride == 0 &&
      (!checkRuns(work, runs, at) ||
       !work.require(Feature::SplitTransfers, op, Rule::BadDescriptor,
                     cat("the outermost size is at most ", maxIterationWrap,
                         ", and not ", runs))))
    return;
  std::optional<Pieces> pieces;
  if (!layout.isContiguous() && !op.getLengthParameter() &&
      !comeFromHost(work, op->getOperands().drop_front()))
    pieces = describePieces(work, port, *address, layout, op);
  else if (auto whole = describeTransfer(work, port, *address, layout, at))
    pieces = {{{*whole}}};
  if (!pieces || !work.descriptorExists(port, op.getId(), at))
    return;
  for (Pieces::Piece &piece : pieces->each)
    piece.descriptor.packet =
        op.getPacketAttr() ? headerOf(op.getPacketAttr()) : channel->packet;
  work.noteElements(port, layout.elementBytes);
  int64_t passes = runs / pieces->runs;
  const Pieces::Piece &first = pieces->each.front();
  if (pieces->each.size() > 1 || passes * first.runs > int64_t{maxTaskRuns})
    return copyInPieces(op, port, std::move(*pieces), passes);
  auto number = static_cast<uint32_t>(op.getId());
  emit(op, WriteDescriptor{port.tile, number, first.descriptor});
  emit(op, Push{port, number, static_cast<uint32_t>(passes * first.runs),
                op.getIssueToken() || !port.sends()});
}

void Translator::copyInPieces(aiex::MemcpyNdOp op, const Port &channel,
                              Pieces pieces, int64_t passes) {
  size_t count = pieces.each.size() * passes;
  uint32_t all = work.device.limits(channel.tile).descriptors;
  if (count > all) {
    work.error(Rule::BadDescriptor, idOf(op),
               cat("this transfer needs ", count,
                   " BDs once it is split, but "
                   "a shim tile has ",
                   all, "; a DMA task may have more pieces"));
    return;
  }
  // A bit for each id of the tile's other transfers, on this channel and
  // others.
  uint64_t own = 0;
  uint64_t others = 0;
  op->getParentRegion()->walk([&](aiex::MemcpyNdOp other) {
    auto found = work.namedChannels.find(other.getMetadata());
    if (other != op && found != work.namedChannels.end() &&
        found->second.port.tile == channel.tile)
      (found->second.port == channel ? own : others) |= uint64_t{1}
                                                        << (other.getId() & 63);
  });
  auto [slot, fresh] =
      borrowed.try_emplace({channel, op.getId()}, 1, op.getId());
  work.descriptorsTaken[channel.tile] |=
      own | others | uint64_t{1} << op.getId();
  size_t needed = std::min(pieces.each.size(), SplitTask::mostDescriptors);
  if (!takeMore(slot->second, needed, channel, op))
    return;

  // The compiler counts on from the op's id, past those of its channel alone.
  std::optional<int64_t> clash;
  for (int64_t id = op.getId() + 1, left = static_cast<int64_t>(count) - 1;
       left > 0 && !clash; ++id) {
    if (std::cmp_greater_equal(id, all) || (others & ~own) >> id & 1)
      clash = id;
    left -= (own >> id & 1) == 0;
  }
  std::string how =
      cat("mlir-aie splits this transfer into ", count, " pieces, ");
  if (fresh && clash)
    work.design.warnings.add(Rule::LoweringDiffers, idOf(op),
                             cat(how, "and may give one the id ", *clash,
                                 ", which is not free; "
                                 "leave the ids after ",
                                 op.getId(), " unused, or use a DMA task"));
  else if (fresh && !channel.sends())
    work.design.warnings.add(
        Rule::LoweringDiffers, idOf(op),
        how + "and each may issue a TCT, so that a wait ends after the first; "
              "use a DMA task");

  SplitTask task = {channel, std::move(pieces), slot->second};
  task.descriptors.resize(needed);
  queues.flush();
  queues.start(idOf(op), task, passes, op.getIssueToken() || !channel.sends());
  queues.flush();
}

void Translator::clear(aiex::BufferClearOp op) {
  TileAddress first = {work.tileOf(resolve(op.getTile())),
                       static_cast<uint32_t>(op.getAddress())};
  emit(op, actionOfWrite(work.device,
                         {first, std::vector<uint32_t>(op.getLength())}));
}

void Translator::sync(aiex::SyncOp op) {
  std::array<int64_t, 6> numbers = {};
  for (auto [number, operand] : llvm::zip(numbers, op.getOperands())) {
    std::optional<int64_t> known = numberOf(operand, op);
    if (!known)
      return;
    number = *known;
  }
  auto [column, row, direction, channel, columns, rows] = numbers;
  for (int64_t c = 0; c < std::max<int64_t>(columns, 1); ++c)
    for (int64_t r = 0; r < std::max<int64_t>(rows, 1); ++r) {
      std::optional<Port> port = channelAt(
          column + c, row + r,
          direction == 0 ? Direction::S2MM : Direction::MM2S, channel, op);
      if (!port)
        return;
      emit(op, Await{*port});
    }
}

void Translator::writeRtp(aiex::RtpWriteOp op) {
  auto index = work.buffersByName.find(op.getBuffer());
  if (index == work.buffersByName.end())
    return work.markUnsupported(
        op, "a write to a buffer that is not declared here");
  const Buffer &buffer = work.configuration.buffers[index->second];
  uint64_t address = buffer.address + uint64_t{op.getIndex()} * wordBytes;
  if (address + wordBytes > work.device.limits(buffer.tile).memoryBytes)
    work.error(Rule::OutOfReach, idOf(op),
               cat("word ", op.getIndex(), " of ", buffer.name,
                   " lies outside the memory of ", work.describe(buffer.tile)));
  else if (std::optional<int64_t> value = numberOf(op.getValue(), op))
    emit(op, WriteMemory{buffer.tile,
                         static_cast<uint32_t>(address),
                         static_cast<uint32_t>(*value),
                         ~0U,
                         {{buffer.address, buffer.bytes}}});
}

void Translator::setLock(aiex::SetLockOp op) {
  auto lock = work.design.locks.find(resolve(op.getLock()));
  if (lock == work.design.locks.end())
    return work.markUnsupported(op, "a lock that is not an 'aie.lock'");
  std::optional<int64_t> value = numberOf(op.getValue(), op);
  if (value && checkLockValue(work,
                              {.action = LockAction::Acquire,
                               .value = static_cast<int32_t>(*value)},
                              idOf(op)))
    emit(op, SetLock{lock->second, static_cast<int32_t>(*value)});
}

void Translator::passParameters(Operation *op) {
  for (const WriteMemory &write : parameterWrites(work))
    emit(op, write);
  for (LockId lock : parameterLocks(work))
    emit(op, SetLock{lock, 1});
}

void Translator::runSequence(aie::RuntimeSequenceOp op,
                             ArrayRef<Known> arguments) {
  bool marked = op.walk([](aiex::SyncParametersOp) {
                    return WalkResult::interrupt();
                  }).wasInterrupted();
  if (op.getEmitParameterSyncPreamble().value_or(!marked))
    passParameters(op);
  sequenceArguments.assign(arguments.begin(), arguments.end());
  if (auto found = work.tracings.find(op); found != work.tracings.end())
    tracing = &found->second;
  bool hostTraces = tracing && tracing->host;
  if (hostTraces && !tracing->host->after)
    startHostTrace();
  run(op.getBody(), arguments);
  if (hostTraces)
    writeAll(tracing->host->op, tracing->host->stopWrites);
}

bool Translator::translate(Operation *op) {
  size_t count = sequence.instructions.size();
  if (auto loop = dyn_cast<scf::ForOp>(op);
      loop && count <= mostInstructions &&
      leastCostOf(loop, leastInstructionsOf) > mostInstructions - count)
    lastInstruction = std::min(lastInstruction, count + lastLook);
  if (count > std::min(lastInstruction, mostInstructions)) {
    giveUp(op, cat("comes to more than ", mostInstructions, " instructions"));
    return true;
  }
  // These compile whatever they address, so only a dispatch can fail on them.
  if (!loads &&
      isa<aiex::SyncOp, aiex::Write32Op, aiex::MaskWrite32Op, aiex::MaskPollOp,
          aiex::BlockWriteOp, aiex::BlockWriteValuesOp, aiex::ControlPacketOp,
          aiex::AddressPatchOp>(op))
    return true;
  bool known = true;
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](aiex::MemcpyNdOp each) { copy(each); })
      .Case([&](aiex::DmaWaitOp each) {
        if (std::optional<NamedChannel> channel = named(each.getSymbol(), op))
          emit(op, Await{channel->port});
      })
      .Case([&](aiex::SyncOp each) { sync(each); })
      .Case([&](aiex::RtpWriteOp each) { writeRtp(each); })
      .Case([&](aiex::SetLockOp each) { setLock(each); })
      .Case([&](aiex::BufferClearOp each) { clear(each); })
      .Case([&](aie::TraceStartConfigOp each) { startTrace(each); })
      .Case([&](aiex::SyncParametersOp) { passParameters(op); })
      .Default([&](Operation *) {
        known = translateTask(op) || translateRegisters(op) ||
                translateReconfiguration(op) || isTraceOp(op);
      });
  return known;
}

Sequence translateSequence(Elaboration &work, aie::RuntimeSequenceOp sequence,
                           Loads *loads) {
  SmallVector<Evaluator::Known> arguments;
  for (BlockArgument argument : sequence.getBody().getArguments()) {
    Evaluator::Known &known = arguments.emplace_back();
    auto scalar = work.options.scalars.find(argument.getArgNumber());
    if (isa<BaseMemRefType>(argument.getType()) &&
        argument.getArgNumber() < HostAddress::firstExternal)
      known = Evaluator::HostView{HostAddress::of(argument.getArgNumber(), 0)};
    else if (isa<BaseMemRefType>(argument.getType()))
      work.markUnsupported(
          sequence,
          cat("more than ", HostAddress::firstExternal, " arguments"));
    else if (scalar != work.options.scalars.end() &&
             argument.getType().isIntOrIndex())
      known = IntegerAttr::get(argument.getType(), scalar->second);
  }
  Sequence translated = {idOf(sequence), {}};
  for (Type type : sequence.getBody().getArgumentTypes()) {
    auto memref = dyn_cast<MemRefType>(type);
    translated.arguments.push_back(
        {memref && memref.hasStaticShape() ? aie::byteSize(memref) : 0,
         memref ? aie::elementBytes(memref) : 0});
  }
  size_t least = 0;
  for (Operation &op : sequence.getBody().getOps())
    least += leastInstructionsOf(&op);
  translated.instructions.reserve(
      std::min(least + least / 8, mostInstructions));
  Translator(work, translated, loads).runSequence(sequence, arguments);
  return translated;
}

} // namespace tileproof
