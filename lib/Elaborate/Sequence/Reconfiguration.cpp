// The ops of a runtime sequence that reset a part of the array, or all of it.

#include "Dialect/IR/FifoOps.h"
#include "Elaborate/Sequence/Loads.h"
#include "Elaborate/Sequence/Translator.h"
#include "Elaborate/Steps.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Counts runs, and the configure ops around them.
constexpr unsigned deepestRun = 32;

Rearming rearmingOf(Elaboration &work, aie::FifoRearmBindingOp binding) {
  Rearming rearming;
  for (auto [tile, direction, number] :
       llvm::zip(binding.getChannelTiles(), binding.getChannelDirs(),
                 binding.getChannelIndices()))
    rearming.channels.push_back(
        {work.tileOf(tile), Port::Dma,
         direction == 0 ? Direction::S2MM : Direction::MM2S,
         static_cast<uint32_t>(number)});
  for (Value lock : binding.getLocks())
    if (work.design.locks.contains(lock))
      rearming.locks.push_back(work.design.locks[lock]);
  return rearming;
}

} // namespace

std::pair<uint32_t, Elaboration *> Loads::find(aie::DeviceOp device) {
  if (device == first.design.device)
    return {0, &first};
  auto [slot, fresh] = numbers.try_emplace(device, others.size() + 1);
  uint32_t number = slot->second;
  if (fresh) {
    Elaboration &other = others.emplace_back(
        device ? device : first.design.device, first.options, first.report);
    if (device)
      configureDevice(other);
    else
      other.design.device = nullptr;
  }
  return {number, &others[number - 1]};
}

Elaboration *Translator::load(Operation *op, FlatSymbolRefAttr device) {
  if (!loads)
    return nullptr;
  aie::DeviceOp loaded;
  if (device) {
    loaded = work.symbols.lookupSymbolIn<aie::DeviceOp>(
        work.design.device->getParentOp(), device);
    if (!loaded ||
        loaded.getTarget().architecture != work.device.architecture ||
        loaded.getTarget().columns > loads->columns()) {
      work.markUnsupported(
          op, "a load of a device that is missing, or of another chip");
      return nullptr;
    }
  }
  auto [number, other] = loads->find(loaded);
  emit(op, Load{number});
  return other->failed() || !other->design.unsupported.findings().empty()
             ? nullptr
             : other;
}

void Translator::runOther(aiex::RunOp op) {
  auto other = work.symbols.lookupSymbolIn<aie::RuntimeSequenceOp>(
      work.design.device, op.getRuntimeSequenceSymbolAttr());
  if (!other)
    return work.markUnsupported(op, "a run of a sequence that is missing");
  if (depth >= deepestRun)
    return work.markUnsupported(
        op,
        cat("aiex.run and aiex.configure nested more than ", deepestRun,
            " deep"),
        "see that no sequence runs itself, and run the inner ones "
        "from the outermost");
  queues.flush();
  Translator(work, sequence, loads, this)
      .runSequence(other, lookUp(op.getArgs()));
}

void Translator::rearm(aiex::ChannelResetForOp op) {
  auto binding = work.symbols.lookupSymbolIn<aie::FifoRearmBindingOp>(
      work.design.device, op.getObjfifoAttr());
  Rearming rearming = binding ? rearmingOf(work, binding)
                              : work.rearmings.lookup(op.getObjfifo());
  for (const Port &channel : rearming.channels)
    if (work.channelExists(channel, idOf(op)))
      for (const WriteWords &write : resetPulse(work.device, channel))
        emit(op, write);
  for (auto [index, lock] : llvm::enumerate(rearming.locks))
    emit(op, SetLock{lock, binding && index < binding.getLockInits().size()
                               ? binding.getLockInits()[index]
                               : work.configuration.locks[lock].initial});
  for (const Instruction &instruction : work.configuration.setUp)
    if (const auto *task = std::get_if<Push>(&instruction.action);
        task && llvm::is_contained(rearming.channels, task->channel))
      emit(op, *task);
}

bool Translator::translateReconfiguration(Operation *op) {
  auto pulse = [&](const auto &part) {
    for (const WriteWords &write : resetPulse(work.device, part))
      emit(op, write);
  };
  bool known = true;
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](aiex::ConfigureOp each) {
        if (Elaboration *other = load(op, each.getSymbolAttr()))
          Translator(*other, sequence, loads, this).run(each.getBody(), {});
      })
      .Case([&](aiex::RunOp each) { runOther(each); })
      .Case([&](aiex::LoadPdiOp each) {
        known = each.getDeviceRef().has_value();
        if (known)
          load(op, each.getDeviceRefAttr());
      })
      .Case(
          [&](aiex::WriteConfigOp each) { load(op, each.getDeviceRefAttr()); })
      .Case([&](aiex::WriteTeardownOp) { load(op, nullptr); })
      .Case([&](aiex::ChannelResetForOp each) { rearm(each); })
      .Case([&](aiex::ChannelResetOp each) {
        Coord tile = work.tileOf(resolve(each.getTile()));
        known = tile.row > 0;
        if (std::optional<Port> channel = channelAt(
                tile.column, tile.row, aie::directionOf(each.getDirection()),
                each.getChannel(), op))
          pulse(*channel);
      })
      .Case([&](aiex::CoreResetOp each) {
        Coord tile = work.tileOf(resolve(each.getTile()));
        known = work.device.kindOf(tile) == TileKind::Core;
        if (known)
          pulse(tile);
      })
      .Default([&](Operation *) { known = false; });
  return known;
}

} // namespace tileproof
