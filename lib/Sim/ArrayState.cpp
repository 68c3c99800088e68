// All that one dispatch leaves for the next. A steady state's snapshot needs
// less, since the host does nothing within it. Counts of work are left out, and
// so are the words that RegisterView only keeps.

#include "Sim/Array.h"

namespace tileproof {
namespace {

void addPort(Snapshot &state, const Port &port) {
  state.fixed(port.tile.column, port.tile.row, port.kind, port.direction,
              port.number);
}

/// A BD or a register may use a lock that the design does not declare.
void addLocks(Snapshot &state, const Fabric &fabric) {
  for (LockId id = 0; id < fabric.device.tileCount() * lockIdsPerTile; ++id)
    if (const Locks::State &lock = fabric.locks.stateOf(id);
        lock.value != 0 || lock.held || lock.overflowed || lock.underflowed)
      state.fixed(id, lock.value, lock.held, lock.overflowed, lock.underflowed);
}

void addDescriptor(Snapshot &state, const BufferDescriptor &bd) {
  state.fixed(bd.valid);
  if (!bd.valid)
    return;
  state.fixed(bd.address, bd.length, bd.iteration.wrap, bd.iteration.stride,
              bd.iteration.current, bd.next, bd.suppressLast, bd.exotic,
              bd.addressOpen, bd.packet.has_value());
  if (bd.packet)
    state.fixed(bd.packet->id, bd.packet->type, bd.packet->descriptor);
  for (const Dimension &each : bd.pattern)
    state.fixed(each.wrap, each.stride, each.padBefore, each.padAfter);
  for (const std::optional<LockUse> &use : {bd.acquire, bd.release}) {
    state.fixed(use.has_value());
    if (use)
      state.fixed(use->lock, use->action, use->value);
  }
}

void addChannel(Snapshot &state, const Channel &channel) {
  // More unread TCTs than this make no further difference.
  constexpr uint32_t manyTcts = 64;
  state.fixed(channel.state(), channel.isEnabled(), channel.padWord,
              channel.overflowed, std::min(channel.tcts, manyTcts),
              channel.pending().size());
  for (const Task &task : channel.pending())
    state.fixed(task.firstDescriptor, task.runs, task.tct);
  if (!channel.pending().empty())
    state.fixed(channel.currentNumber(), channel.current().address,
                channel.pending().front().words ? channel.movedInTask()
                                                : channel.movedInDescriptor());
  if (const StreamSource *source = channel.source)
    state.fixed(source->header.has_value(), source->arbitersHeld,
                source->path ? source->path->route->packetId : std::nullopt);
}

void addStreams(Snapshot &state, const Streams &streams) {
  for (const auto &[port, sink] : streams.allSinks()) {
    state.fixed(sink.buffered, sink.outOfOrder,
                sink.open ? sink.open->remaining() : 0, sink.sources.size());
    state.fixedList(sink.named);
    for (const StreamSource *source : sink.sources)
      addPort(state, source->port);
  }
}

} // namespace

void Array::noteStart() {
  // Other instructions depend on what they replace.
  if (!std::ranges::all_of(rest, [](const Instruction &each) {
        return std::holds_alternative<WriteDescriptor>(each.action) ||
               std::holds_alternative<Push>(each.action) ||
               std::holds_alternative<Await>(each.action);
      }))
    return;
  for (const std::vector<BufferDescriptor> &ofTile : fabric.descriptors)
    for (const BufferDescriptor &descriptor : ofTile)
      if (descriptor.valid)
        setAtStart.push_back(&descriptor);
  stateAtStart = state(/*omitsUnset=*/true);
}

std::vector<int64_t> Array::state(bool omitsUnset) const {
  Snapshot state;
  state.omitsUnset = omitsUnset;
  addLocks(state, fabric);
  if (omitsUnset)
    for (const BufferDescriptor *descriptor : setAtStart)
      addDescriptor(state, *descriptor);
  else
    for (const std::vector<BufferDescriptor> &ofTile : fabric.descriptors)
      for (const BufferDescriptor &descriptor : ofTile)
        addDescriptor(state, descriptor);
  for (const auto &[port, each] : allChannels)
    addChannel(state, *each);
  addStreams(state, fabric.streams);
  for (const Core &core : cores.each()) {
    state.fixed(core.isEnabled(), core.inReset);
    core.describe(state);
  }
  for (uint32_t end = 0; end < fabric.configuration.fifoEnds.size(); ++end)
    state.fixed(cores.holding(end).first, cores.holding(end).held);
  fabric.memory.describe(state);

  std::vector<int64_t> values;
  state.addValues(values);
  return values;
}

} // namespace tileproof
