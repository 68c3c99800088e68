#include "Target/Registers.h"

#include <algorithm>

namespace tileproof {
namespace {

constexpr uint32_t wordBits = 32;

/// The word and the lowest bit of a unit's field.
std::pair<uint32_t, uint32_t> placeOf(const FieldLayout &field, uint32_t unit) {
  uint32_t shift = field.shift + unit * field.step;
  return {field.word + shift / wordBits, shift % wordBits};
}

uint32_t lowBits(uint32_t width) { return UINT32_MAX >> (wordBits - width); }

int32_t signExtend(uint32_t value, uint32_t width) {
  return static_cast<int32_t>(value << (wordBits - width)) >>
         (wordBits - width);
}

} // namespace

const FieldLayout *RegisterBlock::find(Field field) const {
  auto found = std::ranges::find(fields, field, &FieldLayout::field);
  return found == fields.end() ? nullptr : &*found;
}

uint32_t RegisterWords::get(Field field) const {
  const FieldLayout *layout = block->find(field);
  if (!layout)
    return 0;
  auto [word, shift] = placeOf(*layout, unit);
  return words[word] >> shift & lowBits(layout->width);
}

int32_t RegisterWords::getSigned(Field field) const {
  const FieldLayout *layout = block->find(field);
  return layout ? signExtend(get(field), layout->width) : 0;
}

void RegisterWords::set(Field field, uint64_t value) {
  const FieldLayout *layout = block->find(field);
  if (!layout)
    return;
  auto [word, shift] = placeOf(*layout, unit);
  uint32_t mask = lowBits(layout->width) << shift;
  words[word] = (words[word] & ~mask) | (value << shift & mask);
}

const RegisterBlock *RegisterMap::find(Register kind,
                                       Direction direction) const {
  for (std::span<const RegisterBlock> part : parts)
    for (const RegisterBlock &block : part)
      if (block.kind == kind && block.direction == direction)
        return &block;
  return nullptr;
}

std::optional<RegisterPlace> RegisterMap::locate(uint32_t offset) const {
  for (std::span<const RegisterBlock> part : parts)
    for (const RegisterBlock &block : part) {
      if (offset < block.offset)
        continue;
      uint32_t unit =
          block.stride == 0 ? 0 : (offset - block.offset) / block.stride;
      uint32_t word = (offset - block.offsetOf(unit)) / wordBytes;
      if (unit < block.count && word < block.words)
        return RegisterPlace{&block, unit, word};
    }
  return std::nullopt;
}

LockRequest lockRequestAt(const Architecture &architecture,
                          RegisterPlace place) {
  // The upper half of a lock's words acquires, and the lower releases.
  uint32_t half = place.block->words / 2;
  uint32_t word = place.word % half;
  LockRequest request = {place.unit, place.word >= half};
  if (architecture.countingLocks)
    request.value = signExtend(word, 7);
  else
    request.value = word < 8 ? -1 : static_cast<int32_t>(word >= 12);
  return request;
}

TileAddress splitAddress(const Architecture &architecture, uint64_t address) {
  constexpr uint32_t columnBits = 7;
  uint32_t rowBits = architecture.columnShift - architecture.rowShift;
  return {{static_cast<int32_t>(address >> architecture.columnShift &
                                lowBits(columnBits)),
           static_cast<int32_t>(address >> architecture.rowShift &
                                lowBits(rowBits))},
          static_cast<uint32_t>(address & lowBits(architecture.rowShift))};
}

uint64_t joinAddress(const Architecture &architecture, TileAddress address) {
  return static_cast<uint64_t>(address.tile.column)
             << architecture.columnShift |
         static_cast<uint64_t>(address.tile.row) << architecture.rowShift |
         address.offset;
}

uint32_t addressWordOf(const Architecture &architecture, Coord shim,
                       uint32_t bd) {
  const RegisterBlock &block = *RegisterMap(architecture, TileKind::Shim)
                                    .find(Register::BufferDescriptor);
  return joinAddress(architecture,
                     {shim, block.offsetOf(bd) +
                                block.find(Field::Address)->word * wordBytes});
}

} // namespace tileproof
