#include "Sim/CoreOutline.h"

namespace tileproof {

std::vector<bool> CoreOutline::sitesAfter(std::optional<uint32_t> site) const {
  std::vector<bool> entered(successors.size());
  std::vector<uint32_t> pending =
      site ? successors[sites[*site].block] : std::vector<uint32_t>{0};
  while (!pending.empty()) {
    uint32_t block = pending.back();
    pending.pop_back();
    if (entered[block])
      continue;
    entered[block] = true;
    pending.insert(pending.end(), successors[block].begin(),
                   successors[block].end());
  }
  std::vector<bool> after(sites.size());
  for (uint32_t i = 0; i < sites.size(); ++i)
    after[i] = entered[sites[i].block] ||
               (site && i > *site && sites[i].block == sites[*site].block);
  return after;
}

} // namespace tileproof
