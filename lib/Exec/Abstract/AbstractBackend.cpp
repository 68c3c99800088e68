#include "Exec/Abstract/AbstractBackend.h"

#include "Exec/Abstract/Footprints.h"

namespace tileproof {

Scripted::Scripted(const Design &design) : design(design), slice(design) {
  for (uint32_t core = 0; core < design.cores.size(); ++core)
    sliceRoots(design, slice, core);
  for (uint32_t core = 0; core < design.cores.size(); ++core)
    scripts.push_back(compileScript(design, slice, core));
}

bool Scripted::hasBeenExact() const {
  return llvm::all_of(scripts, [](const Script &script) {
    return !script.hasBeenVague &&
           std::ranges::all_of(script.accesses.exact, &CoreAccess::hasExtent);
  });
}

std::deque<Scripted> scriptAll(const Design &design) {
  std::deque<Scripted> all;
  for (uint32_t number = 0; number <= design.others.size(); ++number)
    all.emplace_back(design.numbered(number));
  return all;
}

AbstractBackend::Loaded::Loaded(const Scripted &from)
    : memory(from.design.configuration, from.slice.stores),
      executor(from.design.configuration, from.scripts, memory) {}

Backend::Parts AbstractBackend::load(uint32_t number, bool ran) {
  previous = std::exchange(current, std::make_unique<Loaded>(all[number]));
  if (previous)
    current->memory.inherit(previous->memory, ran);
  return {all[number].design.configuration, current->memory, current->executor};
}

} // namespace tileproof
