// What the tiles of each generation of AI Engine have. TargetModel.h says where
// they are on a given chip.

#ifndef TILEPROOF_TARGET_ARCHITECTURE_H
#define TILEPROOF_TARGET_ARCHITECTURE_H

#include <array>
#include <cstdint>
#include <string_view>

namespace tileproof {

/// DMAs and streams move nothing smaller than a word.
constexpr uint32_t wordBytes = 4;
/// Narrower accesses to memory are not those of vectors, and need no alignment.
constexpr uint32_t narrowestVectorBytes = 16;
/// The most dimensions that any tile's BDs have.
constexpr unsigned maxDimensions = 4;
/// Tasks that can wait on a channel, behind the one that runs.
constexpr unsigned taskQueueDepth = 4;
/// How often one task can run its chain of BDs.
constexpr uint32_t maxTaskRuns = 256;
/// How many steps a BD's iteration can have.
constexpr uint32_t maxIterationWrap = 64;
/// A counting lock holds 0 to this.
constexpr int32_t maxLockValue = 63;
/// What mlir-aie reserves for a core that names no stack size.
constexpr uint32_t defaultStackBytes = 1024;
/// Values that wait in the cascade between two cores.
constexpr uint32_t cascadeDepth = 4;

/// A packet's id is below this.
constexpr uint32_t packetIds = 32;

enum class TileKind : uint8_t {
  Core,
  Memory,
  Shim,
  /// A tile of row 0 that has a switch but no DMA and no locks.
  BareShim,
};

enum class Direction : uint8_t { S2MM, MM2S };

/// "S2MM" or "MM2S".
std::string_view nameOf(Direction direction);
/// "core tile", "mem tile" or "shim tile".
std::string_view nameOf(TileKind kind);

struct TileLimits {
  uint32_t memoryBytes = 0;
  /// The banks that mlir-aie spreads buffers over.
  uint32_t banks = 0;
  /// What it aligns a buffer's address to.
  uint32_t alignment = wordBytes;
  uint32_t locks = 0;
  uint32_t descriptors = 0;
  /// Channel c may use only the (c mod groups)-th share of the BDs.
  uint32_t descriptorGroups = 1;
  /// For each direction.
  uint32_t channels = 0;
  /// Channels below this number reach the neighbours' memories and locks.
  uint32_t farChannels = 0;
  uint32_t dimensions = 0;
  /// Lengths, wraps and strides count words.
  uint64_t maxLength = 0;
  uint32_t maxWrap = 0;
  uint32_t maxStride = 0;
  /// Before or after each dimension, innermost first.
  std::array<uint32_t, maxDimensions> maxPadding = {};
  /// A core's stream ports, for each direction.
  uint32_t corePorts = 0;
};

struct Architecture {
  std::string_view name;
  /// What its compilers define `__AIE_ARCH__` as.
  uint32_t version = 0;
  /// Whether locks count, or else are held with a value of 0 or 1.
  bool countingLocks = false;
  /// Whether a core's own memory is on its west in even rows.
  bool alternatingRows = false;
  /// Whether a mem tile can pad with something other than zero.
  bool padValue = false;
  bool blockFloat = false;
  uint32_t cascadeBytes = 0;
  /// A core's widest access to memory, which must be aligned to its size.
  uint32_t vectorAlignment = 0;
  /// Words that one entry of a stream switch's buffers may hold.
  uint32_t streamEntryWords = 1;
  /// Where an address in the array holds the tile.
  uint32_t columnShift = 25;
  uint32_t rowShift = 20;
  /// What the header of an instruction stream calls it; 0 if it has none.
  uint32_t generation = 0;
  /// Indexed by TileKind.
  std::array<TileLimits, 4> tiles = {};

  const TileLimits &limits(TileKind kind) const {
    return tiles[static_cast<unsigned>(kind)];
  }
};

extern const Architecture aie1;
extern const Architecture aie2;
extern const Architecture aie2p;

/// Bounds on the words that can be under way in a stream.
struct BufferingBounds {
  uint32_t least = 0;
  uint32_t most = 0;
};

/// The buffering of a stream whose farthest receiver is `hops` tiles away, and
/// which passes through so many of the switches' FIFO ports.
BufferingBounds bufferingBounds(const Architecture &architecture, uint32_t hops,
                                bool broadcast, uint32_t fifoPorts = 0);

} // namespace tileproof

#endif
