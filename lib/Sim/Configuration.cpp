#include "Sim/Configuration.h"

#include "Support/Wording.h"

namespace tileproof {

std::string Configuration::nameOfLock(LockId lock) const {
  auto found = locks.find(lock);
  if (found != locks.end() && found->second.pool)
    return cat("the lock that counts the ",
               found->second.countsFree ? "free" : "full", " objects of ",
               pools[*found->second.pool].fifo.name);
  if (found != locks.end() && !found->second.name.empty())
    return cat("lock ", found->second.name);
  return cat("lock ", lock % lockIdsPerTile, " of tile ",
             device->tileAt(lock / lockIdsPerTile));
}

const Cargo &Configuration::cargoOf(const Port &port) const {
  static const Cargo unknown;
  auto found = cargoes.find(port);
  return found == cargoes.end() ? unknown : found->second;
}

std::string Configuration::nameOfPort(const Port &port) const {
  const std::string &name = cargoOf(port).name;
  return name.empty() ? cat(port) : name;
}

} // namespace tileproof
