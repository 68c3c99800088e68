// xaiengine.h.

#include "Host/Library/Connection.h"
#include "Support/Wording.h"
#include "Target/UnitRegisters.h"

#include <algorithm>

using namespace tileproof;
using namespace tileproof::host;

namespace {

Coord coordOf(XAie_LocType tile) { return {tile.Col, tile.Row}; }

/// Nothing, with a warning, if the tile has no such module.
std::optional<EventModule> moduleOf(XAie_LocType location,
                                    XAie_ModuleType module) {
  const TargetModel &device = Connection::get().device();
  Coord tile = coordOf(location);
  if (!device.contains(tile)) {
    refuse(Result::BadTile, cat(device.name, " has no tile ", tile));
    return std::nullopt;
  }
  TileKind kind = device.kindOf(tile);
  if (module == XAIE_PL_MOD && tile.row == 0)
    return EventModule::Shim;
  if (module == XAIE_CORE_MOD && kind == TileKind::Core)
    return EventModule::Core;
  if (module == XAIE_MEM_MOD && tile.row != 0)
    return kind == TileKind::Core ? EventModule::Mem : EventModule::MemTile;
  refuse(Result::BadTile, cat("tile ", tile, " is a ", nameOf(kind),
                              ", which lacks the module that this call names"));
  return std::nullopt;
}

/// Nothing, with a warning, if the module has no such event.
std::optional<uint32_t> numberOf(XAie_Events event, XAie_LocType tile,
                                 EventModule module) {
  const Architecture *architecture = Connection::get().device().architecture;
  auto byte = std::ranges::find(eventGenerations, architecture) -
              eventGenerations.begin();
  uint32_t number = event >> 8 * byte & 0xFF;
  if (static_cast<EventModule>(event >> 24) == module && number != noEvent)
    return number;
  refuse(Result::BadArguments,
         cat("a call for tile ", coordOf(tile), " names an event ",
             number == noEvent ? cat("that ", architecture->name, " lacks")
                               : "of another kind of module"));
  return std::nullopt;
}

/// Changes nothing unless all of the events exist.
AieRC useEvents(XAie_LocType tile, XAie_ModuleType type, u8 index,
                std::initializer_list<std::pair<EventUse, XAie_Events>> uses) {
  std::optional<EventModule> module = moduleOf(tile, type);
  if (!module || !std::ranges::all_of(uses, [&](auto use) {
        return numberOf(use.second, tile, *module).has_value();
      }))
    return XAIE_INVALID_ARGS;
  for (auto [use, event] : uses)
    if (call(Call::UseEvent, tile.Col, tile.Row, *module, use, index,
             *numberOf(event, tile, *module))
            .result != Result::Ok)
      return toDriver(refuse(
          Result::BadArguments,
          cat("that module of tile ", coordOf(tile), " has no ",
              use == EventUse::Broadcast ? "broadcast line " : "counter ",
              index)));
  return XAIE_OK;
}

AieRC writeRegister(XAie_LocType tile, uint32_t offset, uint32_t value) {
  Connection &array = Connection::get();
  return toDriver(array.write(
      joinAddress(*array.device().architecture, {coordOf(tile), offset}),
      value));
}

} // namespace

AieRC XAie_Read32(XAie_DevInst *, u64 address, u32 *value) {
  return toDriver(Connection::get().read(address, *value));
}

AieRC XAie_Write32(XAie_DevInst *, u64 address, u32 value) {
  return toDriver(Connection::get().write(address, value));
}

AieRC XAie_DataMemRdWord(XAie_DevInst *, XAie_LocType tile, u32 address,
                         u32 *value) {
  return toDriver(Connection::get().readMemory(coordOf(tile), address, *value));
}

AieRC XAie_DataMemWrWord(XAie_DevInst *, XAie_LocType tile, u32 address,
                         u32 value) {
  return toDriver(Connection::get().writeMemory(coordOf(tile), address, value));
}

AieRC XAie_LockAcquire(XAie_DevInst *, XAie_LocType tile, XAie_Lock lock,
                       u32 timeout) {
  return toDriver(call(Call::Acquire, tile.Col, tile.Row, lock.LockId,
                       lock.LockVal, timeout)
                      .result);
}

AieRC XAie_LockRelease(XAie_DevInst *, XAie_LocType tile, XAie_Lock lock,
                       u32 timeout) {
  return toDriver(call(Call::Release, tile.Col, tile.Row, lock.LockId,
                       lock.LockVal, timeout)
                      .result);
}

AieRC XAie_CoreConfigAccumulatorControl(XAie_DevInst *, XAie_LocType tile,
                                        StrmSwPortType in, StrmSwPortType out) {
  if (!moduleOf(tile, XAIE_CORE_MOD))
    return XAIE_INVALID_TILE;
  RegisterWords word = {RegisterMap(Connection::get().device(), coordOf(tile))
                            .find(Register::Cascade)};
  if (!word.block || (in != NORTH && in != WEST) ||
      (out != SOUTH && out != EAST))
    return toDriver(refuse(
        Result::BadArguments,
        word.block ? "a cascade comes from the NORTH or the WEST, and goes "
                     "SOUTH or EAST"
                   : "the directions of AIE1's cascades are fixed"));
  word.set(Field::FromWest, in == WEST);
  word.set(Field::ToEast, out == EAST);
  return writeRegister(tile, word.block->offset, word.words[0]);
}

AieRC XAie_EventBroadcast(XAie_DevInst *, XAie_LocType tile,
                          XAie_ModuleType module, u8 line, XAie_Events event) {
  return useEvents(tile, module, line, {{EventUse::Broadcast, event}});
}

AieRC XAie_EventGenerate(XAie_DevInst *, XAie_LocType tile,
                         XAie_ModuleType module, XAie_Events event) {
  return useEvents(tile, module, 0, {{EventUse::Generate, event}});
}

AieRC XAie_EventPCEnable(XAie_DevInst *, XAie_LocType tile, u8 slot,
                         u16 address) {
  if (!moduleOf(tile, XAIE_CORE_MOD))
    return XAIE_INVALID_TILE;
  if (slot >= ProgramEvents::count)
    return toDriver(
        refuse(Result::BadArguments, cat("a core has no PC event ", slot)));
  return writeRegister(tile, ProgramEvents::offset + slot * wordBytes,
                       ProgramEvents::valid |
                           (address & ProgramEvents::addressMask));
}

AieRC XAie_PerfCounterControlSet(XAie_DevInst *, XAie_LocType tile,
                                 XAie_ModuleType module, u8 counter,
                                 XAie_Events start, XAie_Events stop) {
  return useEvents(tile, module, counter,
                   {{EventUse::Start, start}, {EventUse::Stop, stop}});
}

AieRC XAie_PerfCounterGet(XAie_DevInst *, XAie_LocType tile,
                          XAie_ModuleType module, u8 counter, u32 *value) {
  std::optional<EventModule> unit = moduleOf(tile, module);
  Reply reply =
      unit ? call(Call::ReadCounter, tile.Col, tile.Row, *unit, counter)
           : Reply{Result::BadArguments};
  *value = reply.value;
  return toDriver(reply.result);
}
