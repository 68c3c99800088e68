#include "Exec/Native/ArgumentMemory.h"

#include <algorithm>
#include <utility>

namespace tileproof {

ArgumentMemory::ArgumentMemory(const Sequence &sequence) { declare(sequence); }

void ArgumentMemory::declare(const Sequence &sequence) {
  // A transfer that is under way may still use one that the sequence lacks.
  arguments.resize(std::max(arguments.size(), sequence.arguments.size()));
  for (size_t i = 0; i < arguments.size(); ++i)
    arguments[i] = {i < sequence.arguments.size() ? sequence.arguments[i].bytes
                                                  : 0};
}

void ArgumentMemory::bind(uint32_t number,
                          std::optional<std::span<std::byte>> buffer) {
  // A host program may pass more buffers than the sequence declares.
  arguments.resize(std::max<size_t>(arguments.size(), number + 1));
  arguments[number] = {arguments[number].declaredBytes, buffer};
}

std::span<const std::byte> ArgumentMemory::contents(uint32_t number) {
  Argument &argument = arguments[number];
  if (argument.bound && !argument.isCopied)
    return *argument.bound;
  reach(number, 0, 0);
  return argument.own;
}

void ArgumentMemory::beginDispatch() {
  for (Argument &argument : arguments)
    argument.isCopied = false;
}

Place ArgumentMemory::reach(uint32_t number, uint64_t offset, uint64_t bytes) {
  auto &[declaredBytes, bound, own, isCopied, backing] = arguments[number];
  if (bound && !isCopied && offset + bytes <= bound->size()) {
    backing.data = bound->data();
    return {&backing, offset};
  }
  own.resize(std::max({own.size(), offset + bytes, bound ? 0 : declaredBytes}));
  if (bound && !std::exchange(isCopied, true))
    std::ranges::copy(*bound, own.begin());
  backing.data = own.data();
  return {&backing, offset};
}

void ArgumentMemory::endDispatch() {
  for (const Argument &argument : arguments)
    if (argument.isCopied)
      std::copy_n(argument.own.begin(), argument.bound->size(),
                  argument.bound->begin());
}

void ArgumentMemory::detach() {
  for (Argument &argument : arguments)
    if (argument.bound && !std::exchange(argument.isCopied, true)) {
      argument.own.assign(argument.bound->begin(), argument.bound->end());
      argument.backing.data = argument.own.data();
    }
}

} // namespace tileproof
