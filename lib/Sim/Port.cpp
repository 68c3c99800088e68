#include "Sim/Port.h"

#include "Support/Wording.h"

namespace tileproof {

void appendText(std::string &text, const Port &port) {
  const char *side = port.sends() ? "output" : "input";
  switch (port.kind) {
  case Port::Dma:
    text += cat(nameOf(port.direction), " ", port.number, " of tile ");
    break;
  case Port::Core:
    text += cat("stream ", side, " ", port.number, " of core ");
    break;
  case Port::Cascade:
    text += cat("the cascade ", side, " of core ");
    break;
  case Port::Control:
    text += cat("the control ", side, " of tile ");
    break;
  case Port::Trace:
    text += cat("trace port ", port.number, " of tile ");
    break;
  case Port::Outside:
    text += cat("port ", port.number, " below tile ");
    break;
  }
  appendText(text, port.tile);
}

std::optional<LockId> lockOfDma(const TargetModel &device, Coord tile,
                                uint32_t number) {
  uint32_t locks = device.limits(tile).locks;
  std::optional<Coord> owner = device.dmaWindowOwner(tile, number / locks);
  if (!owner)
    return std::nullopt;
  return lockIdOf(device, *owner, number % locks);
}

std::optional<LockId> lockOfCore(const TargetModel &device, Coord tile,
                                 int64_t number) {
  uint32_t locks = device.limits(tile).locks;
  if (number < 0 || number / locks >= coreWindows)
    return std::nullopt;
  std::optional<Coord> owner = device.coreWindowOwner(tile, number / locks);
  if (!owner)
    return std::nullopt;
  return lockIdOf(device, *owner, number % locks);
}

std::optional<uint32_t> coreNumberOf(const TargetModel &device, Coord tile,
                                     LockId lock) {
  for (uint32_t window = 0; window < coreWindows; ++window)
    if (device.coreWindowOwner(tile, window) ==
        device.tileAt(lock / lockIdsPerTile))
      return window * device.limits(tile).locks + lock % lockIdsPerTile;
  return std::nullopt;
}

} // namespace tileproof
