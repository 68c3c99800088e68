#include "Analysis/Hazards/OpenLocks.h"

#include <set>

namespace tileproof {

std::vector<LockId> findOpenLocks(const HostActions &host) {
  const Configuration &configuration = host.configuration;
  const TargetModel &device = *configuration.device;
  // A lock that does not count is handed over by its value.
  using Signal = std::pair<LockId, int32_t>;
  auto signalOf = [&](Coord tile, const LockUse &use) {
    return Signal(lockIdOf(device, tile, use.lock),
                  device.architecture->countingLocks ? 0 : use.value);
  };
  std::set<Signal> acquired;
  std::set<Signal> released;
  std::set<std::pair<Signal, Signal>> pairs;
  host.forEachBd([&](Coord tile, const BufferDescriptor &bd) {
    if (device.kindOf(tile) != TileKind::Core)
      return;
    if (bd.acquire)
      acquired.insert(signalOf(tile, *bd.acquire));
    if (bd.release)
      released.insert(signalOf(tile, *bd.release));
    if (bd.acquire && bd.release)
      pairs.emplace(signalOf(tile, *bd.acquire), signalOf(tile, *bd.release));
  });

  std::set<LockId> answered;
  for (const auto &[lock, info] : configuration.locks)
    if (info.pool)
      answered.insert(lock);
  for (const CoreOutline &core : configuration.cores)
    for (const Site &site : core.sites)
      if (site.kind == Site::UseLock && site.lock)
        answered.insert(*site.lock);
      else if (site.kind == Site::UseLock)
        std::erase_if(pairs, [&](const auto &pair) {
          return device.coreReaches(
              core.tile, device.tileAt(pair.first.first / lockIdsPerTile));
        });
  // A lowered sequence may also set a lock to its first value, which is no
  // answer.
  host.forEach<SetLock>([&](const SetLock &set, OpId) {
    if (configuration.locks.contains(set.lock) &&
        configuration.locks.at(set.lock).initial != set.value)
      answered.insert(set.lock);
  });

  std::vector<LockId> open;
  for (const auto &[takes, gives] : pairs)
    if (!answered.contains(takes.first) && !answered.contains(gives.first) &&
        !released.contains(takes) && !acquired.contains(gives))
      open.push_back(takes.first);
  return open;
}

} // namespace tileproof
