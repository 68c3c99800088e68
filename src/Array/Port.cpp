#include "Array/Port.h"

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
  }
  appendText(text, port.tile);
}

std::optional<LockId> lockOfDma(const Device &device, Coord tile,
                                uint32_t number) {
  uint32_t locks = device.limits(tile).locks;
  std::optional<Coord> owner = device.dmaWindowOwner(tile, number / locks);
  if (!owner)
    return std::nullopt;
  return lockIdOf(device, *owner, number % locks);
}

} // namespace tileproof
