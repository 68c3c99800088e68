#include "Analysis/Timing/Throughput.h"

#include "Analysis/Timing/Costs.h"

namespace tileproof {

Throughput throughputOf(const Profile &profile, const KernelEstimates &kernels,
                        uint32_t dispatches) {
  constexpr double million = 1e6;
  const TargetModel &device = *profile.device;
  const Costs &costs = costsOf(*device.architecture);
  DeviceClock clock = clockOf(device);
  Throughput result;
  result.megahertz = clock.megahertz;
  result.overheadMicroseconds = clock.dispatchMicroseconds * dispatches;
  result.microseconds =
      profile.cycles / clock.megahertz + result.overheadMicroseconds;
  double hertz = clock.megahertz * million;
  double seconds = std::max(result.microseconds / million, 1 / hertz);

  for (const Profile::Lane &lane : profile.lanes)
    if (lane.isShimChannel())
      (lane.port->sends() ? result.read : result.written).reached +=
          static_cast<double>(lane.words * wordBytes) / seconds;
  double cores = 0;
  double streamBytes = 0;
  for (uint32_t index = 0; index < device.tileCount(); ++index) {
    Coord tile = device.tileAt(index);
    cores += device.kindOf(tile) == TileKind::Core;
    if (device.kindOf(tile) == TileKind::Shim)
      streamBytes += device.limits(tile).channels * wordBytes / costs.word;
  }
  result.written.peak = streamBytes * hertz;
  result.read.peak = hertz * (costs.sharedReadBytes > 0
                                  ? std::min(streamBytes, costs.sharedReadBytes)
                                  : streamBytes);

  CodeCost all;
  for (const auto &[name, kernel] : kernels)
    all.add(kernel.cost, static_cast<double>(kernel.calls));
  if (all.macCycles > 0)
    result.macs = {all.macs / seconds,
                   all.macs / all.macCycles * cores * hertz};
  return result;
}

} // namespace tileproof
