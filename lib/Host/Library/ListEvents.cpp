// Prints the enumerators of XAie_Events, when the library is built.

#include "Host/Library/Protocol.h"

#include <cstdio>
#include <set>

using namespace tileproof;

int main() {
  constexpr std::array suffixes = {"CORE", "MEM", "PL", "MEM_TILE"};
  std::puts("// Generated from tileproof's table of events.");
  for (uint32_t index = 0; index < suffixes.size(); ++index) {
    auto module = static_cast<EventModule>(index);
    std::set<std::string> names;
    for (const Architecture *architecture : host::eventGenerations)
      for (const std::string &name : eventNames(*architecture, module))
        names.insert(name);
    names.erase("");
    for (const std::string &name : names) {
      uint32_t value = index << 24;
      for (uint32_t i = 0; i < host::eventGenerations.size(); ++i)
        value |= findEvent(*host::eventGenerations[i], module, name)
                     .value_or(host::noEvent)
                 << 8 * i;
      std::printf("XAIE_EVENT_%s_%s = 0x%X,\n", name.c_str(), suffixes[index],
                  value);
    }
  }
}
