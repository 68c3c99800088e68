// Prints a core, a tile's locks, and a tile's memory.

#include "Support/Wording.h"
#include "Target/Status/TileAccess.h"
#include "Target/UnitRegisters.h"

namespace tileproof {
namespace {

/// By their bit in the core's status.
constexpr std::array coreStates = {"Enabled",
                                   "In Reset",
                                   "Memory Stall S",
                                   "Memory Stall W",
                                   "Memory Stall N",
                                   "Memory Stall E",
                                   "Lock Stall S",
                                   "Lock Stall W",
                                   "Lock Stall N",
                                   "Lock Stall E",
                                   "Stream Stall SS0",
                                   "Stream Stall SS1",
                                   "Stream Stall MS0",
                                   "Stream Stall MS1",
                                   "Cascade Stall Slave",
                                   "Cascade Stall Master",
                                   "Debug Halt",
                                   "ECC Error",
                                   "ECC Scrubbing",
                                   "Error Halt",
                                   "Core Done",
                                   "Core Processor Bus Stall"};

void printCore(TileAccess &access) {
  auto unitWord = [&](UnitField field) {
    return access.read(
        findField(*access.device.architecture, EventModule::Core, field)
            ->address);
  };
  auto word = [&](Register kind, uint32_t number = 0) {
    return access.read(kind, number).words[0];
  };
  uint32_t status = word(Register::CoreStatus);
  access.printLabel("Core");
  access.print("status is %08X, timer is %u, ", status,
               unitWord(UnitField::Timer));
  access.print("PC is %08X, LR is %08X, SP is %08X, R0 is %08X,R4 is %08X\n",
               word(Register::ProgramCounter), word(Register::ReturnAddress),
               word(Register::StackPointer), word(Register::General, 0),
               word(Register::General, 4));
  access.printLabel("Core");
  access.print("trace status is %08X\n", unitWord(UnitField::Status));
  printLocks(access, "Core");
  access.print("Core Status: ");
  for (size_t bit = 0; bit < coreStates.size(); ++bit)
    if (status >> bit & 1)
      access.print("%s ", coreStates[bit]);
  access.print("\n");
}

void printMemory(TileAccess &access) {
  for (uint32_t i = 0; i < access.limits.memoryBytes / wordBytes; ++i)
    if (auto word = static_cast<int32_t>(access.read(i * wordBytes)))
      access.print("Tile[%d][%d]: mem[%u] = %d\n", access.tile.column,
                   access.tile.row, i, word);
}

} // namespace

std::string describeLock(const RegisterWords &state) {
  return cat(state.get(Field::Held) ? "Acquired " : "",
             state.get(Field::Value));
}

void printLocks(TileAccess &access, const char *label) {
  std::string lines;
  auto list = [&](uint32_t lock, const std::string &state, bool evenUnnamed) {
    std::string name = access.named(TileAccess::Part::Lock, lock);
    if (evenUnnamed || !name.empty())
      lines += cat("Lock ", lock, ": ", state, name, "\n");
  };
  access.printLabel(label);
  if (access.isAie1) {
    RegisterWords state = access.read(Register::LockState);
    access.print("AIE1 locks are %08X", state.words[0]);
    for (; state.unit < access.limits.locks; ++state.unit)
      list(state.unit, describeLock(state),
           state.get(Field::Held) || state.get(Field::Value));
  } else {
    access.print("AIE2 locks are: ");
    for (uint32_t lock = 0; lock < access.limits.locks; ++lock) {
      uint32_t value = access.read(Register::LockValue, lock).get(Field::Value);
      access.print("%X ", value);
      list(lock, cat(value), /*evenUnnamed=*/false);
    }
    if (access.tile.row == 0)
      access.print("\n overflow?:%x underflow?:%x",
                   access.read(Register::LockOverflow).words[0],
                   access.read(Register::LockUnderflow).words[0]);
  }
  access.print("\n%s", lines.c_str());
}

bool printTileStatus(StatusPort &port, int column, int row) {
  return TileAccess::use(port, {column, row}, {TileKind::Core}, printCore);
}

bool dumpTileMemory(StatusPort &port, int column, int row) {
  return TileAccess::use(port, {column, row},
                         {TileKind::Core, TileKind::Memory}, printMemory);
}

} // namespace tileproof
