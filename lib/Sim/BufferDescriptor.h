// A buffer descriptor, in the terms of the hardware: words, and the addresses
// and lock numbers of the DMA's own windows.

#ifndef TILEPROOF_SIM_BUFFERDESCRIPTOR_H
#define TILEPROOF_SIM_BUFFERDESCRIPTOR_H

#include "Support/OpId.h"
#include "Target/Architecture.h"

#include <functional>
#include <optional>

namespace tileproof {

struct Dimension {
  /// Steps before the next dimension takes one; 0 for never.
  uint32_t wrap = 0;
  uint32_t stride = 1;
  uint32_t padBefore = 0;
  uint32_t padAfter = 0;

  bool operator==(const Dimension &) const = default;
};

/// The order in which a transfer visits words, innermost dimension first.
using Pattern = std::array<Dimension, maxDimensions>;

/// How many words lie from the first that `length` steps visit to the highest.
uint64_t extentOf(const Pattern &pattern, uint64_t length);

/// The runs of adjacent words that steps `first` to `first + count` visit, as
/// `visit(offset, words, step)`. Padding is left out.
void forEachRun(const Pattern &pattern, uint64_t first, uint64_t count,
                const std::function<void(uint64_t, uint64_t, uint64_t)> &visit);

/// Whether `length` steps visit every word of their extent.
bool isDense(const Pattern &pattern, uint64_t length);

enum class LockAction : uint8_t { Acquire, AcquireAtLeast, Release };

/// What a request with no value carries, on locks that do not count.
constexpr int32_t anyLockValue = -1;

struct LockUse {
  uint32_t lock = 0;
  LockAction action = LockAction::Release;
  int32_t value = 0;

  bool operator==(const LockUse &) const = default;
};

struct PacketHeader {
  uint32_t id = 0;
  uint32_t type = 0;
  /// The descriptor that an out-of-order receiver takes the packet with.
  uint32_t descriptor = 0;

  bool operator==(const PacketHeader &) const = default;
};

/// Each argument of the runtime sequence has a range of host addresses.
struct HostAddress {
  static constexpr unsigned offsetBits = 38;
  /// Beyond this, a transfer is refused rather than given memory.
  static constexpr uint64_t maxArgumentBytes = uint64_t{1} << 32;

  /// An `aie.external_buffer` counts as an argument, from this number on.
  static constexpr uint32_t firstExternal = 256;
  /// Descriptors hold 48 bits of address.
  static constexpr uint32_t arguments = (1U << (48 - offsetBits)) - 1;

  static uint64_t of(uint32_t argument, uint64_t offset) {
    return (uint64_t{argument + 1} << offsetBits) + offset;
  }
  static uint64_t ofExternal(uint32_t buffer) {
    return of(firstExternal + buffer, 0);
  }
  static std::optional<uint32_t> argumentOf(uint64_t address) {
    auto range = static_cast<uint32_t>(address >> offsetBits);
    return range == 0 ? std::nullopt : std::optional(range - 1);
  }
  static uint64_t offsetOf(uint64_t address) {
    return address & ((uint64_t{1} << offsetBits) - 1);
  }
};

/// Bytes in which an address that passes the end starts over. No descriptor can
/// say this: it stands for the chain that a compiler makes for a window link.
struct Circle {
  /// How far into them the transfer starts.
  uint64_t start = 0;
  /// Zero for none.
  uint64_t bytes = 0;
};

struct BufferDescriptor {
  bool valid = false;
  /// In bytes.
  uint64_t address = 0;
  uint64_t length = 0;
  Pattern pattern = {};
  /// Each load starts `stride` further on, and the `wrap`-th starts over.
  struct Iteration {
    uint32_t wrap = 1;
    uint32_t stride = 1;
    uint32_t current = 0;

    bool operator==(const Iteration &) const = default;
  } iteration = {};
  std::optional<LockUse> acquire = {};
  std::optional<LockUse> release = {};
  std::optional<uint32_t> next = {};
  std::optional<PacketHeader> packet = {};
  /// Whether the packet goes on in the next descriptor.
  bool suppressLast = false;
  Circle circle = {};
  /// Whether it compresses, interleaves or does anything else left out here.
  bool exotic = false;
  /// Whether a number that only the host knows is yet to be added to `address`.
  bool addressOpen = false;

  /// The tile's buffer that its op names. Indexes `Configuration::buffers`.
  std::optional<uint32_t> buffer = {};
  /// The op that it came from, and the one that takes its lock.
  OpId at = {};
  OpId acquireAt = {};
};

} // namespace tileproof

#endif
