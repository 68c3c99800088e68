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

const PayloadInfo &Configuration::payloadOf(const Port &port) const {
  static const PayloadInfo unknown;
  auto found = payloads.find(port);
  return found == payloads.end() ? unknown : found->second;
}

std::string Configuration::nameOfPort(const Port &port) const {
  const std::string &name = payloadOf(port).name;
  return name.empty() ? cat(port) : name;
}

} // namespace tileproof
