// The offsets and bit ranges are those of AMD's aie-rt driver.

#include "Target/Registers.h"

namespace tileproof {
namespace {

using enum Field;
using R = Register;
constexpr Direction out = Direction::MM2S;

template <size_t N>
constexpr auto fields(const FieldLayout (&all)[N]) { // NOLINT(*-c-arrays)
  return std::to_array(all);
}
template <size_t N>
constexpr auto blocks(const RegisterBlock (&all)[N]) { // NOLINT(*-c-arrays)
  return std::to_array(all);
}

// clang-format off

// A field is {name, word, lowest bit, width, bits to the next unit's}.

constexpr auto wholeWord = fields({{Value, 0, 0, 32}});
constexpr auto bitPerUnit = fields({{Value, 0, 0, 1, 1}});
constexpr auto lockValue = fields({{Value, 0, 0, 6}});
constexpr auto lockState = fields({{Held, 0, 0, 1, 2}, {Value, 0, 1, 1, 2}});
constexpr auto fifoCounter = fields({{Value, 0, 0, 12, 16}});
constexpr auto muxToSwitch = fields({{Value, 0, 10, 2, 4}});
constexpr auto muxFromSwitch = fields({{Value, 0, 4, 2, 2}});
constexpr auto cascade = fields({{FromWest, 0, 0, 1}, {ToEast, 0, 1, 1}});
constexpr auto coreControl = fields({{Enable, 0, 0, 1}, {Reset, 0, 1, 1}});
// The stalls have a bit for each window or port, in their order.
constexpr auto coreStatus = fields({
    {Enable, 0, 0, 1}, {Reset, 0, 1, 1}, {LockStall, 0, 6, 4},
    {StreamInStall, 0, 10, 2}, {StreamOutStall, 0, 12, 2},
    {CascadeInStall, 0, 14, 1}, {CascadeOutStall, 0, 15, 1}, {Done, 0, 20, 1}});

constexpr auto switchOutput = fields({
    {Source, 0, 0, 5}, {Arbiter, 0, 0, 3}, {Selects, 0, 3, 4},
    {DropHeader, 0, 7, 1}, {Packets, 0, 30, 1}, {Enable, 0, 31, 1}});
constexpr auto switchInput = fields({{Packets, 0, 30, 1}, {Enable, 0, 31, 1}});
constexpr auto switchRule = fields({
    {Arbiter, 0, 0, 3}, {Select, 0, 4, 2}, {Enable, 0, 8, 1}, {Mask, 0, 16, 5},
    {PacketId, 0, 24, 5}});

constexpr auto aie1CoreDescriptor = fields({
    {Address, 0, 0, 13}, {UseAcquireValue, 0, 16, 1}, {AcquireValue, 0, 17, 1},
    {Acquires, 0, 18, 1}, {UseReleaseValue, 0, 19, 1}, {ReleaseValue, 0, 20, 1},
    {Releases, 0, 21, 1}, {AcquireLock, 0, 22, 4}, {ReleaseLock, 0, 22, 4},
    {AddressB, 1, 0, 13}, {LockB, 1, 22, 4},
    {OffsetX, 2, 0, 13}, {WrapX, 2, 16, 8}, {IncrementX, 2, 24, 8},
    {OffsetY, 3, 0, 13}, {WrapY, 3, 16, 8}, {IncrementY, 3, 24, 8},
    {PacketId, 4, 0, 5}, {PacketType, 4, 12, 3},
    {Length, 6, 0, 13}, {Next, 6, 13, 4}, {UseNext, 6, 17, 1},
    {Interleave, 6, 26, 1}, {Packets, 6, 27, 1}, {FifoMode, 6, 28, 2},
    {DoubleBuffer, 6, 30, 1}, {Valid, 6, 31, 1}});
constexpr auto aie1ShimDescriptor = fields({
    {Address, 0, 2, 30}, {Length, 1, 0, 32},
    {Valid, 2, 0, 1}, {UseAcquireValue, 2, 1, 1}, {AcquireValue, 2, 2, 1},
    {Acquires, 2, 3, 1}, {UseReleaseValue, 2, 4, 1}, {ReleaseValue, 2, 5, 1},
    {Releases, 2, 6, 1}, {AcquireLock, 2, 7, 4}, {ReleaseLock, 2, 7, 4},
    {Next, 2, 11, 4}, {UseNext, 2, 15, 1}, {AddressHigh, 2, 16, 16},
    {PacketId, 4, 0, 5}, {PacketType, 4, 12, 3}, {Packets, 4, 31, 1}});
constexpr auto aie1CoreChannel = fields({{Enable, 0, 0, 1}, {Reset, 0, 1, 1}});
constexpr auto aie1ShimChannel = fields({{Enable, 0, 0, 1}, {Pause, 0, 1, 2}});
constexpr auto aie1Queue = fields({{FirstDescriptor, 0, 0, 4}});
// A status's `Value` spans its error bits.
constexpr auto aie1Status = fields({
    {Phase, 0, 0, 2, 2}, {LockStall, 0, 4, 1, 1}, {Queued, 0, 6, 3, 3},
    {Current, 0, 16, 4, 4}, {Value, 0, 24, 3, 1}, {Overflow, 0, 28, 1, 1}});

constexpr auto coreDescriptor = fields({
    {Length, 0, 0, 14}, {Address, 0, 14, 14},
    {PacketType, 1, 16, 3}, {PacketId, 1, 19, 5}, {OutOfOrderId, 1, 24, 6},
    {Packets, 1, 30, 1}, {Compression, 1, 31, 1},
    {Stride0, 2, 0, 13}, {Stride1, 2, 13, 13},
    {Stride2, 3, 0, 13}, {Wrap0, 3, 13, 8}, {Wrap1, 3, 21, 8},
    {IterationStride, 4, 0, 13}, {IterationWrap, 4, 13, 6},
    {IterationCurrent, 4, 19, 6},
    {AcquireLock, 5, 0, 4}, {AcquireValue, 5, 5, 7}, {Acquires, 5, 12, 1},
    {ReleaseLock, 5, 13, 4}, {ReleaseValue, 5, 18, 7}, {Valid, 5, 25, 1},
    {UseNext, 5, 26, 1}, {Next, 5, 27, 4}, {SuppressLast, 5, 31, 1}});
constexpr auto memoryDescriptor = fields({
    {Length, 0, 0, 17}, {OutOfOrderId, 0, 17, 6}, {PacketId, 0, 23, 5},
    {PacketType, 0, 28, 3}, {Packets, 0, 31, 1},
    {Address, 1, 0, 19}, {UseNext, 1, 19, 1}, {Next, 1, 20, 6},
    {PadBefore0, 1, 26, 6},
    {Stride0, 2, 0, 17}, {Wrap0, 2, 17, 10}, {SuppressLast, 2, 31, 1},
    {Stride1, 3, 0, 17}, {Wrap1, 3, 17, 10}, {PadBefore1, 3, 27, 5},
    {Stride2, 4, 0, 17}, {Wrap2, 4, 17, 10}, {PadBefore2, 4, 27, 4},
    {Compression, 4, 31, 1},
    {Stride3, 5, 0, 17}, {PadAfter0, 5, 17, 6}, {PadAfter1, 5, 23, 5},
    {PadAfter2, 5, 28, 4},
    {IterationStride, 6, 0, 17}, {IterationWrap, 6, 17, 6},
    {IterationCurrent, 6, 23, 6},
    {AcquireLock, 7, 0, 8}, {AcquireValue, 7, 8, 7}, {Acquires, 7, 15, 1},
    {ReleaseLock, 7, 16, 8}, {ReleaseValue, 7, 24, 7}, {Valid, 7, 31, 1}});
constexpr auto shimDescriptor = fields({
    {Length, 0, 0, 32}, {Address, 1, 2, 30},
    {AddressHigh, 2, 0, 16}, {PacketType, 2, 16, 3}, {PacketId, 2, 19, 5},
    {OutOfOrderId, 2, 24, 6}, {Packets, 2, 30, 1},
    {Stride0, 3, 0, 20}, {Wrap0, 3, 20, 10},
    {Stride1, 4, 0, 20}, {Wrap1, 4, 20, 10}, {Stride2, 5, 0, 20},
    {IterationStride, 6, 0, 20}, {IterationWrap, 6, 20, 6},
    {IterationCurrent, 6, 26, 6},
    {AcquireLock, 7, 0, 4}, {AcquireValue, 7, 5, 7}, {Acquires, 7, 12, 1},
    {ReleaseLock, 7, 13, 4}, {ReleaseValue, 7, 18, 7}, {Valid, 7, 25, 1},
    {UseNext, 7, 26, 1}, {Next, 7, 27, 4}, {SuppressLast, 7, 31, 1}});
constexpr auto tileReceiver = fields({
    {Reset, 0, 1, 1}, {OutOfOrder, 0, 3, 1}, {Compression, 0, 4, 1},
    {FinishOnLast, 0, 16, 2}});
constexpr auto tileSender = fields({{Reset, 0, 1, 1}, {Compression, 0, 4, 1}});
constexpr auto shimReceiver = fields({
    {Pause, 0, 1, 2}, {OutOfOrder, 0, 3, 1}, {FinishOnLast, 0, 16, 2}});
constexpr auto shimSender = fields({{Pause, 0, 1, 2}});
constexpr auto queue = fields({
    {FirstDescriptor, 0, 0, 4}, {Repeats, 0, 16, 8}, {IssuesTct, 0, 31, 1}});
constexpr auto memoryQueue = fields({
    {FirstDescriptor, 0, 0, 6}, {Repeats, 0, 16, 8}, {IssuesTct, 0, 31, 1}});
// Bits that only a mem tile has read as zero elsewhere. The second bit of each
// stall is for a release, and for a completion.
constexpr auto status = fields({
    {Phase, 0, 0, 2}, {LockStall, 0, 2, 2}, {StreamStall, 0, 4, 2},
    {Value, 0, 8, 10}, {LockUnavailable, 0, 8, 1}, {MemoryUnavailable, 0, 9, 1},
    {InvalidDescriptor, 0, 11, 1}, {Overflow, 0, 18, 1}, {Running, 0, 19, 1},
    {Queued, 0, 20, 3}, {Current, 0, 24, 6}});

// A block is {kind, offset, units, bytes to the next, fields, words, direction}.

constexpr auto anyCore = blocks({
    {R::ProgramMemory, 0x20000, 4096},
    {R::CoreControl, 0x32000, 1, 4, coreControl},
    {R::CoreStatus, 0x32004, 1, 4, coreStatus},
    {R::Disruptive, 0x32008, 5}});

constexpr auto aie1Core = blocks({
    {R::BufferDescriptor, 0x1D000, 16, 0x20, aie1CoreDescriptor, 7},
    {R::ChannelControl, 0x1DE00, 2, 8, aie1CoreChannel},
    {R::ChannelControl, 0x1DE10, 2, 8, aie1CoreChannel, 1, out},
    {R::ChannelQueue, 0x1DE04, 2, 8, aie1Queue},
    {R::ChannelQueue, 0x1DE14, 2, 8, aie1Queue, 1, out},
    {R::ChannelStatus, 0x1DF00, 2, 0, aie1Status},
    {R::ChannelStatus, 0x1DF10, 2, 0, aie1Status, 1, out},
    {R::FifoCounter, 0x1DF20, 2, 0, fifoCounter},
    {R::LockRequest, 0x1E000, 16, 0x80, {}, 32},
    {R::LockState, 0x1EF00, 16, 0, lockState},
    {R::General, 0x30000, 16, 0x10, wholeWord},
    {R::ProgramCounter, 0x30280, 1, 4, wholeWord},
    {R::StackPointer, 0x302A0, 1, 4, wholeWord},
    {R::ReturnAddress, 0x302B0, 1, 4, wholeWord},
    {R::Disruptive, 0x36030, 2, 0x10},
    {R::SwitchOutput, 0x3F000, 25, 4, switchOutput},
    {R::SwitchInput, 0x3F100, 27, 4, switchInput},
    {R::SwitchRules, 0x3F200, 27, 0x10, switchRule, 4}});
constexpr auto aie1ShimDma = blocks({
    {R::LockRequest, 0x14000, 16, 0x80, {}, 32},
    {R::LockState, 0x14F00, 16, 0, lockState},
    {R::BufferDescriptor, 0x1D000, 16, 0x14, aie1ShimDescriptor, 5},
    {R::ChannelControl, 0x1D140, 2, 8, aie1ShimChannel},
    {R::ChannelControl, 0x1D150, 2, 8, aie1ShimChannel, 1, out},
    {R::ChannelQueue, 0x1D144, 2, 8, aie1Queue},
    {R::ChannelQueue, 0x1D154, 2, 8, aie1Queue, 1, out},
    {R::ChannelStatus, 0x1D160, 2, 0, aie1Status},
    {R::ChannelStatus, 0x1D164, 2, 0, aie1Status, 1, out}});
constexpr auto aie1Shim = blocks({
    {R::Disruptive, 0x36030, 2, 0x10},
    {R::Disruptive, 0x36048, 2},
    {R::SwitchOutput, 0x3F000, 23, 4, switchOutput},
    {R::SwitchInput, 0x3F100, 24, 4, switchInput},
    {R::SwitchRules, 0x3F200, 24, 0x10, switchRule, 4}});
constexpr auto shimMux = blocks({
    {R::ShimMux, 0x1F000, 2, 0, muxToSwitch, 1, out},
    {R::ShimMux, 0x1F004, 2, 0, muxFromSwitch}});

constexpr auto laterCore = blocks({
    {R::Disruptive, 0x16010},
    {R::BufferDescriptor, 0x1D000, 16, 0x20, coreDescriptor, 6},
    {R::ChannelControl, 0x1DE00, 2, 8, tileReceiver},
    {R::ChannelControl, 0x1DE10, 2, 8, tileSender, 1, out},
    {R::ChannelQueue, 0x1DE04, 2, 8, queue},
    {R::ChannelQueue, 0x1DE14, 2, 8, queue, 1, out},
    {R::ChannelStatus, 0x1DF00, 2, 4, status},
    {R::ChannelStatus, 0x1DF10, 2, 4, status, 1, out},
    {R::WriteCount, 0x1DF18, 2, 4, wholeWord},
    {R::LockValue, 0x1F000, 16, 0x10, lockValue},
    {R::LockOverflow, 0x1F120, 16, 0, bitPerUnit},
    {R::LockUnderflow, 0x1F128, 16, 0, bitPerUnit},
    {R::Cascade, 0x36060, 1, 4, cascade},
    {R::Disruptive, 0x36070},
    {R::SwitchOutput, 0x3F000, 23, 4, switchOutput},
    {R::SwitchInput, 0x3F100, 25, 4, switchInput},
    {R::SwitchRules, 0x3F200, 25, 0x10, switchRule, 4},
    {R::Disruptive, 0x3F800, 8},
    {R::LockRequest, 0x40000, 16, 0x400, {}, 256},
    {R::Disruptive, 0x60000, 3, 0x10}});
constexpr auto aie2Core = blocks({
    {R::General, 0x30C00, 32, 0x10, wholeWord},
    {R::ProgramCounter, 0x31100, 1, 4, wholeWord},
    {R::StackPointer, 0x31120, 1, 4, wholeWord},
    {R::ReturnAddress, 0x31130, 1, 4, wholeWord},
    {R::Disruptive, 0x36030}});
constexpr auto aie2pCore = blocks({
    {R::ProgramCounter, 0x30E00, 1, 4, wholeWord},
    {R::StackPointer, 0x30E20, 1, 4, wholeWord},
    {R::ReturnAddress, 0x30E30, 1, 4, wholeWord},
    {R::General, 0x31000, 32, 0x10, wholeWord}});

constexpr auto memTile = blocks({
    {R::Disruptive, 0x96030, 2, 0x18},
    {R::BufferDescriptor, 0xA0000, 48, 0x20, memoryDescriptor, 8},
    {R::ChannelControl, 0xA0600, 6, 8, tileReceiver},
    {R::ChannelControl, 0xA0630, 6, 8, tileSender, 1, out},
    {R::ChannelQueue, 0xA0604, 6, 8, memoryQueue},
    {R::ChannelQueue, 0xA0634, 6, 8, memoryQueue, 1, out},
    {R::ChannelStatus, 0xA0660, 6, 4, status},
    {R::ChannelStatus, 0xA0680, 6, 4, status, 1, out},
    {R::WriteCount, 0xA06B0, 6, 4, wholeWord},
    {R::SwitchOutput, 0xB0000, 17, 4, switchOutput},
    {R::SwitchInput, 0xB0100, 18, 4, switchInput},
    {R::SwitchRules, 0xB0200, 18, 0x10, switchRule, 4},
    {R::Disruptive, 0xB0800, 8},
    {R::LockValue, 0xC0000, 64, 0x10, lockValue},
    {R::LockOverflow, 0xC0420, 64, 0, bitPerUnit, 2},
    {R::LockUnderflow, 0xC0428, 64, 0, bitPerUnit, 2},
    {R::LockRequest, 0xD0000, 64, 0x400, {}, 256},
    {R::Disruptive, 0xFFF00, 3, 0x10}});
constexpr auto aie2pMemTile = blocks({
    {R::PadValue, 0xA06E0, 6, 4, wholeWord, 1, out}});

constexpr auto shimDma = blocks({
    {R::LockValue, 0x14000, 16, 0x10, lockValue},
    {R::LockOverflow, 0x14120, 16, 0, bitPerUnit},
    {R::LockUnderflow, 0x14128, 16, 0, bitPerUnit},
    {R::BufferDescriptor, 0x1D000, 16, 0x20, shimDescriptor, 8},
    {R::ChannelControl, 0x1D200, 2, 8, shimReceiver},
    {R::ChannelControl, 0x1D210, 2, 8, shimSender, 1, out},
    {R::ChannelQueue, 0x1D204, 2, 8, queue},
    {R::ChannelQueue, 0x1D214, 2, 8, queue, 1, out},
    {R::ChannelStatus, 0x1D220, 2, 4, status},
    {R::ChannelStatus, 0x1D228, 2, 4, status, 1, out},
    {R::WriteCount, 0x1D230, 2, 4, wholeWord},
    {R::LockRequest, 0x40000, 16, 0x400, {}, 256}});
constexpr auto laterShim = blocks({
    {R::Disruptive, 0x36030},
    {R::SwitchOutput, 0x3F000, 22, 4, switchOutput},
    {R::SwitchInput, 0x3F100, 23, 4, switchInput},
    {R::SwitchRules, 0x3F200, 23, 0x10, switchRule, 4},
    {R::Disruptive, 0x3F800, 8},
    {R::Disruptive, 0xFFF00, 17}});

// clang-format on

} // namespace

RegisterMap::RegisterMap(const Architecture &architecture, TileKind tile) {
  bool first = &architecture == &aie1;
  bool newest = &architecture == &aie2p;
  using Blocks = std::span<const RegisterBlock>;
  switch (tile) {
  case TileKind::Core:
    parts = {anyCore, first ? Blocks(aie1Core) : laterCore};
    if (!first)
      parts.back() = newest ? Blocks(aie2pCore) : aie2Core;
    break;
  case TileKind::Memory:
    parts = {memTile, newest ? aie2pMemTile : Blocks()};
    break;
  case TileKind::Shim:
    parts = {first ? Blocks(aie1ShimDma) : shimDma, shimMux};
    [[fallthrough]];
  case TileKind::BareShim:
    parts.back() = first ? Blocks(aie1Shim) : laterShim;
  }
}

} // namespace tileproof
