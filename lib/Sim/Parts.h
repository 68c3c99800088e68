// One numbering for the parts of an array that a finding can be about. Findings
// that share no part have nothing to do with each other.

#ifndef TILEPROOF_SIM_PARTS_H
#define TILEPROOF_SIM_PARTS_H

#include "Sim/Port.h"

namespace tileproof::part {

enum class Kind : uint8_t { Channel, Lock, Buffer, Argument };

inline uint64_t of(Kind kind, uint64_t number) {
  return number << 8 | static_cast<uint8_t>(kind);
}
inline uint64_t channel(const Port &port) {
  return of(Kind::Channel, static_cast<uint64_t>(port.tile.column) << 24 |
                               static_cast<uint64_t>(port.tile.row) << 16 |
                               port.number << 1 | uint32_t{port.sends()});
}
inline uint64_t lock(LockId id) { return of(Kind::Lock, id); }
inline uint64_t buffer(uint32_t index) { return of(Kind::Buffer, index); }
inline uint64_t argument(uint32_t number) { return of(Kind::Argument, number); }

} // namespace tileproof::part

#endif
