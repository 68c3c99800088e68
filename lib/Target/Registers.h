// Where a tile's registers are, and the fields in them. UnitRegisters.h has
// those of the trace units.

#ifndef TILEPROOF_TARGET_REGISTERS_H
#define TILEPROOF_TARGET_REGISTERS_H

#include "Target/TargetModel.h"

namespace tileproof {

enum class Register : uint8_t {
  BufferDescriptor,
  ChannelControl,
  ChannelQueue,
  ChannelStatus,
  WriteCount,
  PadValue,
  FifoCounter,
  LockValue,
  /// The address says what is asked of which lock.
  LockRequest,
  LockState,
  LockOverflow,
  LockUnderflow,
  SwitchOutput,
  SwitchInput,
  /// A word for each rule of an input.
  SwitchRules,
  /// By channel: whether a shim's DMA is joined to its switch.
  ShimMux,
  Cascade,
  CoreControl,
  CoreStatus,
  ProgramCounter,
  StackPointer,
  ReturnAddress,
  General,
  ProgramMemory,
  /// Clocks, resets, isolation, halting and the like, which can change whether
  /// anything else works.
  Disruptive,
};

enum class Field : uint8_t {
  /// Of a register that has just one.
  Value,

  // A BD.
  Valid,
  Length,
  Address,
  AddressHigh,
  Stride0,
  Stride1,
  Stride2,
  Stride3,
  Wrap0,
  Wrap1,
  Wrap2,
  PadBefore0,
  PadBefore1,
  PadBefore2,
  PadAfter0,
  PadAfter1,
  PadAfter2,
  IterationStride,
  IterationWrap,
  IterationCurrent,
  Acquires,
  AcquireLock,
  AcquireValue,
  ReleaseLock,
  ReleaseValue,
  UseNext,
  Next,
  Packets,
  PacketId,
  PacketType,
  OutOfOrderId,
  SuppressLast,
  Compression,
  // Only in the first generation's.
  Releases,
  UseAcquireValue,
  UseReleaseValue,
  DoubleBuffer,
  AddressB,
  LockB,
  Interleave,
  FifoMode,
  OffsetX,
  WrapX,
  IncrementX,
  OffsetY,
  WrapY,
  IncrementY,

  // A channel's control and queue, and a core's control.
  Enable,
  Reset,
  Pause,
  OutOfOrder,
  FinishOnLast,
  FirstDescriptor,
  Repeats,
  IssuesTct,

  // A channel's or a core's status, and a first-generation lock's.
  Phase,
  Running,
  LockStall,
  StreamStall,
  InvalidDescriptor,
  LockUnavailable,
  MemoryUnavailable,
  Overflow,
  Queued,
  Current,
  StreamInStall,
  StreamOutStall,
  CascadeInStall,
  CascadeOutStall,
  Done,
  Held,

  // A switch's ports and rules, and a cascade.
  Source,
  Arbiter,
  Selects,
  DropHeader,
  Select,
  Mask,
  FromWest,
  ToEast,
};

/// The `n`-th of the fields that follow `first`, such as `Stride0`.
constexpr Field operator+(Field first, unsigned n) {
  return static_cast<Field>(static_cast<unsigned>(first) + n);
}

/// What a ShimMux register holds to choose the DMA.
constexpr uint32_t muxToDma = 1;

struct FieldLayout {
  Field field;
  uint8_t word;
  uint8_t shift;
  uint8_t width;
  /// Where several units share a word, how far apart their fields are.
  uint8_t step = 0;
};

/// The registers of one kind, for `count` channels, locks or other units.
struct RegisterBlock {
  Register kind;
  uint32_t offset;
  uint32_t count = 1;
  /// In bytes; 0 if the units share their words.
  uint32_t stride = wordBytes;
  std::span<const FieldLayout> fields = {};
  uint32_t words = 1;
  Direction direction = Direction::S2MM;

  uint32_t offsetOf(uint32_t unit) const { return offset + unit * stride; }
  const FieldLayout *find(Field field) const;
};

/// The words of one unit. A field that the block lacks is always zero.
struct RegisterWords {
  const RegisterBlock *block;
  uint32_t unit = 0;
  std::array<uint32_t, 8> words = {};

  bool has(Field field) const { return block->find(field) != nullptr; }
  uint32_t get(Field field) const;
  int32_t getSigned(Field field) const;
  /// Keeps only the bits that fit.
  void set(Field field, uint64_t value);
};

/// One word among the registers.
struct RegisterPlace {
  const RegisterBlock *block;
  uint32_t unit;
  uint32_t word;
};

class RegisterMap {
public:
  RegisterMap(const Architecture &architecture, TileKind tile);
  RegisterMap(const TargetModel &device, Coord tile)
      : RegisterMap(*device.architecture, device.kindOf(tile)) {}

  /// Null if the tile has none.
  const RegisterBlock *find(Register kind,
                            Direction direction = Direction::S2MM) const;
  /// Nothing for data memory, and for a register that is not listed here.
  std::optional<RegisterPlace> locate(uint32_t offset) const;

private:
  std::array<std::span<const RegisterBlock>, 3> parts;
};

/// What the address of a LockRequest register asks.
struct LockRequest {
  uint32_t lock = 0;
  bool acquires = false;
  /// Negative for "at least" on locks that count, and for "any" on the others.
  int32_t value = 0;
};

LockRequest lockRequestAt(const Architecture &architecture,
                          RegisterPlace place);

/// A register's address in the whole array.
struct TileAddress {
  Coord tile;
  uint32_t offset = 0;
};

/// The tile need not be on the device.
TileAddress splitAddress(const Architecture &architecture, uint64_t address);
uint64_t joinAddress(const Architecture &architecture, TileAddress address);

/// The word of a shim's BD that an address patch writes, in the whole array.
uint32_t addressWordOf(const Architecture &architecture, Coord shim,
                       uint32_t bd);

} // namespace tileproof

#endif
