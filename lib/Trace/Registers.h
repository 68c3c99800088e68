// The registers that set a trace unit up, and the values that a design gives
// them.

#ifndef TILEPROOF_TRACE_REGISTERS_H
#define TILEPROOF_TRACE_REGISTERS_H

#include "Trace/Format.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <map>
#include <vector>

namespace tileproof::trace {

/// Where a kind has several fields, an index picks one.
enum class FieldKind : uint8_t {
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
};

struct Field {
  /// Within the tile.
  uint32_t address = 0;
  uint32_t shift = 0;
  uint32_t width = 32;

  uint32_t mask() const { return UINT32_MAX >> (32 - width) << shift; }
};

/// Nothing if the unit has no such field.
std::optional<Field> findField(const Architecture &architecture, UnitKind unit,
                               FieldKind kind, unsigned index = 0);
/// By AMD's names, in any letter case. An empty `field` is the whole register.
std::optional<Field> findField(const Architecture &architecture, UnitKind unit,
                               llvm::StringRef name, llvm::StringRef field);

/// The units that a tile has.
std::span<const UnitKind> unitsOf(TileKind tile);

struct RegisterWrite {
  Coord tile;
  /// Within the tile.
  uint32_t address = 0;
  uint32_t value = 0;

  bool operator==(const RegisterWrite &) const = default;
};

/// Registers that have been written.
class Registers {
public:
  /// Sets the bits of `mask`, and leaves the others.
  void write(Coord tile, uint32_t address, uint32_t value,
             uint32_t mask = UINT32_MAX);
  void set(Coord tile, Field field, uint32_t value) {
    write(tile, field.address, value << field.shift, field.mask());
  }
  /// Each of the other's registers replaces one of these whole.
  void overwrite(const Registers &other);

  /// Nothing if the register was never written.
  std::optional<uint32_t> get(Coord tile, Field field) const;

  /// One whole write for each register, by tile and address.
  std::vector<RegisterWrite> writes() const;

  bool empty() const { return all.empty(); }
  /// The table `col,row,address,value,mask`, where the mask is what was set.
  void printCsv(llvm::raw_ostream &out) const;

private:
  struct Contents {
    uint32_t value = 0;
    uint32_t mask = 0;
  };
  std::map<std::pair<Coord, uint32_t>, Contents> all;
};

} // namespace tileproof::trace

#endif
