// The table of the trace registers' fields.

#include "Trace/Registers.h"

#include "Support/Wording.h"
#include "Target/UnitRegisters.h"

#include "llvm/Support/Format.h"

namespace tileproof::trace {
namespace {

/// An address for each kind of unit; 0 where it has no such register.
using Addresses = UnitOffsets;

constexpr Addresses counters(uint32_t offset) {
  return {0x31500 + offset, 0x11000 + offset, 0x31000 + offset,
          0x91000 + offset};
}
/// How much lower a first-generation core has them.
constexpr uint32_t aie1CounterShift = 0x500;

/// The width of an event's number depends on the unit.
constexpr uint32_t eventWidth = 0;

struct FieldRow {
  FieldKind kind;
  /// A '#' is the register's number, or the field's index.
  llvm::StringLiteral registerName;
  llvm::StringLiteral name;
  Addresses addresses;
  uint32_t shift;
  uint32_t width;
  /// Fields of one kind are `step` bits apart, and go on in the next register.
  uint32_t count = 1;
  uint32_t step = 0;
};

constexpr Addresses control0 = inEachUnit(0x40D0);
constexpr Addresses control1 = inEachUnit(0x40D4);
constexpr Addresses edgeControl = inEachUnit(0x4408);
/// A core tile's two units share its switch.
constexpr Addresses portSelection = {0x3FF00, 0x3FF00, 0x3FF00, 0xB0F00};

constexpr auto fieldRows = std::to_array<FieldRow>({
    {FieldKind::Mode, "Trace_Control0", "Mode", {control0[0]}, 0, 2},
    {FieldKind::StartEvent, "Trace_Control0", "Trace_Start_Event", control0, 16,
     eventWidth},
    {FieldKind::StopEvent, "Trace_Control0", "Trace_Stop_Event", control0, 24,
     eventWidth},
    {FieldKind::PacketId, "Trace_Control1", "ID", control1, 0, 5},
    {FieldKind::PacketType, "Trace_Control1", "Packet_Type", control1, 12, 3},
    {FieldKind::SlotEvent, "Trace_Event#", "Trace_Event#", inEachUnit(0x40E0),
     0, eventWidth, slotCount, 8},
    {FieldKind::ComboInput, "Combo_event_inputs", "event#", inEachUnit(0x4400),
     0, eventWidth, 4, 8},
    {FieldKind::ComboLogic, "Combo_event_control", "combo#", inEachUnit(0x4404),
     0, 2, 3, 8},
    {FieldKind::EdgeEvent, "Edge_Detection_event_control",
     "Edge_Detection_Event_#", edgeControl, 0, eventWidth, 2, 16},
    {FieldKind::EdgeRising, "Edge_Detection_event_control",
     "Edge_Detection_#_Trigger_Rising", edgeControl, 9, 1, 2, 16},
    {FieldKind::EdgeFalling, "Edge_Detection_event_control",
     "Edge_Detection_#_Trigger_Falling", edgeControl, 10, 1, 2, 16},
    {FieldKind::PortIndex, "Stream_Switch_Event_Port_Selection_#", "Port_#_ID",
     portSelection, 0, 5, slotCount, 8},
    {FieldKind::PortIsMaster, "Stream_Switch_Event_Port_Selection_#",
     "Port_#_Master_Slave", portSelection, 5, 1, slotCount, 8},
    {FieldKind::TimerResetEvent, "Timer_Control", "Reset_Event",
     inEachUnit(0x4000), 8, eventWidth},
    {FieldKind::BroadcastEvent, "Event_Broadcast#", "Event", inEachUnit(0x4010),
     0, eventWidth, 16, 32},
    {FieldKind::GeneratedEvent, "Event_Generate", "Event", inEachUnit(0x4008),
     0, eventWidth},
    {FieldKind::SelectedChannel,
     "DMA_Event_Channel_Selection",
     "",
     {0, 0, 0, 0xA06A0},
     0,
     3,
     4,
     8},
    {FieldKind::CounterStart, "Performance_Control#", "Cnt#_Start_Event",
     counters(0), 0, eventWidth, 4, 16},
    {FieldKind::CounterStop, "Performance_Control#", "Cnt#_Stop_Event",
     counters(0), 8, eventWidth, 4, 16},
    {FieldKind::CounterReset, "Performance_Control2", "Cnt#_Reset_Event",
     counters(8), 0, eventWidth, 4, 8},
    {FieldKind::CounterValue, "Performance_Counter#", "Counter#_Value",
     counters(0x20), 0, 32, 4, 32},
    {FieldKind::CounterThreshold, "Performance_Counter#_Event_Value",
     "Counter_Event_Value", counters(0x80), 0, 32, 4, 32},
    {FieldKind::Timer, "Timer_Low", "TimerLow", timerLow, 0, 32, 2, 32},
    {FieldKind::Status, "Trace_Status", "State", traceStatus, 8, 2},
});

uint32_t widthOf(const FieldRow &row, const Architecture &architecture,
                 UnitKind unit) {
  if (&architecture == &aie1) {
    if (row.kind == FieldKind::Mode)
      return 3;
    if (unit == UnitKind::Shim && row.addresses == control0)
      return 8;
  }
  if (row.width != eventWidth)
    return row.width;
  return unit == UnitKind::MemTile ? 8 : 7;
}

bool spells(llvm::StringRef text, llvm::StringRef pattern,
            const std::string &number) {
  auto [before, after] = pattern.split('#');
  return text.equals_insensitive(
      pattern.contains('#') ? cat(before, number, after) : pattern.str());
}

} // namespace

std::optional<Field> findField(const Architecture &architecture, UnitKind unit,
                               FieldKind kind, unsigned index) {
  const FieldRow &row = *std::ranges::find(fieldRows, kind, &FieldRow::kind);
  uint32_t address = row.addresses[static_cast<size_t>(unit)];
  if (kind >= FieldKind::CounterStart && kind <= FieldKind::CounterThreshold) {
    // These units have only two.
    if (index >= 2 && (unit == UnitKind::Mem || unit == UnitKind::Shim))
      return std::nullopt;
    if (&architecture == &aie1 && unit == UnitKind::Core)
      address -= aie1CounterShift;
  }
  if (address == 0 || index >= row.count ||
      (&architecture == &aie1 && row.addresses == edgeControl))
    return std::nullopt;
  uint32_t bit = row.shift + index * row.step;
  return Field{address + bit / 32 * wordBytes, bit % 32,
               widthOf(row, architecture, unit)};
}

std::optional<Field> findField(const Architecture &architecture, UnitKind unit,
                               llvm::StringRef name, llvm::StringRef field) {
  for (const FieldRow &row : fieldRows) {
    for (unsigned index = 0; index < row.count; ++index) {
      std::optional<Field> found =
          findField(architecture, unit, row.kind, index);
      if (!found || !spells(name, row.registerName, cat(index * row.step / 32)))
        continue;
      if (field.empty())
        return Field{found->address};
      bool lettered = row.kind == FieldKind::ComboInput;
      if (spells(field, row.name,
                 lettered ? std::string(1, "ABCD"[index]) : cat(index)))
        return found;
    }
  }
  return std::nullopt;
}

std::span<const UnitKind> unitsOf(TileKind tile) {
  static constexpr std::array units = {UnitKind::Core, UnitKind::Mem,
                                       UnitKind::Shim, UnitKind::MemTile};
  if (tile == TileKind::Core)
    return std::span(units).first(2);
  return std::span(units).subspan(tile == TileKind::Memory ? 3 : 2, 1);
}

void Registers::write(Coord tile, uint32_t address, uint32_t value,
                      uint32_t mask) {
  Contents &contents = all[{tile, address}];
  contents.value = (contents.value & ~mask) | (value & mask);
  contents.mask |= mask;
}

void Registers::overwrite(const Registers &other) {
  for (const auto &[where, contents] : other.all)
    all[where] = contents;
}

std::optional<uint32_t> Registers::get(Coord tile, Field field) const {
  auto found = all.find({tile, field.address});
  if (found == all.end())
    return std::nullopt;
  return (found->second.value & field.mask()) >> field.shift;
}

std::vector<RegisterWrite> Registers::writes() const {
  std::vector<RegisterWrite> list;
  list.reserve(all.size());
  for (const auto &[where, contents] : all)
    list.push_back({where.first, where.second, contents.value});
  return list;
}

void Registers::printCsv(llvm::raw_ostream &out) const {
  out << "col,row,address,value,mask\n";
  for (const auto &[where, contents] : all)
    out << where.first.column << ',' << where.first.row << ','
        << llvm::format_hex(where.second, 0) << ','
        << llvm::format_hex(contents.value, 10) << ','
        << llvm::format_hex(contents.mask, 10) << '\n';
}

} // namespace tileproof::trace
