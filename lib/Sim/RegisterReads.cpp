// What reading a register gives.

#include "Sim/DescriptorWords.h"
#include "Sim/Waits.h"

namespace tileproof {
namespace {

/// The values of a channel's `Field::Phase`.
constexpr uint32_t starting = 1;
constexpr uint32_t running = 2;

} // namespace

Channel &RegisterView::channelAt(Coord tile, RegisterPlace place) {
  return array.channel({tile, Port::Dma, place.block->direction, place.unit});
}

uint32_t RegisterView::keptWord(Coord tile, uint32_t offset) const {
  auto found = kept.find({tile, offset});
  return found == kept.end() ? 0 : found->second;
}

RegisterWords RegisterView::descriptorWords(Coord tile, uint32_t number) {
  const BufferDescriptor &descriptor = fabric.descriptor(tile, number);
  auto found = written.find({tile, number});
  if (found == written.end())
    return encode(fabric.device, tile, descriptor);
  found->second.set(Field::IterationCurrent, descriptor.iteration.current);
  return found->second;
}

uint32_t RegisterView::channelStatus(Coord tile, RegisterPlace place) {
  RegisterWords word = {place.block};
  bool shared = place.block->stride == 0;
  for (uint32_t end = shared ? place.block->count : place.unit + 1;
       place.unit < end; ++place.unit) {
    const Channel &channel = channelAt(tile, place);
    word.unit = place.unit;
    word.set(Field::Overflow, channel.overflowed);
    if (channel.error)
      word.set(*channel.error, 1);
    if (channel.pending().empty())
      continue;
    Channel::State state = channel.state();
    word.set(Field::Queued, channel.pending().size() - channel.isEnabled());
    if (!channel.isEnabled())
      continue;
    word.set(Field::Phase,
             state == Channel::State::Moving ? running : starting);
    word.set(Field::Running, 1);
    word.set(Field::Current, channel.currentNumber());
    word.set(Field::LockStall, state == Channel::State::Acquiring);
    word.set(Field::StreamStall, state == Channel::State::Moving ||
                                     state == Channel::State::Choosing);
  }
  return word.words[0];
}

uint32_t RegisterView::coreStatus(Coord tile, const RegisterBlock &block) {
  const RegisterBlock *control =
      RegisterMap(fabric.device, tile).find(Register::CoreControl);
  RegisterWords word = {&block};
  word.set(Field::Reset,
           RegisterWords{control, 0, {keptWord(tile, control->offset)}}.get(
               Field::Reset));
  const Core *core = array.cores.find(tile);
  if (!core)
    return word.words[0];
  word.set(Field::Enable, core->isEnabled());
  word.set(Field::Done, core->state() == Core::State::Finished);
  if (core->state() != Core::State::Requesting || &block == control)
    return word.words[0];
  const Port &port = core->site().port;
  if (core->refused())
    word.set(Field::LockStall,
             1U << coreNumberOf(fabric.device, tile, core->refused()->lock)
                           .value_or(0) /
                       fabric.device.limits(tile).locks);
  else if (port.kind == Port::Cascade)
    word.set(port.sends() ? Field::CascadeOutStall : Field::CascadeInStall, 1);
  else if (port.kind == Port::Core)
    word.set(port.sends() ? Field::StreamOutStall : Field::StreamInStall,
             1U << port.number);
  return word.words[0];
}

uint32_t RegisterView::lockBits(Coord tile, RegisterPlace place) const {
  RegisterWords words = {place.block};
  for (; words.unit < place.block->count; ++words.unit) {
    const Locks::State &lock =
        fabric.locks.stateOf(lockIdOf(fabric.device, tile, words.unit));
    words.set(Field::Held, lock.held);
    if (place.block->kind == Register::LockState)
      words.set(Field::Value, lock.value);
    else
      words.set(Field::Value, place.block->kind == Register::LockOverflow
                                  ? lock.overflowed
                                  : lock.underflowed);
  }
  return words.words[place.word];
}

bool RegisterView::request(Coord tile, LockRequest request) {
  LockUse use = {lockIdOf(fabric.device, tile, request.lock),
                 request.acquires ? LockAction::Acquire : LockAction::Release,
                 request.value};
  if (!request.acquires) {
    fabric.locks.release(nullptr, use, {});
    return true;
  }
  if (fabric.device.architecture->countingLocks && use.value < 0)
    use = {use.lock, LockAction::AcquireAtLeast, -use.value};
  return fabric.locks.tryAcquire(nullptr, use);
}

std::optional<uint32_t> RegisterView::readLive(Coord tile,
                                               RegisterPlace place) {
  const Switches &settings =
      switches ? *switches : fabric.configuration.switches;
  const RegisterBlock &block = *place.block;
  uint32_t offset = block.offsetOf(place.unit) + place.word * wordBytes;
  RegisterWords word = {&block, 0, {keptWord(tile, offset)}};
  switch (block.kind) {
  case Register::BufferDescriptor:
    return descriptorWords(tile, place.unit).words[place.word];
  case Register::ChannelControl: {
    const Channel &channel = channelAt(tile, place);
    word.set(Field::Enable, channel.isEnabled());
    word.set(Field::OutOfOrder, channel.sink && channel.sink->outOfOrder);
    break;
  }
  case Register::ChannelStatus:
    return channelStatus(tile, place);
  case Register::WriteCount:
    return channelAt(tile, place).movedInDescriptor();
  case Register::PadValue:
    return channelAt(tile, place).padWord;
  case Register::LockValue:
    return fabric.locks.valueOf(lockIdOf(fabric.device, tile, place.unit));
  case Register::LockRequest:
    return request(tile, lockRequestAt(*fabric.device.architecture, place));
  case Register::LockState:
  case Register::LockOverflow:
  case Register::LockUnderflow:
    return lockBits(tile, place);
  case Register::SwitchOutput:
  case Register::SwitchInput:
  case Register::SwitchRules:
  case Register::ShimMux:
    if (auto found = settings.registers.find({tile, offset});
        found != settings.registers.end())
      return found->second.value;
    return fabric.streams.wiring().followsFlows ? std::nullopt
                                                : std::optional(0);
  case Register::Cascade:
    if (auto found = settings.cascades.find(tile);
        found != settings.cascades.end()) {
      word.set(Field::FromWest, found->second.fromWest);
      word.set(Field::ToEast, found->second.toEast);
    }
    break;
  case Register::CoreControl:
  case Register::CoreStatus:
    return coreStatus(tile, block);
  case Register::ProgramCounter:
  case Register::StackPointer:
  case Register::ReturnAddress:
  case Register::General:
  case Register::ProgramMemory:
    return std::nullopt;
  default:
    break;
  }
  return word.words[0];
}

std::optional<uint32_t> RegisterView::read(TileAddress address) {
  auto [tile, offset] = address;
  if (offset < fabric.device.limits(tile).memoryBytes)
    return fabric.memory.read(tile, offset);
  if (auto place = RegisterMap(fabric.device, tile).locate(offset))
    return readLive(tile, *place);
  return keptWord(tile, offset);
}

} // namespace tileproof
