// The registers of a tile's modules for events: trace units, timers and
// counters. Registers.h has the others.

#ifndef TILEPROOF_TARGET_UNITREGISTERS_H
#define TILEPROOF_TARGET_UNITREGISTERS_H

#include "Target/Events.h"

namespace tileproof {

/// The events that a trace unit watches.
constexpr unsigned slotCount = 8;

/// Where a kind has several fields, an index picks one.
enum class UnitField : uint8_t {
  Mode,
  StartEvent,
  StopEvent,
  PacketId,
  PacketType,
  /// By slot.
  SlotEvent,
  /// A and B of combo 0, then C and D of combo 1.
  ComboInput,
  ComboLogic,
  EdgeEvent,
  EdgeRising,
  EdgeFalling,
  /// By the n of the PORT_*_n events.
  PortIndex,
  PortIsMaster,
  TimerResetEvent,
  /// By line: the event that the unit puts on it.
  BroadcastEvent,
  /// Writing it raises the event.
  GeneratedEvent,
  /// Which channel of a mem tile SEL0 and SEL1 stand for: S2MM, then MM2S.
  SelectedChannel,
  /// By performance counter: the events that drive it, its count, and the count
  /// at which it raises its own event.
  CounterStart,
  CounterStop,
  CounterReset,
  CounterValue,
  CounterThreshold,
  /// The low half, then the high.
  Timer,
  Status,
  /// By word: a bit for each event.
  EventStatus,
};

struct FieldPlace {
  /// Within the tile.
  uint32_t address = 0;
  uint32_t shift = 0;
  uint32_t width = 32;

  uint32_t mask() const { return UINT32_MAX >> (32 - width) << shift; }
};

/// Nothing if the unit has no such field.
std::optional<FieldPlace> findField(const Architecture &architecture,
                                    EventModule unit, UnitField kind,
                                    unsigned index = 0);
/// By AMD's names, in any letter case. An empty `field` is the whole register.
std::optional<FieldPlace> findField(const Architecture &architecture,
                                    EventModule unit, std::string_view name,
                                    std::string_view field);

/// The units that a tile has.
std::span<const EventModule> unitsOf(TileKind tile);

/// A core's registers that raise an event at an address of its program.
struct ProgramEvents {
  static constexpr uint32_t offset = 0x32020;
  static constexpr uint32_t count = 4;
  static constexpr uint32_t addressMask = 0x3FFF;
  static constexpr uint32_t valid = 1U << 31;
};

} // namespace tileproof

#endif
