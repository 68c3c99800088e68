// Lays buffers out in their tiles. Like mlir-aie, it first tries to spread them
// over the banks, largest first, and otherwise packs them behind the stack.

#include "Elaborate/Tiles/Addresses.h"

#include "Dialect/IR/LaterAttributes.h"
#include "Elaborate/Steps.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace tileproof {
namespace {

/// How many of an overfull tile's users a finding names. It sums up the rest.
constexpr size_t usersShown = 64;

/// A buffer, the stack or the static data.
struct Item {
  std::string name;
  OpId at;
  uint64_t bytes = 0;
  Pin pin;
  /// Null for a core's own memory.
  Buffer *buffer = nullptr;
  /// For an object of a fifo: which, and the tile of its pool.
  aie::FifoOp fifo = {};
  Coord home = {};
  uint64_t address = 0;

  uint64_t end() const { return llvm::SaturatingAdd(address, bytes); }
  std::string range() const {
    return cat(name, " takes bytes ", address, " to ", end() - 1);
  }
};

/// What the text says about a tile.
struct Tile {
  Operation *op = nullptr;
  StringRef scheme;
  /// In the order in which mlir-aie's allocator meets them.
  std::vector<Item> items;
};

bool isUnplaced(Value tile) { return !aie::tileInfo(tile)->coord(); }

/// Whether the mem tiles together have room for what they are to hold.
bool memTilesSuffice(const Configuration &configuration) {
  const TargetModel &device = *configuration.device;
  uint64_t bytes = 0;
  for (const Buffer &buffer : configuration.buffers)
    if (device.kindOf(buffer.tile) == TileKind::Memory)
      bytes = llvm::SaturatingAdd(bytes, buffer.bytes);
  return bytes <=
         uint64_t{device.architecture->limits(TileKind::Memory).memoryBytes} *
             device.columns * device.memoryRows;
}

/// Whether the compiler might put a fifo's objects on another tile of a kind.
bool isMovable(const Elaboration &work, aie::FifoOp fifo, Coord home) {
  TileKind kind = work.device.kindOf(home);
  if (kind == TileKind::Core)
    return work.sharing.of(fifo).answer == Sharing::Open;
  return memTilesSuffice(work.configuration) &&
         llvm::any_of(fifo->getOperands(), [&](Value end) {
           return aie::tileInfo(end)->kind == kind && isUnplaced(end);
         });
}

class TileLayout {
public:
  TileLayout(const Elaboration &work, Coord coord, Tile &tile, bool aligns)
      : work(work), coord(coord), tile(tile), limits(work.device.limits(coord)),
        aligns(aligns) {}

  /// Gives the buffers their addresses, if all have room.
  bool assign();
  /// Once that has failed: gives the items the addresses of a larger memory.
  void overflow();

  /// Why not. Empty if there may be room once some go to another tile.
  FindingList faults;

private:
  bool checkAddresses();
  bool placeInBank(Item &item);
  bool spread();
  bool pack(uint64_t room);
  void reportOverfull();
  Finding &refuse(const Item &item, const std::string &why) {
    return faults.add(Rule::BufferMisplaced, item.at, why);
  }
  uint64_t align(uint64_t address, const Item &item) const {
    return llvm::alignTo(address, item.pin.aligned && aligns ? limits.alignment
                                                             : wordBytes);
  }
  uint64_t bankBytes() const { return limits.memoryBytes / limits.banks; }
  bool usesBanks() const { return tile.scheme != "basic-sequential"; }

  const Elaboration &work;
  Coord coord;
  Tile &tile;
  const TileLimits &limits;
  bool aligns;
  /// By address, and largest first.
  std::multimap<uint64_t, Item *> pinned;
  std::vector<Item *> free;
};

bool TileLayout::checkAddresses() {
  bool sound = true;
  const Item *last = nullptr;
  for (const Item *item : llvm::make_second_range(pinned)) {
    std::optional<uint32_t> bank = item->pin.bank;
    if (item->end() > limits.memoryBytes) {
      refuse(*item, cat(item->range(), ", but ", work.describe(coord),
                        " has only ", limits.memoryBytes));
    } else if (usesBanks() && bank && *bank != item->address / bankBytes()) {
      refuse(*item,
             cat(item->name, " asks for bank ", *bank, ", but address ",
                 item->address, " is in bank ", item->address / bankBytes()));
    } else if (last && item->bytes > 0 && item->address < last->end()) {
      refuse(*item, cat(item->range(), " and so overlaps ", last->name))
          .note(last->at, last->range());
    } else {
      last = item->bytes > 0 ? item : last;
      continue;
    }
    sound = false;
  }
  return sound;
}

/// It goes behind what the bank holds, or else in the first gap.
bool TileLayout::placeInBank(Item &item) {
  uint32_t bank = *item.pin.bank;
  if (bank >= limits.banks) {
    refuse(item, cat(item.name, " asks for bank ", static_cast<int32_t>(bank),
                     ", but ", work.describe(coord), " has banks 0 to ",
                     limits.banks - 1));
    return false;
  }
  uint64_t bankEnd = (bank + 1) * bankBytes();
  std::optional<uint64_t> gap;
  std::vector<const Item *> others;
  item.address = bank * bankBytes();
  for (const Item *other : llvm::make_second_range(pinned)) {
    if (other->address >= bankEnd || other->end() <= item.address)
      continue;
    if (!gap && item.end() <= other->address)
      gap = item.address;
    item.address = align(other->end(), item);
    others.push_back(other);
  }
  if (item.end() > bankEnd && !gap) {
    Finding &finding = refuse(item, cat(item.name, " needs ", item.bytes,
                                        " bytes of bank ", bank,
                                        others.empty() ? ", which has only "
                                                       : ", and they are not "
                                                         "free among its ",
                                        bankBytes()));
    for (const Item *other : ArrayRef(others).take_front(usersShown))
      finding.note(other->at, other->range());
    return false;
  }
  if (item.end() > bankEnd)
    item.address = *gap;
  pinned.emplace(item.address, &item);
  return true;
}

bool TileLayout::spread() {
  std::vector<uint64_t> next(limits.banks);
  for (uint32_t bank = 0; bank < limits.banks; ++bank)
    next[bank] = bank * bankBytes();
  auto occupy = [&](const Item &item, uint64_t bank) {
    if (bank >= limits.banks || item.end() > (bank + 1) * bankBytes())
      return false;
    next[bank] = std::max(next[bank], item.end());
    return true;
  };
  for (auto [address, item] : pinned)
    if (!occupy(*item, address / bankBytes()))
      return false;

  uint32_t bank = 0;
  for (Item *item : free) {
    bool placed = false;
    for (uint32_t tries = 0; !placed && tries < limits.banks; ++tries) {
      item->address = align(next[bank], *item);
      placed = occupy(*item, bank);
      bank = (bank + 1) % limits.banks;
    }
    if (!placed)
      return false;
  }
  return true;
}

bool TileLayout::pack(uint64_t room) {
  uint64_t address = 0;
  auto obstacle = pinned.begin();
  for (Item *item : free) {
    for (;; ++obstacle) {
      item->address = aligns ? align(address, *item) : address;
      if (obstacle == pinned.end() || item->end() <= obstacle->first)
        break;
      address = std::max(address, obstacle->second->end());
    }
    address = item->end();
    if (address > room)
      return false;
  }
  return true;
}

void TileLayout::reportOverfull() {
  struct User {
    uint64_t bytes = 0;
    uint32_t count = 0;
  };
  std::map<std::pair<OpId, std::string>, User> byOp;
  uint64_t total = 0;
  uint64_t anywhere = 0;
  for (const Item &item : tile.items) {
    User &user = byOp[{item.at, item.name}];
    user = {llvm::SaturatingAdd(user.bytes, item.bytes), user.count + 1};
    total = llvm::SaturatingAdd(total, item.bytes);
    if (!item.fifo || item.bytes > limits.memoryBytes ||
        !isMovable(work, item.fifo, item.home))
      anywhere = llvm::SaturatingAdd(anywhere, item.bytes);
  }
  if (anywhere < total && anywhere <= limits.memoryBytes)
    return;

  std::string message =
      cat(work.describe(coord), " needs ", total, " bytes of memory");
  if (total > limits.memoryBytes)
    message += cat(", but has ", limits.memoryBytes);
  else if (tile.scheme == "bank-aware")
    message += cat(", and its 'bank-aware' scheme cannot share them out among ",
                   limits.banks, " banks of ", bankBytes());
  else if (aligns)
    message += cat(" and has ", limits.memoryBytes,
                   ", but not once each buffer starts at a multiple of ",
                   limits.alignment);
  else
    message += cat(" and has ", limits.memoryBytes,
                   ", but fixed addresses leave no gaps that are large enough");

  std::multimap<uint64_t, Note, std::greater<>> largest;
  for (const auto &[key, user] : byOp)
    largest.emplace(
        user.bytes,
        Note{key.first,
             cat(key.second, " takes ", user.bytes, " bytes",
                 user.count > 1 ? cat(", as ", user.count, " objects") : "")});
  Finding &finding =
      faults.add(Rule::TileOverfull,
                 tile.op ? idOf(tile.op) : largest.begin()->second.at, message);
  uint64_t rest = 0;
  for (const auto &[bytes, note] : largest)
    if (finding.notes.size() < usersShown)
      finding.notes.push_back(note);
    else
      rest = llvm::SaturatingAdd(rest, bytes);
  if (size_t others = largest.size() - finding.notes.size())
    finding.note(finding.at, cat("the rest, ", counted(others, "smaller one"),
                                 ", comes to ", rest, " bytes"));
}

bool TileLayout::assign() {
  std::vector<Item *> banked;
  for (Item &item : tile.items) {
    item.address = item.pin.address.value_or(0);
    if (limits.memoryBytes == 0)
      faults.add(Rule::TileOverfull, item.at,
                 cat(work.describe(coord), " has no memory for ", item.name));
    else if (item.pin.address)
      pinned.emplace(item.address, &item);
    else
      (item.pin.bank && usesBanks() ? banked : free).push_back(&item);
  }
  if (limits.memoryBytes == 0)
    return tile.items.empty();
  if (!checkAddresses() ||
      !llvm::all_of(banked, [&](Item *item) { return placeInBank(*item); }))
    return false;

  // mlir-aie's order of equal buffers is whatever this very sort leaves.
  std::sort(free.begin(), free.end(), // NOLINT(modernize-use-ranges)
            [](const Item *a, const Item *b) { return a->bytes > b->bytes; });
  if (!(usesBanks() && spread()) &&
      (tile.scheme == "bank-aware" || !pack(limits.memoryBytes))) {
    reportOverfull();
    return false;
  }
  for (const Item &item : tile.items)
    if (item.buffer)
      item.buffer->address = item.address;
  return true;
}

void TileLayout::overflow() {
  pinned.clear();
  free.clear();
  for (Item &item : tile.items)
    if (item.pin.address)
      pinned.emplace(item.address, &item);
    else
      free.push_back(&item);
  std::ranges::sort(free, std::greater(), [](const Item *item) {
    return std::pair(item->bytes, item);
  });
  pack(INT64_MAX);
}

void layOut(Elaboration &work, Coord coord, Tile &tile) {
  bool aligns = work.compilers.has(Feature::AlignedBuffers);
  TileLayout newest(work, coord, tile, aligns);
  if (newest.assign())
    return;
  // Where alignment is not the cause, this one gives the plainer reason.
  TileLayout unaligned(work, coord, tile, /*aligns=*/false);
  bool onlyAlignment = aligns && unaligned.assign();
  std::vector<Finding> faults =
      (aligns && !onlyAlignment ? unaligned : newest).faults.takeFindings();
  if (onlyAlignment && !work.compilers.isNamed()) {
    for (Finding &fault : faults)
      work.report.add(refusedBySome(
          cat("since ", firstVersionWith(Feature::AlignedBuffers)),
          std::move(fault)));
    return;
  }
  if (faults.empty())
    work.markUnsupported(tile.op ? tile.op : work.design.device,
                         "a placement that leaves memory for all the buffers");
  work.addErrors(std::move(faults));
}

Item stackOf(aie::CoreOp core) {
  Pin pin = {aie::laterNumber(core, "stack_address"),
             aie::laterNumber(core, "stack_bank")};
  if (!pin.address && !pin.bank)
    pin.address = 0;
  return {"the core's stack", idOf(core), stackBytes(core), pin};
}

/// The bytes that a core reserves for its kernels' variables and constants,
/// unless the compiler has made a buffer of them.
uint32_t staticDataBytes(aie::CoreOp core) {
  if (llvm::any_of(core.getTile().getUsers(),
                   [](Operation *user) { return user->hasAttr("core_data"); }))
    return 0;
  return aie::laterNumber(core, "data_size")
      .value_or(aie::laterNumber(core, "measured_data_size").value_or(0));
}

/// mlir-aie declares each pool straight after the last tile, and so before the
/// pools of earlier fifos and the buffers that follow that tile.
void addBuffers(Elaboration &work, std::map<Coord, Tile> &tiles) {
  Configuration &configuration = work.configuration;
  std::vector<uint32_t> declared;
  size_t beforePools = 0;
  llvm::StringMap<std::pair<size_t, aie::FifoOp>> fifos;
  work.design.device.walk([&](Operation *op) {
    if (isa<aie::BufferOp>(op))
      declared.push_back(work.design.buffers.lookup(op->getResult(0)));
    else if (isa<aie::TileOp, aie::LogicalTileOp>(op))
      beforePools = declared.size();
    else if (auto fifo = dyn_cast<aie::FifoOp>(op))
      fifos.try_emplace(symbolName(fifo.getSymName()), fifos.size(), fifo);
  });
  std::multimap<size_t, const Pool *> pools;
  for (const Pool &pool : configuration.pools)
    if (!pool.external)
      pools.emplace(fifos.lookup(pool.fifo.name).first, &pool);

  std::vector<bool> added(configuration.buffers.size());
  auto add = [&](uint32_t index, aie::FifoOp fifo = {}, Coord home = {}) {
    Buffer &buffer = configuration.buffers[index];
    if (!added[index])
      tiles[buffer.tile].items.push_back({buffer.name, buffer.at, buffer.bytes,
                                          work.pins[index], &buffer, fifo,
                                          home});
    added[index] = true;
  };
  llvm::for_each(ArrayRef(declared).take_front(beforePools), add);
  for (const Pool *pool : llvm::reverse(llvm::make_second_range(pools)))
    for (uint32_t index : pool->buffers)
      add(index, fifos.lookup(pool->fifo.name).second, pool->tile);
  llvm::for_each(llvm::seq<uint32_t>(added.size()), add);
}

std::map<Coord, Tile> gatherTiles(Elaboration &work) {
  std::map<Coord, Tile> tiles;
  for (Operation &op : work.design.device.getOps()) {
    if (auto core = dyn_cast<aie::CoreOp>(op)) {
      std::vector<Item> &items = tiles[work.tileOf(core.getTile())].items;
      items.push_back(stackOf(core));
      if (uint32_t bytes = staticDataBytes(core))
        items.push_back({"the core's static data", idOf(core), bytes, {}});
    }
    if (!isa<aie::TileOp, aie::LogicalTileOp>(op))
      continue;
    Tile &tile = tiles[work.tileOf(op.getResult(0))];
    tile.op = tile.op ? tile.op : &op;
    if (auto scheme = op.getAttrOfType<StringAttr>("allocation_scheme"))
      tile.scheme = scheme;
  }
  addBuffers(work, tiles);
  for (Tile &tile : llvm::make_second_range(tiles))
    if (tile.scheme.empty())
      tile.scheme = work.compilers.choice.flags.allocationScheme;
  return tiles;
}

} // namespace

uint32_t stackBytes(aie::CoreOp core) {
  return core.getStackSize().value_or(
      std::max(defaultStackBytes,
               aie::laterNumber(core, "measured_stack_size").value_or(0)));
}

void assignAddresses(Elaboration &work) {
  for (auto &[coord, tile] : gatherTiles(work))
    layOut(work, coord, tile);
}

std::map<Coord, MemoryMap> mapMemories(Elaboration &work) {
  std::map<Coord, MemoryMap> maps;
  for (auto &[coord, tile] : gatherTiles(work)) {
    if (tile.items.empty())
      continue;
    MemoryMap &map = maps[coord];
    TileLayout layout(work, coord, tile,
                      work.compilers.has(Feature::AlignedBuffers));
    map.fits = layout.assign();
    if (!map.fits)
      layout.overflow();
    for (const Item &item : tile.items)
      map.parts.push_back({item.name, item.at, item.address, item.bytes});
  }
  return maps;
}

} // namespace tileproof
