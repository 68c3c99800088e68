#include "Sim/Instruction.h"

namespace tileproof {
namespace {

std::array<WriteWords, 2> pulse(Coord tile, const RegisterBlock *control,
                                uint32_t unit) {
  RegisterWords bit = {control};
  bit.set(Field::Reset, 1);
  TileAddress address = {tile, control->offsetOf(unit)};
  return {
      {{address, {bit.words[0]}, bit.words[0]}, {address, {0}, bit.words[0]}}};
}

} // namespace

Action actionOfWrite(const TargetModel &device, WriteWords write) {
  if (write.words.size() != 1)
    return write;
  auto [tile, offset] = write.first;
  if (offset < device.limits(tile).memoryBytes)
    return WriteMemory{tile, offset, write.words.front(), write.mask};
  std::optional<RegisterPlace> place = RegisterMap(device, tile).locate(offset);
  if (!place || write.mask != ~0U)
    return write;
  RegisterWords word = {place->block, 0, {write.words.front()}};
  if (place->block->kind == Register::LockValue)
    return SetLock{lockIdOf(device, tile, place->unit),
                   static_cast<int32_t>(word.get(Field::Value))};
  // The first generation's channels must be enabled as well.
  if (place->block->kind == Register::ChannelQueue &&
      word.has(Field::IssuesTct))
    return Push{{tile, Port::Dma, place->block->direction, place->unit},
                word.get(Field::FirstDescriptor),
                word.get(Field::Repeats) + 1,
                word.get(Field::IssuesTct) != 0};
  return write;
}

std::array<WriteWords, 2> resetPulse(const TargetModel &device,
                                     const Port &channel) {
  return pulse(channel.tile,
               RegisterMap(device, channel.tile)
                   .find(Register::ChannelControl, channel.direction),
               channel.number);
}

std::array<WriteWords, 2> resetPulse(const TargetModel &device, Coord core) {
  return pulse(core, RegisterMap(device, core).find(Register::CoreControl), 0);
}

std::vector<WriteMemory> memoryWritesOf(const TargetModel &device,
                                        const Action &action) {
  if (const auto *write = std::get_if<WriteMemory>(&action))
    return {*write};
  std::vector<WriteMemory> writes;
  if (const auto *write = std::get_if<WriteWords>(&action))
    for (auto [tile, offset] = write->first; uint32_t word : write->words) {
      if (offset < device.limits(tile).memoryBytes)
        writes.push_back({tile, offset, word, write->mask});
      offset += wordBytes;
    }
  return writes;
}

} // namespace tileproof
