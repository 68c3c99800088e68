// Prints a tile's DMA: its channels, and the BDs that are valid.

#include "Support/Wording.h"
#include "Target/LinearOrder.h"
#include "Target/Status/TileAccess.h"

#include <cinttypes>
#include <vector>

namespace tileproof {
namespace {

using enum Field;
using Part = TileAccess::Part;

constexpr std::array phases = {"IDLE ", "STARTING ", "RUNNING ", ""};

/// By their bit in the `Value` of a channel's status.
constexpr std::array channelErrors = {"Lock Unavailable",
                                      "Memory Unavailable",
                                      "BD Unavailable",
                                      "BD Invalid",
                                      "FoT Length Exceeded",
                                      "FoT BDs Per Task",
                                      "",
                                      "",
                                      "AXI Decode",
                                      "AXI Slave"};
/// The first generation's shims have the last two, two bits apart.
constexpr std::array aie1ChannelErrors = {"AXI Decode", "", "AXI Slave"};

/// The words of a buffer that a first-generation BD is shown with.
constexpr uint32_t sampleWords = 7;
/// The `FifoMode` that uses counter 0.
constexpr uint32_t firstFifoMode = 2;

const char *spell(Direction direction) {
  return direction == Direction::S2MM ? "s2mm" : "mm2s";
}

class DmaPrinter {
public:
  explicit DmaPrinter(TileAccess &access)
      : access(access), kind(access.device.kindOf(access.tile)) {}

  void print();

private:
  const char *label() const {
    if (kind == TileKind::Core)
      return "DMA";
    return kind == TileKind::Memory ? "MemTileDMA" : "ShimDMA";
  }
  uint32_t word(Register which, uint32_t channel, Direction direction) {
    return access.read(which, channel, direction).words[0];
  }
  void printRawWords();
  void printChannel(Direction direction, uint32_t channel);
  void printTroubles(const RegisterWords &status);
  void printDescriptor(const RegisterWords &words);
  void printTransfer(uint64_t words, uint64_t address);
  void printLockUses(const RegisterWords &words);
  void printAie1Side(const RegisterWords &words);
  void printAie1Modes(RegisterWords words);

  struct Running {
    uint32_t descriptor;
    Direction direction;
    uint32_t channel;
  };

  TileAccess &access;
  TileKind kind;
  std::vector<Running> running;
};

void DmaPrinter::printRawWords() {
  access.printLabel(label());
  access.print("%s", kind == TileKind::Shim ? "AIE1 " : "");
  for (Direction direction : {Direction::MM2S, Direction::S2MM})
    access.print("%s_status/0ctrl/1ctrl is %08X %02X %02X%s", spell(direction),
                 word(Register::ChannelStatus, 0, direction),
                 word(Register::ChannelControl, 0, direction),
                 word(Register::ChannelControl, 1, direction),
                 direction == Direction::MM2S ? ", " : "\n");
}

void DmaPrinter::printTroubles(const RegisterWords &status) {
  if (uint32_t queued = status.get(Queued))
    access.print(" Queued: %u", queued);
  if (status.get(Overflow))
    access.print(" Queue Overflow");
  using Names = std::span<const char *const>;
  uint32_t errors = status.get(Value);
  for (std::string_view name :
       access.isAie1 ? Names(aie1ChannelErrors) : Names(channelErrors)) {
    if ((errors & 1) != 0 && !name.empty())
      access.print("%s", cat(" Error: ", name).c_str());
    errors >>= 1;
  }
}

void DmaPrinter::printChannel(Direction direction, uint32_t channel) {
  RegisterWords status =
      access.read(Register::ChannelStatus, channel, direction);
  if (status.get(Phase) != 0 || status.get(Field::Running))
    running.push_back({status.get(Current), direction, channel});
  access.printLabel(label());
  access.print("AIE%d %s%u %s", access.isAie1 ? 1 : 2, spell(direction),
               channel, phases[status.get(Phase)]);
  if (access.isAie1) {
    access.print("%s", status.get(LockStall) ? "Stalled on lock" : "");
  } else {
    uint32_t stalls = status.get(LockStall) | status.get(StreamStall) << 2;
    for (const char *cause : {"Acquire", "Release", "Data", "Completion"}) {
      if (stalls & 1)
        access.print("Stalled on %s ", cause);
      stalls >>= 1;
    }
    access.print("status:%08X ctrl:%02X", status.words[0],
                 word(Register::ChannelControl, channel, direction));
  }
  printTroubles(status);
  bool receives = direction == Direction::S2MM;
  access.print(
      "%s\n",
      access.named(receives ? Part::Receiver : Part::Sender, channel).c_str());
  if (receives && !access.isAie1) {
    access.printLabel(label());
    access.print("s2mm%u write_count = %u\n", channel,
                 word(Register::WriteCount, channel, direction));
  }
}

void DmaPrinter::printTransfer(uint64_t words, uint64_t address) {
  access.print("   Transferring %" PRIu64
               " 32 bit words to/from byte address %06" PRIX64 "%s\n",
               words, address, access.named(Part::DmaAddress, address).c_str());
}

void DmaPrinter::printLockUses(const RegisterWords &words) {
  // A first-generation core tile has both on one line, with the lock's state.
  bool oneLine = access.isAie1 && kind == TileKind::Core;
  auto printUse = [&](const char *verb, Field lock, Field value, Field used) {
    access.print("   %s lock %u ", verb, words.get(lock));
    if (!access.isAie1)
      access.print("with value %d", words.getSigned(value));
    else if (words.get(used))
      access.print("with value %u%s", words.get(value), oneLine ? " " : "");
    if (!oneLine)
      access.print("%s\n",
                   access.named(Part::DmaLock, words.get(lock)).c_str());
  };
  bool releases = words.get(access.isAie1 ? Releases : ReleaseValue) != 0;
  if (words.get(Acquires))
    printUse("Acquires", AcquireLock, AcquireValue, UseAcquireValue);
  if (releases)
    printUse("Releases", ReleaseLock, ReleaseValue, UseReleaseValue);
  if (oneLine && (words.get(Acquires) || releases)) {
    uint32_t lock = words.get(AcquireLock);
    access.print("currently %s%s\n",
                 describeLock(access.read(Register::LockState, lock)).c_str(),
                 access.named(Part::DmaLock, lock).c_str());
  }
}

void DmaPrinter::printAie1Side(const RegisterWords &words) {
  uint32_t address = words.get(Address) * wordBytes;
  printTransfer(words.get(Length) + 1, address);
  access.print("   ");
  uint32_t end =
      std::min(address + sampleWords * wordBytes, access.limits.memoryBytes);
  for (; address < end; address += wordBytes)
    if (std::optional<uint32_t> sample = access.tryRead(address))
      access.print("%08X ", *sample);
    else
      access.print("???????? ");
  access.print("\n");
  printLockUses(words);
}

void DmaPrinter::printAie1Modes(RegisterWords words) {
  if (words.get(DoubleBuffer)) {
    access.print("   Double buffer, side B:\n");
    // Side B's word is laid out as side A's.
    words.words[words.block->find(Address)->word] =
        words.words[words.block->find(AddressB)->word];
    printAie1Side(words);
  }
  if (hasTwoDimensions(words))
    access.print("   2D X: offset %u, wrap %u, increment %u; "
                 "Y: offset %u, wrap %u, increment %u\n",
                 words.get(OffsetX), words.get(WrapX), words.get(IncrementX),
                 words.get(OffsetY), words.get(WrapY), words.get(IncrementY));
  if (uint32_t mode = words.get(FifoMode); mode >= firstFifoMode)
    access.print(
        "   Using FIFO Cnt%u : %08X\n", mode - firstFifoMode,
        access.read(Register::FifoCounter, mode - firstFifoMode).get(Value));
}

void DmaPrinter::printDescriptor(const RegisterWords &words) {
  access.print("BD %u valid ", words.unit);
  if (words.get(UseNext))
    access.print("(Next BD: %u)\n", words.get(Next));
  else
    access.print("(Last BD)\n");
  for (const Running &each : running)
    if (each.descriptor == words.unit)
      access.print(" * Current BD for %s channel %u\n", spell(each.direction),
                   each.channel);
  if (access.isAie1 && kind == TileKind::Core) {
    if (words.get(Packets))
      access.print("   Packet mode: %02X\n", words.get(PacketId));
    printAie1Side(words);
    return printAie1Modes(words);
  }
  if (words.get(Packets))
    access.print("   Packet ID: %02X\n   Packet Type: %X\n",
                 words.get(PacketId), words.get(PacketType));
  printTransfer(words.get(Length), uint64_t{words.get(Address)} * wordBytes |
                                       uint64_t{words.get(AddressHigh)} << 32);
  printLockUses(words);
}

void DmaPrinter::print() {
  if (access.isAie1)
    printRawWords();
  for (Direction direction : {Direction::S2MM, Direction::MM2S})
    for (uint32_t channel = 0; channel < access.limits.channels; ++channel)
      printChannel(direction, channel);
  if (kind != TileKind::Core)
    printLocks(access, label());
  for (uint32_t number = 0; number < access.limits.descriptors; ++number)
    if (RegisterWords words = access.read(Register::BufferDescriptor, number);
        words.get(Valid))
      printDescriptor(words);
}

bool printDma(StatusPort &port, Coord tile, TileKind kind) {
  return TileAccess::use(port, tile, {kind}, [](TileAccess &access) {
    DmaPrinter(access).print();
  });
}

} // namespace

bool printDmaStatus(StatusPort &port, int column, int row) {
  return printDma(port, {column, row}, TileKind::Core);
}

bool printMemTileDmaStatus(StatusPort &port, int column, int row) {
  return printDma(port, {column, row}, TileKind::Memory);
}

bool printShimDmaStatus(StatusPort &port, int column, int row) {
  return printDma(port, {column, row}, TileKind::Shim);
}

} // namespace tileproof
