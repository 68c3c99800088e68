#include "Analysis/Timing/CallMeter.h"

#include <cmath>

namespace tileproof {

CallMeter::CallMeter(llvm::ArrayRef<std::string> kernels) {
  for (const std::string &kernel : kernels)
    calls.push_back({kernel});
}

void CallMeter::restart(const KernelCycles &given, double time) {
  now = time;
  stints.clear();
  lastReading = 0;
  for (Call &call : calls)
    if (auto found = given.find(call.kernel); found != given.end())
      call.given = found->second;
}

CallMeter::Stint &CallMeter::extendTo(double cycles) {
  auto found = std::ranges::find(stints, &running->kernel, &Stint::kernel);
  Stint &stint =
      found == stints.end() ? stints.emplace_back(&running->kernel) : *found;
  stint.cycles += cycles - std::exchange(elapsed, cycles);
  return stint;
}

void CallMeter::calling(uint32_t number) {
  if (number == 0 && running) {
    ++extendTo(std::max(running->given.value_or(elapsed), 1.0)).finished;
    ++running->finished;
  }
  running = number == 0 ? nullptr : &calls[number - 1];
  elapsed = 0;
}

void CallMeter::add(std::span<const BlockCost *const> blocks,
                    const uint64_t *counts) {
  if (!running)
    return;
  double cycles = elapsed;
  for (size_t i = 0; i < blocks.size(); ++i)
    if (counts[i] > 0) {
      running->counts[blocks[i]] += counts[i];
      cycles += blocks[i]->cost.cycles * static_cast<double>(counts[i]);
    }
  extendTo(std::min(cycles, running->given.value_or(cycles)));
}

uint64_t CallMeter::readClock() {
  double time = now;
  for (const Stint &stint : stints)
    time += stint.cycles;
  lastReading = std::max<uint64_t>(std::llround(time), lastReading + 1);
  return lastReading;
}

CallMeter &CallMeters::add(const CoreOutline &core,
                           llvm::ArrayRef<std::string> kernels) {
  return meters.try_emplace({core.tile, core.at}, kernels).first->second;
}

CallMeter *CallMeters::find(const CoreOutline &core) {
  auto found = meters.find({core.tile, core.at});
  return found == meters.end() ? nullptr : &found->second;
}

KernelEstimates CallMeters::estimates() const {
  std::map<std::string, std::pair<uint64_t, BlockCounts>> totals;
  for (const auto &[core, meter] : meters)
    for (const CallMeter::Call &call : meter.calls)
      if (call.finished > 0) {
        auto &[finished, counts] = totals[call.kernel];
        finished += call.finished;
        counts.insert(counts.end(), call.counts.begin(), call.counts.end());
      }
  KernelEstimates all;
  for (const auto &[kernel, total] : totals)
    all[kernel] = estimateOf(total.first, total.second);
  return all;
}

} // namespace tileproof
