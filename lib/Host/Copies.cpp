#include "Host/Copies.h"

namespace tileproof {

uint64_t Copy::rows() const {
  uint64_t all = rowBytes == 0 ? 0 : 1;
  for (Repeat repeat : repeats)
    all *= repeat.count;
  return all;
}

uint64_t Copy::addressOfRow(uint64_t row) const {
  uint64_t start = address;
  for (Repeat repeat : repeats) {
    start += row % repeat.count * repeat.strideBytes;
    row /= repeat.count;
  }
  return start;
}

void Copies::add(const Port &channel, const Copy &copy) {
  if (copy.rows() > 0)
    waiting[channel].push_back(copy);
}

bool Copies::feed(Array &array) {
  bool fed = false;
  for (auto &[port, copies] : waiting) {
    if (copies.empty() || !array.channel(port).pending().empty())
      continue;
    // Designs number their descriptors from the other end.
    const TileLimits &limits = array.fabric.device.limits(port.tile);
    uint32_t number = limits.descriptors - 1 - port.number -
                      (port.sends() ? limits.channels : 0);
    Copy &copy = copies.front();
    array.execute(
        {{},
         WriteDescriptor{port.tile,
                         number,
                         {.valid = true,
                          .address = copy.addressOfRow(copy.rowsStarted),
                          .length = copy.rowBytes / wordBytes}}});
    array.execute({{}, Push{port, number}});
    if (++copy.rowsStarted == copy.rows())
      copies.pop_front();
    fed = true;
  }
  return fed;
}

} // namespace tileproof
