// What the host does to the array: when a design is loaded, and on a dispatch.

#ifndef TILEPROOF_SIM_INSTRUCTION_H
#define TILEPROOF_SIM_INSTRUCTION_H

#include "Sim/BufferDescriptor.h"
#include "Sim/Port.h"
#include "Target/Registers.h"

#include <variant>
#include <vector>

namespace tileproof {

struct WriteDescriptor {
  Coord tile;
  uint32_t number = 0;
  BufferDescriptor descriptor;
};

/// Adds a task to a channel's queue.
struct Push {
  Port channel;
  uint32_t firstDescriptor = 0;
  uint32_t runs = 1;
  bool tct = false;
};

/// Takes one task-completion token (TCT) of a channel, waiting for it if need
/// be.
struct Await {
  Port channel;
};

/// Sets the masked bits of a word of a tile's memory, such as an RTP.
struct WriteMemory {
  Coord tile;
  uint32_t address = 0;
  uint32_t value = 0;
  uint32_t mask = ~0U;
  /// Where the buffer lies that its op names.
  struct Extent {
    uint32_t address;
    uint64_t bytes;
  };
  std::optional<Extent> buffer = {};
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

/// Has a receiving channel take each packet with the descriptor that it names.
struct ReceiveOutOfOrder {
  Port channel;
};

/// Sets the masked bits of words at rising offsets, in memory or in registers.
struct WriteWords {
  TileAddress first;
  std::vector<uint32_t> words;
  uint32_t mask = ~0U;
};

/// Changes a 48-bit address that two registers hold, and keeps the other bits.
struct PatchAddress {
  TileAddress low;
  /// Empty if only the host knows it.
  std::optional<uint64_t> amount;
  bool adds = false;
};

/// Waits until the masked bits of a word have a value.
struct Poll {
  TileAddress word;
  uint32_t value = 0;
  uint32_t mask = ~0U;
};

/// Resets all but the memories, and loads a configuration.
struct Load {
  /// Which of the design's; it starts with number 0.
  uint32_t configuration = 0;
};

using Action =
    std::variant<WriteDescriptor, Push, Await, WriteMemory, SetLock, SetPadding,
                 ReceiveOutOfOrder, WriteWords, PatchAddress, Poll, Load>;

/// The plainest action that writes these words. The tile must be on the device.
Action actionOfWrite(const TargetModel &device, WriteWords write);

/// The words of tiles' memories that an action sets.
std::vector<WriteMemory> memoryWritesOf(const TargetModel &device,
                                        const Action &action);

/// The writes that set a bit of a control register and clear it again.
std::array<WriteWords, 2> resetPulse(const TargetModel &device,
                                     const Port &channel);
std::array<WriteWords, 2> resetPulse(const TargetModel &device, Coord core);

struct Instruction {
  OpId at;
  Action action;
};

struct Sequence {
  OpId at;
  std::vector<Instruction> instructions;
  /// What the type of an argument says; 0 where it says nothing.
  struct Argument {
    uint64_t bytes = 0;
    uint32_t elementBytes = 0;
  };
  std::vector<Argument> arguments = {};
};

} // namespace tileproof

#endif
