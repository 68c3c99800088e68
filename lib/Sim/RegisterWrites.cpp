// What writing a register does.

#include "Sim/Array.h"
#include "Sim/DescriptorWords.h"
#include "Support/Wording.h"

namespace tileproof {

void RegisterView::replace(Coord tile, uint32_t number,
                           const BufferDescriptor &descriptor) {
  BufferDescriptor before =
      std::exchange(fabric.descriptor(tile, number), descriptor);
  for (const auto &[port, channel] : array.channelsOf(tile))
    channel->noteOverwrite({number, before.at, descriptor.at});
  fabric.observers.tell(&Observer::descriptorWritten, tile, number, before);
}

void RegisterView::write(const WriteDescriptor &write) {
  written.erase({write.tile, write.number});
  replace(write.tile, write.number, write.descriptor);
}

void RegisterView::storeDescriptor(Coord tile, uint32_t number,
                                   const RegisterWords &words, OpId at) {
  written.insert_or_assign({tile, number}, words);
  BufferDescriptor descriptor = decode(fabric.device, tile, words);
  descriptor.at = at;
  replace(tile, number, descriptor);
}

void RegisterView::controlChannel(Channel &channel, const RegisterWords &word,
                                  OpId at) {
  if (word.get(Field::Compression) || word.get(Field::FinishOnLast))
    fabric.loseTrack(Rule::NotModelled, at,
                     cat("this makes ", channel.port,
                         " compress, or finish transfers early, which "
                         "tileproof does not model"));
  if (word.get(Field::Reset))
    channel.reset();
  if (channel.sink)
    channel.sink->outOfOrder = word.get(Field::OutOfOrder) != 0;
  channel.setEnabled((!word.has(Field::Enable) || word.get(Field::Enable)) &&
                     !word.get(Field::Reset) && !word.get(Field::Pause));
  if (word.has(Field::Enable))
    fabric.observers.tell(&Observer::enabled, channel);
}

void RegisterView::controlCore(Coord tile, const RegisterWords &word) {
  Core *core = array.cores.find(tile);
  if (!core)
    return;
  if (word.get(Field::Reset))
    core->restart();
  core->inReset = word.get(Field::Reset) != 0;
  core->setEnabled(word.get(Field::Enable) != 0);
  fabric.observers.tell(&Observer::enabled, *core);
}

Switches *RegisterView::changeSwitches(OpId at, bool ofCascade) {
  if (!ofCascade && fabric.streams.wiring().followsFlows) {
    fabric.loseTrack(Rule::NotModelled, at,
                     "this changes a switch that a router has yet to set; the "
                     "routed design can be followed");
    return nullptr;
  }
  if (fabric.streams.packetUnderWay())
    fabric.loseTrack(Rule::NotModelled, at,
                     "this changes a route while a packet is under way, and "
                     "what becomes of such a packet is not documented");
  if (!switches)
    switches = fabric.configuration.switches;
  switchesChanged = true;
  return &*switches;
}

void RegisterView::rewire() {
  if (!std::exchange(switchesChanged, false))
    return;
  auto next = std::make_unique<Wiring>(traceRoutes(fabric.device, *switches));
  array.rewire(*next);
  wiring = std::move(next);
}

bool RegisterView::apply(Coord tile, RegisterPlace place, uint32_t value,
                         OpId at) {
  const RegisterBlock &block = *place.block;
  uint32_t offset = block.offsetOf(place.unit) + place.word * wordBytes;
  RegisterWords word = {&block, 0, {value}};
  switch (block.kind) {
  case Register::BufferDescriptor:
    word = descriptorWords(tile, place.unit);
    word.words[place.word] = value;
    storeDescriptor(tile, place.unit, word, at);
    return true;
  case Register::ChannelControl:
    controlChannel(channelAt(tile, place), word, at);
    return false;
  case Register::ChannelQueue:
    array.pushOrDrop(
        {channelAt(tile, place).port, word.get(Field::FirstDescriptor),
         word.get(Field::Repeats) + 1, word.get(Field::IssuesTct) != 0},
        at);
    return true;
  case Register::PadValue:
    channelAt(tile, place).padWord = value;
    return true;
  case Register::LockValue:
    fabric.locks.set(lockIdOf(fabric.device, tile, place.unit),
                     static_cast<int32_t>(word.get(Field::Value)));
    return true;
  case Register::SwitchOutput:
  case Register::SwitchInput:
  case Register::SwitchRules:
  case Register::ShimMux:
    if (readLive(tile, place) != value)
      if (Switches *settings = changeSwitches(at, /*ofCascade=*/false))
        settings->registers[{tile, offset}] = {value, at};
    return true;
  case Register::Cascade:
    if (Switches *settings = changeSwitches(at, /*ofCascade=*/true))
      settings->cascades[tile] = {word.get(Field::FromWest) != 0,
                                  word.get(Field::ToEast) != 0, at};
    return true;
  case Register::CoreControl:
    controlCore(tile, word);
    return false;
  case Register::ProgramCounter:
  case Register::StackPointer:
  case Register::ReturnAddress:
  case Register::General:
  case Register::ProgramMemory:
  case Register::LockRequest:
  case Register::Disruptive:
    fabric.loseTrack(Rule::NotModelled, at,
                     cat("tileproof does not model the register at ",
                         hex(offset), " of tile ", tile,
                         ", which can change what the design does"));
    return false;
  default:
    return false;
  }
}

void RegisterView::writeWord(TileAddress address, uint32_t value, uint32_t mask,
                             OpId at) {
  auto [tile, offset] = address;
  if (offset < fabric.device.limits(tile).memoryBytes) {
    fabric.memory.write(tile, offset, value, mask);
    return fabric.observers.tell(&Observer::memoryWritten, tile, offset);
  }
  std::optional<RegisterPlace> place =
      RegisterMap(fabric.device, tile).locate(offset);
  if (mask != ~0U && !(place && place->block->kind == Register::LockRequest))
    value = (read(address).value_or(0) & ~mask) | (value & mask);
  if (!place || !apply(tile, *place, value, at))
    kept[{tile, offset}] = value;
}

void RegisterView::write(const WriteWords &write, OpId at) {
  TileAddress address = write.first;
  for (uint32_t word : write.words) {
    writeWord(address, word, write.mask, at);
    address.offset += wordBytes;
  }
  rewire();
  array.cores.noteActivity();
}

void RegisterView::patch(const PatchAddress &patch, OpId at) {
  constexpr uint32_t lowMask = ~(wordBytes - 1);
  constexpr uint32_t highMask = 0xFFFF;
  auto [tile, offset] = patch.low;
  TileAddress high = {tile, offset + wordBytes};
  std::optional<RegisterPlace> place =
      RegisterMap(fabric.device, tile).locate(offset);
  BufferDescriptor *descriptor =
      place && place->block->kind == Register::BufferDescriptor
          ? &fabric.descriptor(tile, place->unit)
          : nullptr;
  if (descriptor) {
    at = descriptor->at;
    if (!patch.amount) {
      descriptor->addressOpen = true;
      for (const auto &[port, channel] : array.channelsOf(tile))
        channel->noteChange();
      return;
    }
  }
  std::optional<uint32_t> lowWord = read(patch.low);
  if (offset < fabric.device.limits(tile).memoryBytes &&
      (!patch.amount || (patch.adds && !lowWord)))
    return fabric.memory.overwritten(
        tile,
        *fabric.device.dmaWindow(tile, tile) *
                fabric.device.limits(tile).memoryBytes +
            offset,
        uint64_t{2} * wordBytes);
  uint64_t address = patch.amount.value_or(0);
  if (patch.adds)
    address += (lowWord.value_or(0) & lowMask) |
               uint64_t{read(high).value_or(0) & highMask} << 32;
  write({patch.low, {static_cast<uint32_t>(address) & lowMask}}, at);
  write({high, {static_cast<uint32_t>(address >> 32)}, highMask}, at);
}

} // namespace tileproof
