#include "Analysis/Hazards/KernelEffects.h"

namespace tileproof {

uint64_t KernelEffects::startOf(uint32_t buffer) const {
  const Buffer &placed = watch.configuration().buffers[buffer];
  return watch.addressOf({placed.tile, placed.address});
}

bool KernelEffects::mayBeUndefined(uint32_t buffer) const {
  return !initialization.isKnownWritten(buffer) || witnesses.undefined() != 0;
}

std::vector<BufferBytes> KernelEffects::undefinedIn(uint32_t buffer) {
  uint64_t start = startOf(buffer);
  uint64_t end = start + watch.configuration().buffers[buffer].bytes;
  TaintMap all;
  initialization.forEachUnwritten(buffer, [&](uint64_t from, uint64_t to) {
    all.add(start + from, start + to, {1, 1});
  });
  if (uint64_t bits = witnesses.undefined())
    witnesses.flow().memory.forEach(
        start, end, [&](uint64_t from, uint64_t to, Taint taint) {
          if ((taint.possible & bits) != 0)
            all.add(from, to, {1, 1});
        });
  std::vector<BufferBytes> bytes;
  all.forEach(start, end, [&](uint64_t from, uint64_t to, Taint) {
    bytes.push_back({buffer, from - start, to - start});
  });
  return bytes;
}

Taint KernelEffects::taintOf(const KernelEffect::Fault &fault) {
  Taint taint;
  auto raise = [&](const std::string &cause, std::vector<uint64_t> parts) {
    if (Suspicion *suspicion = witnesses.raise(fault.finding.rule, cause, [&] {
          Suspicion made = {fault.finding, std::nullopt};
          made.finding.parts = std::move(parts);
          return made;
        }))
      taint = taint | suspicion->taint();
  };
  if (fault.source.empty())
    raise(fault.finding.repeatKey, {});
  for (auto [buffer, begin, end] : fault.source) {
    const Buffer &placed = watch.configuration().buffers[buffer];
    bool isUnwritten = false;
    initialization.forEachUnwritten(buffer, [&](uint64_t from, uint64_t to) {
      isUnwritten |= from < end && begin < to;
    });
    if (isUnwritten)
      raise(watch.causeOf({placed.tile, placed.address}),
            {part::buffer(buffer)});
    if (uint64_t bits = witnesses.undefined())
      witnesses.flow().memory.forEach(startOf(buffer) + begin,
                                      startOf(buffer) + end,
                                      [&](uint64_t, uint64_t, Taint found) {
                                        taint = taint | found.only(bits);
                                      });
  }
  return fault.isCertain ? taint : taint.weakened();
}

void KernelEffects::kernelRan(const KernelEffect &effect) {
  std::vector<Taint> taints;
  taints.reserve(effect.faults.size());
  for (const KernelEffect::Fault &fault : effect.faults)
    taints.push_back(taintOf(fault));
  for (auto [buffer, begin, end] : effect.written) {
    initialization.markWritten(buffer, begin, end);
    if (uint64_t bits = witnesses.undefined())
      witnesses.flow().memory.remove(startOf(buffer) + begin,
                                     startOf(buffer) + end, bits);
  }
  for (const auto &[buffer, note] : effect.writers)
    initialization.noteWriter(buffer, note);
  for (auto [fault, taint] : llvm::zip(effect.faults, taints)) {
    if (!taint)
      continue;
    Propagation &flow = witnesses.flow();
    flow.escaped |= fault.escapes ? taint.possible : 0;
    for (auto [buffer, begin, end] : fault.spoilt)
      flow.memory.add(startOf(buffer) + begin, startOf(buffer) + end, taint);
  }
}

} // namespace tileproof
