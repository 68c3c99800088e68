// What messages call the modules that raise events.

#ifndef TILEPROOF_DIALECT_IR_EVENTOWNERS_H
#define TILEPROOF_DIALECT_IR_EVENTOWNERS_H

#include "Target/Events.h"

namespace tileproof::aie {

inline std::string_view describe(EventModule module) {
  constexpr std::array owners = {"a core", "a core tile's memory module",
                                 "a shim tile", "a mem tile"};
  return owners[static_cast<size_t>(module)];
}

} // namespace tileproof::aie

#endif
