// The calls of aie_inc.cpp that load a design onto a Board.

#include "Host/Board.h"
#include "Support/Wording.h"

namespace tileproof {

Coord tileOf(const TargetModel &device, const Action &action) {
  return std::visit(
      [&](const auto &each) -> Coord {
        if constexpr (requires { each.tile; })
          return each.tile;
        else if constexpr (requires { each.channel; })
          return each.channel.tile;
        else if constexpr (requires { each.first; })
          return each.first.tile;
        else if constexpr (requires { each.lock; })
          return device.tileAt(each.lock / lockIdsPerTile);
        else
          return {};
      },
      action);
}

std::optional<uint32_t> externalOf(const Configuration &configuration,
                                   const BufferDescriptor &descriptor) {
  uint32_t number = HostAddress::argumentOf(descriptor.address).value_or(0) -
                    HostAddress::firstExternal;
  if (number >= configuration.externals.size())
    return std::nullopt;
  return number;
}

std::set<Coord> tilesInUse(const Configuration &configuration) {
  const TargetModel &device = *configuration.device;
  std::set<Coord> tiles;
  for (const CoreOutline &core : configuration.cores)
    tiles.insert(core.tile);
  for (const Buffer &buffer : configuration.buffers)
    tiles.insert(buffer.tile);
  for (const auto &[lock, info] : configuration.locks)
    tiles.insert(device.tileAt(lock / lockIdsPerTile));
  for (const Instruction &instruction : configuration.setUp)
    tiles.insert(tileOf(device, instruction.action));
  return tiles;
}

void Board::controlCore(Coord tile, Field bit) {
  RegisterWords word = {RegisterMap(device, tile).find(Register::CoreControl)};
  word.set(bit, 1);
  write({tile, word.block->offset}, word.words[0]);
}

void Board::fillBuffers(TileKind kind) {
  for (const Buffer &buffer : switchConfig.live.buffers)
    if (device.kindOf(buffer.tile) == kind)
      std::copy_n(buffer.initial.begin(),
                  std::min<size_t>(buffer.initial.size(), buffer.bytes),
                  memory.bytesOf(buffer.tile).begin() + buffer.address);
}

void Board::loadCores() {
  for (Coord tile : tiles) {
    if (device.kindOf(tile) != TileKind::Core)
      continue;
    controlCore(tile, Field::Reset);
    done.programs.insert(tile);
    // Releasing with 0 does nothing to a lock that counts.
    if (!device.architecture->countingLocks)
      for (uint32_t lock = 0; lock < device.limits(tile).locks; ++lock)
        array.fabric.locks.release(nullptr, {lockIdOf(device, tile, lock)}, {});
  }
  fillBuffers(TileKind::Core);
}

void Board::startCores() {
  for (Coord tile : tiles)
    if (device.kindOf(tile) == TileKind::Core)
      controlCore(tile, Field::Enable);
}

void Board::setSwitches() {
  clock.tick();
  switchConfig.setSwitches();
  done.switches = true;
  atRest = false;
}

void Board::setCascades() {
  clock.tick();
  switchConfig.setCascades();
  atRest = false;
}

void Board::setLocks() {
  clock.tick();
  for (LockId lock : options.initialised)
    array.fabric.locks.set(lock, switchConfig.live.locks.at(lock).initial);
  done.locks = true;
  atRest = false;
}

void Board::startTileDmas() {
  clock.tick();
  fillBuffers(TileKind::Memory);
  for (const Instruction &instruction : switchConfig.live.setUp)
    if (Coord tile = tileOf(device, instruction.action); tile.row != 0) {
      array.execute(instruction);
      done.dmas.insert(tile);
    }
  atRest = false;
}

bool Board::startShimDma(Coord tile,
                         const std::map<uint32_t, uint64_t> &bound) {
  std::vector<Instruction> own;
  for (const Instruction &instruction : switchConfig.live.setUp) {
    if (tileOf(device, instruction.action) != tile)
      continue;
    auto *write =
        std::get_if<WriteDescriptor>(&own.emplace_back(instruction).action);
    std::optional<uint32_t> external =
        write ? externalOf(switchConfig.live, write->descriptor) : std::nullopt;
    if (!external)
      continue;
    uint64_t &address = write->descriptor.address;
    auto found = bound.find(*external);
    if (found == bound.end() || found->second == 0) {
      array.fabric.faults.add(
          Rule::AddressMissing, switchConfig.live.externals[*external].at,
          cat("the DMA of shim tile ", tile,
              " is not started, as this buffer has no address; first pass a "
              "pointer from mlir_aie_mem_alloc to its "
              "mlir_aie_external_set_addr function"));
      return false;
    }
    address = found->second + HostAddress::offsetOf(address);
  }
  clock.tick();
  for (const Instruction &instruction : own)
    array.execute(instruction);
  done.dmas.insert(tile);
  atRest = false;
  return true;
}

} // namespace tileproof
