#include "Target/UnitRegisters.h"

#include "Support/Wording.h"

#include <algorithm>
#include <cctype>

namespace tileproof {
namespace {

/// An address for each kind of unit; 0 where it has no such register.
using Addresses = std::array<uint32_t, 4>;

constexpr Addresses inEachUnit(uint32_t offset) {
  return {0x30000 + offset, 0x10000 + offset, 0x30000 + offset,
          0x90000 + offset};
}

constexpr Addresses counters(uint32_t offset) {
  return {0x31500 + offset, 0x11000 + offset, 0x31000 + offset,
          0x91000 + offset};
}
/// How much lower a first-generation core has them.
constexpr uint32_t aie1CounterShift = 0x500;

/// The width of an event's number depends on the unit.
constexpr uint32_t eventWidth = 0;

struct UnitRow {
  UnitField kind;
  /// A '#' is the register's number, or the field's index.
  std::string_view registerName;
  std::string_view name;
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

constexpr auto unitRows = std::to_array<UnitRow>({
    {UnitField::Mode, "Trace_Control0", "Mode", {control0[0]}, 0, 2},
    {UnitField::StartEvent, "Trace_Control0", "Trace_Start_Event", control0, 16,
     eventWidth},
    {UnitField::StopEvent, "Trace_Control0", "Trace_Stop_Event", control0, 24,
     eventWidth},
    {UnitField::PacketId, "Trace_Control1", "ID", control1, 0, 5},
    {UnitField::PacketType, "Trace_Control1", "Packet_Type", control1, 12, 3},
    {UnitField::SlotEvent, "Trace_Event#", "Trace_Event#", inEachUnit(0x40E0),
     0, eventWidth, slotCount, 8},
    {UnitField::ComboInput, "Combo_event_inputs", "event#", inEachUnit(0x4400),
     0, eventWidth, 4, 8},
    {UnitField::ComboLogic, "Combo_event_control", "combo#", inEachUnit(0x4404),
     0, 2, 3, 8},
    {UnitField::EdgeEvent, "Edge_Detection_event_control",
     "Edge_Detection_Event_#", edgeControl, 0, eventWidth, 2, 16},
    {UnitField::EdgeRising, "Edge_Detection_event_control",
     "Edge_Detection_#_Trigger_Rising", edgeControl, 9, 1, 2, 16},
    {UnitField::EdgeFalling, "Edge_Detection_event_control",
     "Edge_Detection_#_Trigger_Falling", edgeControl, 10, 1, 2, 16},
    {UnitField::PortIndex, "Stream_Switch_Event_Port_Selection_#", "Port_#_ID",
     portSelection, 0, 5, slotCount, 8},
    {UnitField::PortIsMaster, "Stream_Switch_Event_Port_Selection_#",
     "Port_#_Master_Slave", portSelection, 5, 1, slotCount, 8},
    {UnitField::TimerResetEvent, "Timer_Control", "Reset_Event",
     inEachUnit(0x4000), 8, eventWidth},
    {UnitField::BroadcastEvent, "Event_Broadcast#", "Event", inEachUnit(0x4010),
     0, eventWidth, 16, 32},
    {UnitField::GeneratedEvent, "Event_Generate", "Event", inEachUnit(0x4008),
     0, eventWidth},
    {UnitField::SelectedChannel,
     "DMA_Event_Channel_Selection",
     "",
     {0, 0, 0, 0xA06A0},
     0,
     3,
     4,
     8},
    {UnitField::CounterStart, "Performance_Control#", "Cnt#_Start_Event",
     counters(0), 0, eventWidth, 4, 16},
    {UnitField::CounterStop, "Performance_Control#", "Cnt#_Stop_Event",
     counters(0), 8, eventWidth, 4, 16},
    {UnitField::CounterReset, "Performance_Control2", "Cnt#_Reset_Event",
     counters(8), 0, eventWidth, 4, 8},
    {UnitField::CounterValue, "Performance_Counter#", "Counter#_Value",
     counters(0x20), 0, 32, 4, 32},
    {UnitField::CounterThreshold, "Performance_Counter#_Event_Value",
     "Counter_Event_Value", counters(0x80), 0, 32, 4, 32},
    {UnitField::Timer, "Timer_Low", "TimerLow", inEachUnit(0x40F8), 0, 32, 2,
     32},
    {UnitField::Status, "Trace_Status", "State", inEachUnit(0x40D8), 8, 2},
    {UnitField::EventStatus, "Event_Status#", "", inEachUnit(0x4200), 0, 32, 6,
     32},
});

uint32_t widthOf(const UnitRow &row, const Architecture &architecture,
                 EventModule unit) {
  if (&architecture == &aie1) {
    if (row.kind == UnitField::Mode)
      return 3;
    if (unit == EventModule::Shim && row.addresses == control0)
      return 8;
  }
  if (row.width != eventWidth)
    return row.width;
  return unit == EventModule::MemTile ? 8 : 7;
}

bool spells(std::string_view text, std::string_view pattern,
            const std::string &number) {
  std::string name(pattern);
  if (size_t mark = name.find('#'); mark != std::string::npos)
    name.replace(mark, 1, number);
  return std::ranges::equal(text, name, [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  });
}

} // namespace

std::optional<FieldPlace> findField(const Architecture &architecture,
                                    EventModule unit, UnitField kind,
                                    unsigned index) {
  const UnitRow &row = *std::ranges::find(unitRows, kind, &UnitRow::kind);
  uint32_t address = row.addresses[static_cast<size_t>(unit)];
  if (kind >= UnitField::CounterStart && kind <= UnitField::CounterThreshold) {
    // These units have only two.
    if (index >= 2 && (unit == EventModule::Mem || unit == EventModule::Shim))
      return std::nullopt;
    if (&architecture == &aie1 && unit == EventModule::Core)
      address -= aie1CounterShift;
  }
  // Only a mem tile has more than four words of events.
  if (kind == UnitField::EventStatus && index >= 4 &&
      unit != EventModule::MemTile)
    return std::nullopt;
  if (address == 0 || index >= row.count ||
      (&architecture == &aie1 && row.addresses == edgeControl))
    return std::nullopt;
  uint32_t bit = row.shift + index * row.step;
  return FieldPlace{address + bit / 32 * wordBytes, bit % 32,
                    widthOf(row, architecture, unit)};
}

std::optional<FieldPlace> findField(const Architecture &architecture,
                                    EventModule unit, std::string_view name,
                                    std::string_view field) {
  for (const UnitRow &row : unitRows) {
    for (unsigned index = 0; index < row.count; ++index) {
      std::optional<FieldPlace> found =
          findField(architecture, unit, row.kind, index);
      if (!found || !spells(name, row.registerName, cat(index * row.step / 32)))
        continue;
      if (field.empty())
        return FieldPlace{found->address};
      bool lettered = row.kind == UnitField::ComboInput;
      if (spells(field, row.name,
                 lettered ? std::string(1, "ABCD"[index]) : cat(index)))
        return found;
    }
  }
  return std::nullopt;
}

std::span<const EventModule> unitsOf(TileKind tile) {
  static constexpr std::array units = {EventModule::Core, EventModule::Mem,
                                       EventModule::Shim, EventModule::MemTile};
  if (tile == TileKind::Core)
    return std::span(units).first(2);
  return std::span(units).subspan(tile == TileKind::Memory ? 3 : 2, 1);
}

} // namespace tileproof
