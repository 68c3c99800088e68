// The packets and frames that a trace unit emits, as tables for the decoder
// and the encoder.

#ifndef TILEPROOF_TRACE_FORMAT_H
#define TILEPROOF_TRACE_FORMAT_H

#include "Target/TargetModel.h"
#include "Target/UnitRegisters.h"

#include <array>
#include <bit>
#include <optional>

namespace tileproof::trace {

/// A header, and then the payload.
constexpr unsigned packetWords = 8;
constexpr unsigned payloadBytes = (packetWords - 1) * wordBytes;

/// Each module has one trace unit.
using UnitKind = EventModule;

constexpr std::string_view unitName(UnitKind kind) {
  constexpr std::array<std::string_view, 4> names = {"core", "mem", "shim",
                                                     "memtile"};
  return names[static_cast<unsigned>(kind)];
}

struct UnitId {
  Coord tile;
  UnitKind kind = UnitKind::Core;

  auto operator<=>(const UnitId &) const = default;
};

struct Header {
  UnitId unit;
  /// It only routes the packet.
  uint8_t packetId = 0;

  /// The test is weak: 1, 2, 4 and 7 all pass it.
  static constexpr std::optional<Header> decode(uint32_t word) {
    constexpr uint32_t alwaysZero = 0x7000cfe0;
    if ((word & alwaysZero) != 0 || std::popcount(word) % 2 == 0)
      return std::nullopt;
    Coord tile = {static_cast<int32_t>(word >> 21 & 127),
                  static_cast<int32_t>(word >> 16 & 31)};
    return Header{{tile, static_cast<UnitKind>(word >> 12 & 3)},
                  static_cast<uint8_t>(word & 31)};
  }

  constexpr uint32_t encode() const {
    uint32_t word = unit.tile.column << 21 | unit.tile.row << 16 |
                    static_cast<uint32_t>(unit.kind) << 12 | packetId;
    return std::popcount(word) % 2 == 0 ? word | 1U << 31 : word;
  }
};

/// Numbered as start frames and Trace_Control0 number them.
enum class Mode : uint8_t { EventTime, EventPc, Execution };

constexpr std::string_view nameOf(Mode mode) {
  constexpr std::array<std::string_view, 3> names = {"event-time", "event-pc",
                                                     "execution"};
  return names[static_cast<unsigned>(mode)];
}

/// The first byte of a start frame. The timer fills the next seven, except in
/// execution mode, where the frame is one word that ends in the pc.
struct StartByte {
  Mode mode = Mode::EventTime;
  /// Whether frames were lost before this one.
  bool restart = false;

  static constexpr std::optional<StartByte> decode(uint8_t byte) {
    if (uint32_t{byte} >> 3 != prefix ||
        static_cast<Mode>(byte & 3) > Mode::Execution)
      return std::nullopt;
    return StartByte{static_cast<Mode>(byte & 3), (byte & 4) != 0};
  }
  constexpr uint8_t encode() const {
    return prefix << 3 | (restart ? 4 : 0) | static_cast<unsigned>(mode);
  }

  static constexpr unsigned prefix = 0b11110;
};

constexpr unsigned timerBits = 56;
constexpr unsigned pcBits = 14;
/// The idle cycles that a sync frame stands for.
constexpr uint32_t syncCycles = 1U << 18;

enum class FrameKind : uint8_t {
  /// In event-time mode, `value` idle cycles and then one in which the slots
  /// are asserted. In event-pc mode, the slots are asserted at the pc `value`.
  Event,
  /// The last event or sync frame happens `value` more times.
  Repeat,
  Filler,
  Sync,
  Start,
  /// The trace ends after `value` idle cycles.
  Stop,
  Invalid,
};

/// From its highest bit, a frame is a prefix, the slots, zeros and a value.
struct FrameFormat {
  FrameKind kind = FrameKind::Invalid;
  uint8_t bytes = 1;
  uint8_t prefix = 0;
  uint8_t prefixBits = 0;
  /// 3 for one slot's number, 8 for a mask.
  uint8_t slotBits = 0;
  uint8_t valueBits = 0;
  /// Nothing if both event modes have the frame.
  std::optional<Mode> mode = std::nullopt;
};

/// The frames of the two event modes, the shorter first within each kind. Only
/// a start frame crosses from one word to the next.
constexpr std::array<FrameFormat, 13> frameFormats = {{
    {FrameKind::Event, 1, 0b0, 1, 3, 4, Mode::EventTime},
    {FrameKind::Event, 2, 0b100, 3, 3, 10, Mode::EventTime},
    {FrameKind::Event, 2, 0b1100, 4, 8, 4, Mode::EventTime},
    {FrameKind::Event, 3, 0b101, 3, 3, 18, Mode::EventTime},
    {FrameKind::Event, 3, 0b110100, 6, 8, 10, Mode::EventTime},
    {FrameKind::Event, 4, 0b110101, 6, 8, 18, Mode::EventTime},
    {FrameKind::Event, 4, 0b110001, 6, 8, pcBits, Mode::EventPc},
    {FrameKind::Repeat, 1, 0b1110, 4, 0, 4},
    {FrameKind::Repeat, 2, 0b110110, 6, 0, 10},
    {FrameKind::Filler, 1, 0b11111110, 8},
    {FrameKind::Sync, 1, 0b11111111, 8},
    {FrameKind::Start, 8, StartByte::prefix, 5},
    {FrameKind::Stop, 4, 0b110111, 6, 0, 26},
}};

} // namespace tileproof::trace

#endif
