// The names of the array's parts.

#ifndef TILEPROOF_SIM_PORT_H
#define TILEPROOF_SIM_PORT_H

#include "Target/TargetModel.h"

namespace tileproof {

/// An end of a stream. Its direction is S2MM if it receives.
struct Port {
  enum Kind : uint8_t {
    Dma,
    Core,
    Cascade,
    Control,
    Trace,
    /// Leads out of the array, to something that takes whatever it is sent.
    Outside,
  };

  Coord tile = {};
  Kind kind = Dma;
  Direction direction = Direction::S2MM;
  uint32_t number = 0;

  bool sends() const { return direction == Direction::MM2S; }
  auto operator<=>(const Port &) const = default;
};

/// Appends "MM2S 0 of tile (0, 2)" or the like.
void appendText(std::string &text, const Port &port);

/// Numbers every lock of a device.
using LockId = uint32_t;
constexpr uint32_t lockIdsPerTile = 64;

inline LockId lockIdOf(const TargetModel &device, Coord tile, uint32_t number) {
  return device.indexOf(tile) * lockIdsPerTile + number;
}

/// The lock that a tile's DMA knows by this number, if there is one.
std::optional<LockId> lockOfDma(const TargetModel &device, Coord tile,
                                uint32_t number);
/// The same for a core, and the inverse.
std::optional<LockId> lockOfCore(const TargetModel &device, Coord tile,
                                 int64_t number);
std::optional<uint32_t> coreNumberOf(const TargetModel &device, Coord tile,
                                     LockId lock);

} // namespace tileproof

#endif
