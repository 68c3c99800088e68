// Lays buffers out in their tiles. Like mlir-aie, it first tries to spread them
// over the banks, largest first, and otherwise packs them behind the stack.

#include "Elaborate/Steps.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace tileproof {
namespace {

/// How many of an overfull tile's users a finding shows.
constexpr size_t usersShown = 4;

class TileLayout {
public:
  TileLayout(Elaboration &work, Coord tile, std::vector<uint32_t> members)
      : work(work), all(work.configuration.buffers), tile(tile),
        limits(work.device.limits(tile)), members(std::move(members)) {}

  void assign();

  uint64_t stackBytes = 0;
  Position stackAt;
  bool spreads = true;

private:
  bool checkPins();
  bool spread();
  bool pack(bool aligning);
  void reportOverfull();
  uint64_t align(uint64_t address, uint32_t buffer) const {
    return llvm::alignTo(address, work.pins[buffer].aligned ? limits.alignment
                                                            : wordBytes);
  }
  uint64_t bankBytes() const { return limits.memoryBytes / limits.banks; }

  Elaboration &work;
  std::vector<Buffer> &all;
  Coord tile;
  const TileLimits &limits;
  std::vector<uint32_t> members;
  /// By address, and largest first.
  std::vector<uint32_t> pinned;
  std::vector<uint32_t> free;
};

bool TileLayout::checkPins() {
  bool sound = true;
  auto refuse = [&](const Buffer &buffer, const std::string &why) -> Finding & {
    sound = false;
    return work.error(Rule::BufferMisplaced, buffer.at, cat(buffer.name, why));
  };
  const Buffer *last = nullptr;
  for (uint32_t index : pinned) {
    Buffer &buffer = all[index];
    const Pin &pin = work.pins[index];
    buffer.address = *pin.address;
    uint64_t end = buffer.address + buffer.bytes;
    std::string range = cat(" takes bytes ", buffer.address, " to ", end - 1);
    if (end > limits.memoryBytes)
      refuse(buffer, cat(range, ", but ", work.describe(tile), " has only ",
                         limits.memoryBytes));
    else if (pin.bank && *pin.bank != buffer.address / bankBytes())
      refuse(buffer,
             cat(" asks for bank ", *pin.bank, ", but address ", buffer.address,
                 " is in bank ", buffer.address / bankBytes()));
    else if (last && buffer.address < last->address + last->bytes)
      refuse(buffer, cat(range, " and so overlaps ", last->name))
          .note(last->at, cat(last->name, " takes bytes ", last->address,
                              " to ", last->address + last->bytes - 1));
    else if (buffer.address < stackBytes)
      refuse(buffer, cat(range, " and so overlaps the core's stack"))
          .note(stackAt, cat("the stack takes bytes 0 to ", stackBytes - 1));
    if (!last || end > last->address + last->bytes)
      last = &buffer;
  }
  for (uint32_t index : free)
    if (work.pins[index].bank.value_or(0) >= limits.banks)
      refuse(all[index],
             cat(" asks for bank ", *work.pins[index].bank, ", but ",
                 work.describe(tile), " has ", limits.banks));
  return sound;
}

bool TileLayout::spread() {
  std::vector<uint64_t> next(limits.banks);
  auto occupy = [&](uint64_t start, uint64_t end) {
    for (uint64_t bank = start / bankBytes();
         bank < limits.banks && bank * bankBytes() < end; ++bank)
      next[bank] = std::max(next[bank], end);
  };
  for (uint32_t bank = 0; bank < limits.banks; ++bank)
    next[bank] = bank * bankBytes();
  occupy(0, stackBytes);
  for (uint32_t index : pinned)
    occupy(all[index].address, all[index].address + all[index].bytes);

  auto tryBank = [&](uint32_t index, uint32_t bank) {
    uint64_t start = align(next[bank], index);
    if (start + all[index].bytes > (bank + 1) * bankBytes())
      return false;
    all[index].address = start;
    next[bank] = start + all[index].bytes;
    return true;
  };
  for (uint32_t index : members)
    if (const Pin &pin = work.pins[index];
        pin.bank && !pin.address && !tryBank(index, *pin.bank))
      return false;
  uint32_t bank = 0;
  for (uint32_t index : free) {
    bool placed = work.pins[index].bank.has_value();
    for (uint32_t tries = 0; !placed && tries < limits.banks; ++tries) {
      placed = tryBank(index, bank);
      bank = (bank + 1) % limits.banks;
    }
    if (!placed)
      return false;
  }
  return true;
}

bool TileLayout::pack(bool aligning) {
  uint64_t address = stackBytes;
  auto obstacle = pinned.begin();
  for (uint32_t index : free) {
    auto start = [&] { return aligning ? align(address, index) : address; };
    for (; obstacle != pinned.end() &&
           start() + all[index].bytes > all[*obstacle].address;
         ++obstacle)
      address = all[*obstacle].address + all[*obstacle].bytes;
    if (start() + all[index].bytes > limits.memoryBytes)
      return false;
    all[index].address = start();
    address = start() + all[index].bytes;
  }
  return address <= limits.memoryBytes;
}

void TileLayout::reportOverfull() {
  struct User {
    uint64_t bytes = 0;
    uint32_t count = 0;
    std::string name;
    Position at;
  };
  std::map<Position, User> byOp;
  uint64_t total = stackBytes;
  for (uint32_t index : members) {
    User &user = byOp[all[index].at];
    user = {llvm::SaturatingAdd(user.bytes, all[index].bytes), user.count + 1,
            all[index].name, all[index].at};
    total = llvm::SaturatingAdd(total, all[index].bytes);
  }
  std::vector<User> users;
  for (auto &[at, user] : byOp)
    users.push_back(user);
  if (stackBytes > 0)
    users.push_back({stackBytes, 1, "the stack", stackAt});
  llvm::sort(users, [](const User &a, const User &b) {
    return std::pair(b.bytes, a.at) < std::pair(a.bytes, b.at);
  });

  auto declared = llvm::find_if(work.design.device.getOps<aie::TileOp>(),
                                [&](auto op) { return op.getCoord() == tile; });
  bool hasOp = declared != work.design.device.getOps<aie::TileOp>().end();
  Finding &finding = work.error(
      Rule::TileOverfull, hasOp ? positionOf(*declared) : users.front().at,
      total > limits.memoryBytes
          ? cat(work.describe(tile), " needs ", total,
                " bytes of memory, but has ", limits.memoryBytes)
          : cat("the buffers of ", work.describe(tile),
                " do not fit between those with fixed addresses"));
  for (const User &user : ArrayRef(users).take_front(usersShown))
    finding.note(
        user.at,
        cat(user.name, " takes ", user.bytes, " bytes",
            user.count > 1 ? cat(", as ", user.count, " objects") : ""));
}

void TileLayout::assign() {
  if (limits.memoryBytes == 0) {
    for (uint32_t index : members)
      work.error(
          Rule::TileOverfull, all[index].at,
          cat(work.describe(tile), " has no memory for ", all[index].name));
    return;
  }
  for (uint32_t index : members)
    (work.pins[index].address ? pinned : free).push_back(index);
  llvm::sort(pinned, [&](uint32_t a, uint32_t b) {
    return std::pair(*work.pins[a].address, a) <
           std::pair(*work.pins[b].address, b);
  });
  llvm::sort(free, [&](uint32_t a, uint32_t b) {
    return std::pair(all[b].bytes, a) < std::pair(all[a].bytes, b);
  });
  // Older compilers do not align, so alignment alone overfills no tile.
  if (checkPins() && !(spreads && stackBytes <= bankBytes() && spread()) &&
      !pack(true) && !pack(false))
    reportOverfull();
}

} // namespace

void assignAddresses(Elaboration &work) {
  std::map<Coord, std::vector<uint32_t>> members;
  for (auto [index, buffer] : llvm::enumerate(work.configuration.buffers))
    members[buffer.tile].push_back(index);
  std::map<Coord, aie::CoreOp> cores;
  for (auto core : work.design.device.getOps<aie::CoreOp>()) {
    cores[work.tileOf(core.getTile())] = core;
    members[work.tileOf(core.getTile())];
  }
  std::set<Coord> packed;
  for (auto [value, tile] : work.tiles)
    if (auto scheme = value.getDefiningOp()->getAttrOfType<StringAttr>(
            "allocation_scheme");
        scheme && scheme.getValue() == "basic-sequential")
      packed.insert(tile);

  for (auto &[tile, buffers] : members) {
    TileLayout layout(work, tile, std::move(buffers));
    if (auto core = cores.find(tile); core != cores.end()) {
      layout.stackBytes =
          core->second.getStackSize().value_or(defaultStackBytes);
      layout.stackAt = positionOf(core->second);
    }
    layout.spreads = !packed.contains(tile);
    layout.assign();
  }
}

} // namespace tileproof
