#include "Host/StatusReport.h"

#include "Diagnostics/Render/TextReport.h"
#include "Host/Board.h"
#include "Support/Wording.h"
#include "tileproof/status.h"

namespace tileproof {
namespace {

class NamedPort final : public StatusPort {
public:
  NamedPort(llvm::raw_ostream &out, Array &array, TimingModel &timingModel)
      : out(out), array(array), design(array.fabric.configuration),
        chip(array.fabric.device), clock(timingModel) {}

  std::string device() const override { return std::string(chip.name); }
  bool read32(uint64_t address, uint32_t &value) override;
  void print(const std::string &text) override { out << text; }
  std::string nameOf(Part part, int column, int row,
                     uint64_t number) const override {
    return printable(nameIn({column, row}, part, number));
  }

private:
  std::string nameIn(Coord tile, Part part, uint64_t number) const;
  std::string nameOfLock(std::optional<LockId> lock) const;
  std::string nameOfAddress(Coord tile, uint64_t address) const;

  llvm::raw_ostream &out;
  Array &array;
  const Configuration &design;
  const TargetModel &chip;
  Clock clock;
};

bool NamedPort::read32(uint64_t address, uint32_t &value) {
  TileAddress place = splitAddress(*chip.architecture, address);
  std::optional<uint32_t> word = clock.read(place);
  if (!word)
    word = array.registers.read(place);
  value = word.value_or(0);
  // A core's own registers read as 0, as they do for a host program.
  return word || place.offset >= chip.limits(place.tile).memoryBytes;
}

std::string NamedPort::nameOfLock(std::optional<LockId> lock) const {
  auto found = lock ? design.locks.find(*lock) : design.locks.end();
  if (found == design.locks.end())
    return "";
  const LockInfo &info = found->second;
  if (!info.pool)
    return info.name;
  if (!chip.architecture->countingLocks && !info.symbol.empty())
    return "@" + info.symbol;
  return cat(info.countsFree ? "free" : "full", " objects of ",
             design.pools[*info.pool].fifo.name);
}

std::string NamedPort::nameOfAddress(Coord tile, uint64_t address) const {
  auto within = [](const Buffer &buffer, uint64_t offset) {
    std::string name =
        buffer.symbol.empty() ? buffer.name : "@" + buffer.symbol;
    return offset == 0 || name.empty() ? name : cat(name, " + ", offset);
  };
  if (tile.row == 0) {
    std::optional<uint32_t> argument = HostAddress::argumentOf(address);
    uint64_t offset = HostAddress::offsetOf(address);
    if (auto external = externalOf(design, {.address = address}))
      return within(design.externals[*external], offset);
    return argument ? within({cat("argument ", *argument), {}, tile}, offset)
                    : "";
  }
  uint32_t bytes = chip.limits(tile).memoryBytes;
  std::optional<Coord> owner = chip.dmaWindowOwner(tile, address / bytes);
  for (const Buffer &buffer : design.buffers)
    if (uint64_t offset = address % bytes - buffer.address;
        buffer.tile == owner && offset < buffer.bytes)
      return within(buffer, offset);
  return "";
}

std::string NamedPort::nameIn(Coord tile, Part part, uint64_t number) const {
  switch (part) {
  case Part::Lock:
    return nameOfLock(lockIdOf(chip, tile, number));
  case Part::DmaLock:
    return nameOfLock(lockOfDma(chip, tile, number));
  case Part::DmaAddress:
    return nameOfAddress(tile, number);
  default:
    return design
        .payloadOf({tile, Port::Dma,
                    part == Part::Sender ? Direction::MM2S : Direction::S2MM,
                    static_cast<uint32_t>(number)})
        .name;
  }
}

} // namespace

void printStatus(llvm::raw_ostream &out, Array &array,
                 const TimingModel &timingModel) {
  const TargetModel &device = array.fabric.device;
  std::set<Coord> tiles = tilesInUse(array.fabric.configuration);
  for (const auto &[port, channel] : array.channels())
    tiles.insert(port.tile);
  // Whoever wants the profile must find it as the run has left it.
  TimingModel later = timingModel;
  later.advanceHost(later.latest());
  NamedPort port(out, array, later);
  for (auto [column, row] : tiles) {
    switch (device.kindOf({column, row})) {
    case TileKind::Core:
      printTileStatus(port, column, row);
      printDmaStatus(port, column, row);
      break;
    case TileKind::Memory:
      printMemTileDmaStatus(port, column, row);
      break;
    case TileKind::Shim:
      printShimDmaStatus(port, column, row);
      break;
    case TileKind::BareShim:
      continue;
    }
    out << '\n';
  }
  out.flush();
}

} // namespace tileproof
