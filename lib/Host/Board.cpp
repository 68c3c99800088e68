#include "Host/Board.h"

#include "Analysis/Hangs/Hang.h"
#include "Sim/Waits.h"
#include "Support/Wording.h"

namespace tileproof {
namespace {

/// Both clocks that are known run at about 1 GHz.
constexpr double cyclesPerMicrosecond = 1000;
/// The share of a wait's steps that the array gets before any other call.
constexpr uint64_t advanceShare = 8;

} // namespace

Board::Board(const Backend::Parts &parts, HostMemory &memory,
             const BoardOptions &options)
    : device(*parts.configuration.device), memory(memory), options(options),
      switchConfig(parts.configuration),
      timingModel(options.workload, options.kernelCycles),
      tiles(tilesInUse(parts.configuration)),
      array(switchConfig.live, memory, parts.executor, {}) {
  memory.reset(parts.memory, tiles);
  array.fabric.observers = {&timingModel, this};
  timingModel.loaded(array);
  for (const auto &[lock, info] : switchConfig.live.locks)
    if (info.initial != 0)
      array.fabric.locks.set(lock, 0);
}

void Board::transferBegan(const Channel &channel) {
  const BufferDescriptor &descriptor = channel.current();
  if (channel.port.tile.row != 0 || channel.extent() == 0 ||
      memory.find(descriptor.address, channel.extent()))
    return;
  Finding finding(Rule::DmaOutOfBounds, descriptor.at,
                  cat(channel.port, channel.sink ? " writes " : " reads ",
                      channel.extent(), " bytes at ", hex(descriptor.address),
                      ", which are not all within one buffer from "
                      "mlir_aie_mem_alloc"));
  if (std::ranges::count(array.fabric.faults.findings(), finding) == 0)
    array.fabric.faults.add(std::move(finding));
}

bool Board::runBriefly() {
  switchConfig.apply(array);
  uint64_t before = array.fabric.steps;
  bool fed = copies.feed(array);
  array.settle();
  if (restless)
    clock.forget();
  atRest = !fed && array.fabric.steps == before;
  return !atRest;
}

void Board::runUntil(uint64_t idleSteps, const std::function<bool()> &over) {
  const Fabric &fabric = array.fabric;
  uint64_t progress = fabric.progress;
  for (uint64_t since = fabric.steps; !over() && !atRest && runBriefly();)
    if (std::exchange(progress, fabric.progress) != fabric.progress)
      since = fabric.steps;
    else if (fabric.steps - since >= idleSteps)
      break;
}

void Board::advance() {
  runUntil(restless ? 0 : options.idleSteps / advanceShare,
           [] { return false; });
  restless = !atRest;
}

uint32_t Board::read(TileAddress address) {
  clock.tick();
  std::optional<RegisterPlace> place =
      RegisterMap(device, address.tile).locate(address.offset);
  if (!place)
    if (std::optional<uint32_t> value = clock.read(address)) {
      options.onTimeRead();
      return *value;
    }
  atRest &= !place || place->block->kind != Register::LockRequest;
  return array.registers.read(address).value_or(0);
}

void Board::write(TileAddress address, uint32_t value, uint32_t mask) {
  auto [tile, offset] = address;
  atRest = false;
  if (offset < device.limits(tile).memoryBytes) {
    array.execute({{}, WriteMemory{tile, offset, value, mask}});
    return;
  }
  clock.tick();
  std::optional<RegisterPlace> place = RegisterMap(device, tile).locate(offset);
  if (!place)
    clock.write(address, value, mask);
  else if (switchConfig.write(tile, *place, value))
    return;
  if (place && place->block->kind == Register::ProgramMemory && value == 0)
    done.programs.erase(tile);
  else
    array.registers.write(WriteWords{address, {value}, mask}, {});
  if (Core *core = array.cores.find(tile);
      core && !done.programs.contains(tile))
    core->inReset = true;
}

bool Board::useLock(const LockUse &use, uint64_t microseconds) {
  Locks &locks = array.fabric.locks;
  if (use.action == LockAction::Release) {
    clock.tickAtOnce();
    locks.release(nullptr, use, {});
    atRest = false;
    return true;
  }
  clock.tick();
  double deadline = timingModel.hostTime() +
                    static_cast<double>(microseconds) * cyclesPerMicrosecond;
  bool granted = false;
  auto isHopeless = [&] {
    Waits waits(array);
    return std::ranges::all_of(waits.everSupply(use), [&](const Agent *each) {
      return waits.livenessOf(*each) != Liveness::MayProceed;
    });
  };
  runUntil(options.idleSteps, [&] {
    granted = locks.tryAcquire(nullptr, use);
    return granted || atRest || timingModel.latest() >= deadline ||
           isHopeless();
  });
  granted = granted || locks.tryAcquire(nullptr, use);
  if (granted)
    atRest = false;
  else
    timingModel.advanceHost(deadline);
  return granted;
}

void Board::startCopy(const Port &channel, const Copy &copy) {
  clock.tickAtOnce();
  copies.add(channel, copy);
  atRest = false;
}

bool Board::finishCopies(const Port &channel) {
  auto isIdle = [&] {
    if (copies.feed(array))
      atRest = false;
    return array.channel(channel).pending().empty();
  };
  runUntil(options.idleSteps, isIdle);
  return isIdle();
}

void Board::stopShim(Coord tile) {
  for (const auto &[port, channel] : array.channels())
    if (port.tile == tile) {
      copies.drop(port);
      channel->reset();
    }
  atRest = false;
}

std::vector<Finding> Board::takeFindings() {
  FindingList &faults = array.fabric.faults;
  if (!array.fabric.drops.empty())
    faults.add(explainDrop(array));
  array.fabric.drops.clear();
  for (const std::string &event : std::exchange(clock.unmodelled, {}))
    faults.add(Rule::NotModelled, {},
               cat("a counter depends on the event ", event,
                   ", which the timing model never raises by itself"));
  if (std::exchange(clock.hasCountedTooLong, false))
    faults.add(Rule::NotModelled, {},
               cat("a counter has run past the timeline's limit of ",
                   wholeTimeline, " entries, so its count may be too low"));
  return faults.takeFindings();
}

} // namespace tileproof
