// What the host does to the array: when a design is loaded, and on a dispatch.

#ifndef TILEPROOF_ARRAY_INSTRUCTION_H
#define TILEPROOF_ARRAY_INSTRUCTION_H

#include "Array/Descriptor.h"
#include "Array/Port.h"

#include <variant>
#include <vector>

namespace tileproof {

struct WriteDescriptor {
  Coord tile;
  uint32_t number = 0;
  Descriptor descriptor;
};

/// Adds a task to a channel's queue.
struct Push {
  Port channel;
  uint32_t firstDescriptor = 0;
  uint32_t runs = 1;
  bool token = false;
};

/// Takes one completion token of a channel, waiting for it if need be.
struct Await {
  Port channel;
};

struct WriteMemory {
  Coord tile;
  uint32_t address = 0;
  uint32_t value = 0;
  uint32_t mask = ~0U;
};

struct SetLock {
  LockId lock = 0;
  int32_t value = 0;
};

/// Chooses the word that a channel pads with.
struct SetPadding {
  Port channel;
  uint32_t word = 0;
};

struct Instruction {
  Position at;
  std::variant<WriteDescriptor, Push, Await, WriteMemory, SetLock, SetPadding>
      action;
};

struct Sequence {
  Position at;
  std::vector<Instruction> instructions;
};

} // namespace tileproof

#endif
