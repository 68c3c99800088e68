// A design as it is loaded onto the array. Each part keeps the name and the
// position that its author knows it by.

#ifndef TILEPROOF_SIM_CONFIGURATION_H
#define TILEPROOF_SIM_CONFIGURATION_H

#include "Sim/CoreOutline.h"
#include "Sim/Instruction.h"
#include "Sim/Switches.h"

#include <cstddef>
#include <map>

namespace tileproof {

struct Buffer {
  std::string name;
  OpId at;
  Coord tile;
  uint64_t bytes = 0;
  uint32_t address = 0;
  /// Empty for zeros.
  std::vector<std::byte> initial = {};
  /// What it is called once fifos are lowered; may be empty.
  std::string symbol = {};
  /// Whether the design gives its address, or asks for no alignment.
  bool isPinned = false;

  /// Whether a byte of it is at a multiple of `alignment`. A compiler may put
  /// it elsewhere than we did, and aligns what it places.
  bool aligns(int64_t offset, uint64_t alignment) const {
    return (offset + (isPinned ? address : 0)) % alignment == 0;
  }
};

/// What a stream or a pool carries, for telling amounts in the user's units.
struct PayloadInfo {
  /// "@name", or empty.
  std::string name = {};
  OpId at = {};
  /// Zero where there are no objects, or no one type of element.
  uint64_t objectBytes = 0;
  uint64_t elementBytes = 0;
};

/// The objects of a fifo on one tile.
struct Pool {
  PayloadInfo fifo;
  Coord tile;
  /// Indexes `Configuration::buffers`, or else `externals`.
  std::vector<uint32_t> buffers = {};
  bool external = false;
  /// The depth in the source, if the core's largest acquire overrides it.
  std::optional<uint32_t> overriddenDepth = {};
  /// Whether locks of its own keep its users apart.
  bool guarded = false;
};

struct LockInfo {
  /// Empty if it has none.
  std::string name = {};
  OpId at = {};
  int32_t initial = 0;
  /// The pool whose objects it counts, and whether the free or the full ones.
  std::optional<uint32_t> pool = {};
  bool countsFree = false;
  /// What it is called once fifos are lowered; may be empty.
  std::string symbol = {};
};

/// A core's access to a pool.
struct FifoEnd {
  PayloadInfo fifo;
  uint32_t pool = 0;
  bool produces = false;
  /// One for the pool if locks count, else one for each object. None if the
  /// fifo does not synchronise.
  std::vector<LockId> takes = {};
  std::vector<LockId> gives = {};
  /// What one object is worth in a counting lock.
  int32_t weight = 1;
  /// For each object, the task that its release pushes. None if a ring of BDs
  /// sends the objects.
  std::vector<Push> pushes = {};
};

struct Configuration {
  const TargetModel *device = nullptr;
  std::vector<Buffer> buffers;
  /// Buffers in the host's memory, which have no tile and no address.
  std::vector<Buffer> externals;
  std::map<LockId, LockInfo> locks;
  std::vector<Pool> pools;
  std::vector<FifoEnd> fifoEnds;
  /// Whether the design's compiler has each core count the objects that it
  /// holds. An older one works that out from the program's text.
  bool coresCountObjects = false;
  Switches switches;
  /// What the switches come to.
  Wiring wiring;
  std::map<Port, PayloadInfo> payloads;
  std::vector<CoreOutline> cores;
  /// Writes the descriptors and starts the channels that the design fixes.
  std::vector<Instruction> setUp;

  /// "lock @name", or its number and tile.
  std::string nameOfLock(LockId lock) const;
  /// Empty if nothing is known.
  const PayloadInfo &payloadOf(const Port &port) const;
  /// The fifo's or the allocation's name, or else the port's own.
  std::string nameOfPort(const Port &port) const;
};

} // namespace tileproof

#endif
