#include "Driver/Data/Taps.h"

namespace tileproof::data {

void Taps::add(const Holder &end, Listener &listener) {
  wanted.emplace_back(end, &listener);
  connect();
}

void Taps::remove(Listener &listener) {
  std::erase_if(wanted, [&](auto &each) { return each.second == &listener; });
  connect();
}

void Taps::connect() {
  ports.clear();
  releases.clear();
  if (!array || wanted.empty())
    return;
  for (const Endpoint &end : catalog.endpointsOf(array->fabric.configuration))
    for (const auto &[holder, listener] : wanted) {
      if (holder.label != end.label || holder.type != end.type)
        continue;
      if (end.releasedAt) {
        releases[*end.releasedAt].push_back(listener);
      } else if (auto found = array->channels().find(end.port);
                 found != array->channels().end()) {
        const Channel &channel = *found->second;
        PortTap &tap = ports[&channel];
        tap.listeners.push_back(listener);
        if (channel.state() == Channel::State::Moving)
          startEcho(channel, tap);
      }
    }
}

void Taps::loaded(Array &next) {
  array = &next;
  connect();
  // The objects that a fifo starts with are released by nobody.
  const Configuration &configuration = array->fabric.configuration;
  for (const auto &[end, listeners] : releases)
    for (uint32_t buffer :
         configuration.pools[configuration.fifoEnds[end].pool].buffers)
      if (!configuration.buffers[buffer].initial.empty())
        showBuffer(buffer, listeners);
}

Taps::PortTap *Taps::tapOf(const Agent *agent) {
  auto found = ports.find(agent);
  return found == ports.end() ? nullptr : &found->second;
}

void Taps::startEcho(const Channel &channel, PortTap &tap) {
  const BufferDescriptor &descriptor = channel.current();
  tap.echo.reset();
  if (channel.extent() == 0 ||
      movesObjects(array->fabric.configuration, channel.port, descriptor))
    return;
  Place place = array->fabric.memory.reach(
      channel.port.tile, descriptor.address, channel.extent());
  place.circle = descriptor.circle;
  tap.echo.emplace().start(place, descriptor.pattern, descriptor.length,
                           channel.padWord);
  if (uint64_t done = channel.movedInDescriptor())
    tap.echo->read(done, scratch);
}

void Taps::showMemory(const Channel &channel, const Listeners &listeners) {
  const BufferDescriptor &descriptor = channel.current();
  if (!movesObjects(array->fabric.configuration, channel.port, descriptor))
    return;
  uint64_t bytes = descriptor.length * wordBytes;
  Place place =
      array->fabric.memory.reach(channel.port.tile, descriptor.address, bytes);
  for (Listener *listener : listeners)
    listener->take({place.backing->data + place.offset, bytes});
}

void Taps::showStream(const Agent *owner, uint64_t words) {
  PortTap *tap = tapOf(owner);
  if (!tap || !tap->echo)
    return;
  if (const std::byte *bytes = tap->echo->read(words, scratch))
    for (Listener *listener : tap->listeners)
      listener->take({bytes, words * wordBytes});
}

void Taps::showBuffer(uint32_t index, const Listeners &listeners) {
  const Fabric &fabric = array->fabric;
  const Buffer &buffer = fabric.configuration.buffers[index];
  uint64_t window = *fabric.device.dmaWindow(buffer.tile, buffer.tile);
  Place place = fabric.memory.reach(
      buffer.tile,
      window * fabric.device.limits(buffer.tile).memoryBytes + buffer.address,
      buffer.bytes);
  for (Listener *listener : listeners)
    listener->take({place.backing->data + place.offset, buffer.bytes});
}

void Taps::transferBegan(const Channel &channel) {
  PortTap *tap = tapOf(&channel);
  if (!tap)
    return;
  startEcho(channel, *tap);
  if (channel.port.sends())
    showMemory(channel, tap->listeners);
}

void Taps::transferEnded(const Channel &channel) {
  if (PortTap *tap = tapOf(&channel); tap && !channel.port.sends())
    showMemory(channel, tap->listeners);
}

void Taps::sent(const StreamSource &source, uint64_t words) {
  showStream(source.owner, words);
}

void Taps::received(const StreamSink &sink, uint64_t words) {
  showStream(sink.owner, words);
}

void Taps::arrived(const Core &core) {
  const Site &site = core.site();
  auto found = releases.find(site.fifoEnd);
  if (site.kind != Site::ReleaseObjects || found == releases.end())
    return;
  for (uint32_t i = 0; i < site.count; ++i)
    showBuffer(array->cores.holding(site.fifoEnd).buffer(i), found->second);
}

} // namespace tileproof::data
