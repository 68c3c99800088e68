// Wipes a tile's memory or its configuration.

#include "Target/Status/TileAccess.h"

namespace tileproof {
namespace {

constexpr std::array directions = {Direction::S2MM, Direction::MM2S};

/// Sets one field of each register of a kind, and clears the rest.
void fill(TileAccess &access, Register kind, Field field = Field::Value,
          uint32_t value = 0) {
  for (Direction direction : directions) {
    const RegisterBlock *block = access.registers.find(kind, direction);
    if (!block || (value != 0 && !block->find(field)))
      continue;
    RegisterWords words = {block};
    words.set(field, value);
    for (uint32_t unit = 0; unit < (block->stride ? block->count : 1); ++unit)
      for (uint32_t i = 0; i < block->words; ++i)
        access.write(block->offsetOf(unit) + i * wordBytes, words.words[i]);
  }
}

void clearMemory(TileAccess &access) {
  for (uint32_t at = 0; at < access.limits.memoryBytes; at += wordBytes)
    access.write(at, 0);
}

/// What a tile lacks is passed over. Whatever could still run stops first.
void clearAll(TileAccess &access) {
  fill(access, Register::CoreControl, Field::Reset, 1);
  fill(access, Register::ChannelControl, Field::Reset, 1);
  for (Register kind :
       {Register::ChannelControl, Register::BufferDescriptor,
        Register::ProgramMemory, Register::ShimMux, Register::SwitchOutput,
        Register::SwitchInput, Register::SwitchRules})
    fill(access, kind);
  clearMemory(access);
}

} // namespace

bool clearTileMemory(StatusPort &port, int column, int row) {
  return TileAccess::use(port, {column, row},
                         {TileKind::Core, TileKind::Memory}, clearMemory);
}

bool clearConfig(StatusPort &port, int column, int row) {
  return TileAccess::use(port, {column, row}, {TileKind::Core}, clearAll);
}

bool clearShimConfig(StatusPort &port, int column, int row) {
  return TileAccess::use(port, {column, row},
                         {TileKind::Shim, TileKind::BareShim}, clearAll);
}

} // namespace tileproof
