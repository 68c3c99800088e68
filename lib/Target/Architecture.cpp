// The figures are those of AMD's aie-rt driver and manuals AM020 and AM025.

#include "Target/Architecture.h"

namespace tileproof {
namespace {

constexpr uint32_t kib = 1024;
constexpr uint64_t anyLength = 0xFFFFFFFF;

constexpr TileLimits aie1CoreLimits = {.memoryBytes = 32 * kib,
                                       .banks = 4,
                                       .alignment = 16,
                                       .locks = 16,
                                       .descriptors = 16,
                                       .channels = 2,
                                       .dimensions = 1,
                                       .maxLength = 8192,
                                       .corePorts = 2};
constexpr TileLimits aie1ShimLimits = {.locks = 16,
                                       .descriptors = 16,
                                       .channels = 2,
                                       .dimensions = 1,
                                       .maxLength = anyLength};
constexpr TileLimits aie2CoreLimits = {.memoryBytes = 64 * kib,
                                       .banks = 4,
                                       .alignment = 32,
                                       .locks = 16,
                                       .descriptors = 16,
                                       .channels = 2,
                                       .dimensions = 3,
                                       .maxLength = 16383,
                                       .maxWrap = 255,
                                       .maxStride = 8192,
                                       .corePorts = 1};
constexpr TileLimits aie2MemoryLimits = {.memoryBytes = 512 * kib,
                                         .banks = 8,
                                         .locks = 64,
                                         .descriptors = 48,
                                         .descriptorGroups = 2,
                                         .channels = 6,
                                         .farChannels = 4,
                                         .dimensions = 4,
                                         .maxLength = 131071,
                                         .maxWrap = 1023,
                                         .maxStride = 131072,
                                         .maxPadding = {63, 31, 15, 0}};
constexpr TileLimits aie2ShimLimits = {.locks = 16,
                                       .descriptors = 16,
                                       .channels = 2,
                                       .dimensions = 3,
                                       .maxLength = anyLength,
                                       .maxWrap = 1023,
                                       .maxStride = 1048576};

// Entries that a switch holds on the way to a neighbour, on the way to its own
// tile, and in that last port alone.
constexpr uint32_t throughSwitch = 8;
constexpr uint32_t lastSwitch = 6;
constexpr uint32_t lastPort = 2;
constexpr uint32_t fifoPort = 16;
// What the DMAs at both ends hold is not documented. Third parties measured
// about 42 words on one route; this allows half as much again.
constexpr uint32_t insideDmas = 64;
// A router may take a detour, which we bound at twice the distance.
constexpr uint32_t detour = 2;

} // namespace

const Architecture aie1 = {.name = "AIE1",
                           .version = 10,
                           .alternatingRows = true,
                           .cascadeBytes = 48,
                           .vectorAlignment = 16,
                           .columnShift = 23,
                           .rowShift = 18,
                           .tiles = {aie1CoreLimits, {}, aie1ShimLimits, {}}};
const Architecture aie2 = {
    .name = "AIE2",
    .version = 20,
    .countingLocks = true,
    .cascadeBytes = 64,
    .vectorAlignment = 32,
    .generation = 3,
    .tiles = {aie2CoreLimits, aie2MemoryLimits, aie2ShimLimits, {}}};
const Architecture aie2p = {
    .name = "AIE2P",
    .version = 21,
    .countingLocks = true,
    .padValue = true,
    .blockFloat = true,
    .cascadeBytes = 64,
    .vectorAlignment = 64,
    .streamEntryWords = 2,
    .generation = 4,
    .tiles = {aie2CoreLimits, aie2MemoryLimits, aie2ShimLimits, {}}};

std::string_view nameOf(Direction direction) {
  return direction == Direction::S2MM ? "S2MM" : "MM2S";
}

std::string_view nameOf(TileKind kind) {
  if (kind == TileKind::Core)
    return "core tile";
  return kind == TileKind::Memory ? "mem tile" : "shim tile";
}

BufferingBounds bufferingBounds(const Architecture &architecture, uint32_t hops,
                                bool broadcast, uint32_t fifoPorts) {
  // The receivers of a broadcast may share all but their last ports.
  uint32_t least = broadcast ? lastPort : hops * throughSwitch + lastSwitch;
  uint32_t most = detour * hops * throughSwitch + lastSwitch + insideDmas;
  least += broadcast ? 0 : fifoPorts * fifoPort;
  most += fifoPorts * fifoPort;
  return {least, most * architecture.streamEntryWords};
}

} // namespace tileproof
