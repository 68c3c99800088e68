// Names each slot's event, and what that event watches.

#include "Trace/RegisterSetup.h"

#include "Support/Wording.h"
#include "Target/SwitchPorts.h"

namespace tileproof::trace {
namespace {

class UnitReader {
public:
  UnitReader(const TargetModel &device, const Registers &registers, UnitId id,
             ChannelNamer nameChannel)
      : device(device), registers(registers), id(id), nameChannel(nameChannel) {
  }

  std::optional<UnitSetup> read() const {
    std::optional<uint32_t> start = get(UnitField::StartEvent);
    if (!start && !get(UnitField::SlotEvent))
      return std::nullopt;
    UnitSetup setup = {id, get(UnitField::PacketId)};
    // The type in the packets is whatever the design wrote.
    std::optional<uint32_t> type = get(UnitField::PacketType);
    if (type && *type <= static_cast<uint32_t>(UnitKind::MemTile))
      setup.id.kind = static_cast<UnitKind>(*type);
    setup.resetsTimer = start && start == get(UnitField::TimerResetEvent);
    for (unsigned slot = 0; slot < slotCount; ++slot) {
      // Event 0 never happens.
      if (get(UnitField::SlotEvent, slot).value_or(0) == 0)
        continue;
      std::string event = eventIn(UnitField::SlotEvent, slot);
      setup.slots[slot] = {event, subjectOf(event)};
    }
    return setup;
  }

private:
  std::optional<uint32_t> get(UnitField kind, unsigned index = 0) const {
    std::optional<FieldPlace> field =
        findField(*device.architecture, id.kind, kind, index);
    return field ? registers.get(id.tile, *field) : std::nullopt;
  }

  std::string eventIn(UnitField kind, unsigned index) const {
    uint32_t number = get(kind, index).value_or(0);
    std::span<const std::string> names =
        eventNames(*device.architecture, id.kind);
    return number < names.size() && !names[number].empty()
               ? names[number]
               : cat("reserved event ", number);
  }

  std::string subjectOf(llvm::StringRef event) const {
    unsigned last = event.back() - '0';
    if (event.starts_with("PORT_"))
      return describePort(last);
    if (event.starts_with("COMBO_EVENT_"))
      return describeCombo(last);
    if (event.starts_with("EDGE_DETECTION_EVENT_"))
      return describeEdge(last);
    if (event.consume_front("DMA_S2MM_"))
      return describeDmaEvent(Direction::S2MM, event);
    if (event.consume_front("DMA_MM2S_"))
      return describeDmaEvent(Direction::MM2S, event);
    return "";
  }

  std::string describeChannel(Direction direction, uint32_t channel) const {
    std::string name = nameChannel(id.tile, direction, channel);
    return cat(nameOf(direction), " ", channel, name.empty() ? "" : ", ", name);
  }

  /// `rest` starts with the channel, or with a mem tile's choice of one.
  std::string describeDmaEvent(Direction direction,
                               llvm::StringRef rest) const {
    bool selected = rest.consume_front("SEL");
    unsigned number = 0;
    if (rest.consumeInteger(10, number))
      return "";
    if (!selected)
      return nameChannel(id.tile, direction, number);
    unsigned index = (direction == Direction::MM2S ? 2 : 0) + number;
    return describeChannel(direction,
                           get(UnitField::SelectedChannel, index).value_or(0));
  }

  std::string describePort(unsigned number) const {
    std::optional<uint32_t> index = get(UnitField::PortIndex, number);
    if (!index)
      return "no port chosen";
    TileKind tile = device.kindOf(id.tile);
    bool master = get(UnitField::PortIsMaster, number) == 1;
    std::optional<SwitchPort> port =
        portAt(*device.architecture, tile, *index, master);
    if (!port)
      return "no such port";
    if (std::optional<uint32_t> channel = dmaChannelAt(tile, *port))
      return describeChannel(master ? Direction::S2MM : Direction::MM2S,
                             *channel);
    return cat(master ? "to " : "from ", nameOf(port->bundle), " ",
               port->channel);
  }

  std::string describeCombo(unsigned number) const {
    constexpr std::array<std::string_view, 4> operators = {" and ", " and not ",
                                                           " or ", " or not "};
    std::optional<uint32_t> logic = get(UnitField::ComboLogic, number);
    if (!logic)
      return "";
    if (number == 2)
      return cat("(", describeCombo(0), ")", operators[*logic], "(",
                 describeCombo(1), ")");
    return cat(eventIn(UnitField::ComboInput, 2 * number), operators[*logic],
               eventIn(UnitField::ComboInput, 2 * number + 1));
  }

  std::string describeEdge(unsigned number) const {
    bool rising = get(UnitField::EdgeRising, number) == 1;
    bool falling = get(UnitField::EdgeFalling, number) == 1;
    if (!rising && !falling)
      return "";
    return cat(eventIn(UnitField::EdgeEvent, number), rising ? " rises" : "",
               rising && falling ? " or" : "", falling ? " falls" : "");
  }

  const TargetModel &device;
  const Registers &registers;
  UnitId id;
  ChannelNamer nameChannel;
};

} // namespace

Setup setupFromRegisters(const TargetModel &device, const Registers &registers,
                         ChannelNamer nameChannel) {
  Setup setup;
  for (uint32_t index = 0; index < device.tileCount(); ++index) {
    Coord tile = device.tileAt(index);
    for (UnitKind kind : unitsOf(device.kindOf(tile)))
      if (std::optional<UnitSetup> unit =
              UnitReader(device, registers, {tile, kind}, nameChannel).read())
        setup.push_back(std::move(*unit));
  }
  return setup;
}

} // namespace tileproof::trace
