#include "Analysis/Hazards/Initialization.h"

#include "Analysis/Hangs/WaitNotes.h"
#include "Support/Wording.h"

namespace tileproof {

void Initialization::markWritten(Coord tile, uint64_t begin, uint64_t bytes) {
  Ranges &ranges = written[tile];
  uint64_t end = begin + bytes;
  auto next = ranges.upper_bound(begin);
  if (next != ranges.begin() && std::prev(next)->second >= begin)
    begin = (--next)->first;
  for (; next != ranges.end() && next->first <= end; next = ranges.erase(next))
    end = std::max(end, next->second);
  ranges.emplace(begin, end);
}

uint64_t Initialization::firstUnwritten(Coord tile, uint64_t begin) {
  Ranges &ranges = written[tile];
  auto next = ranges.upper_bound(begin);
  return next == ranges.begin() ? begin
                                : std::max(begin, std::prev(next)->second);
}

void Initialization::loaded(Array &array) {
  const std::vector<Buffer> &buffers = array.fabric.configuration.buffers;
  settled.assign(buffers.size(), false);
  for (const Buffer &buffer : buffers)
    if (!buffer.initial.empty())
      markWritten(buffer.tile, buffer.address, buffer.bytes);
}

void Initialization::checkRead(const Agent &agent, Position at, uint32_t buffer,
                               uint64_t begin, uint64_t bytes) {
  const Buffer &placed = watch.configuration().buffers[buffer];
  uint64_t end = placed.address + placed.bytes;
  uint64_t first = firstUnwritten(placed.tile, begin);
  if (first >= std::min(begin + bytes, end)) {
    settled[buffer] = firstUnwritten(placed.tile, placed.address) >= end;
    return;
  }
  settled[buffer] = true;
  Spot spot = {placed.tile, first};
  if (Finding *finding =
          watch.report(Rule::UnwrittenRead, watch.causeOf(spot), at,
                       cat(watch.nameOf(&agent), " reads ",
                           first == placed.address
                               ? ""
                               : cat("byte ", first - placed.address, " of "),
                           watch.nameOf(spot), ", which nothing has written"));
      finding && placed.at != at)
    finding->note(placed.at, "it has no initial value");
}

void Initialization::access(const Core &core, const CoreAccess &access,
                            uint32_t buffer, int64_t offset) {
  if (settled[buffer])
    return;
  const Buffer &placed = watch.configuration().buffers[buffer];
  bool known = access.extent != CoreAccess::Unknown;
  if (known && (offset < 0 || std::cmp_greater_equal(offset, placed.bytes)))
    return;
  uint64_t begin = placed.address + (known ? offset : 0);
  uint64_t bytes = std::min(known ? access.bytes : UINT64_MAX,
                            placed.address + placed.bytes - begin);
  if (access.use != Use::Read) {
    markWritten(placed.tile, begin, bytes);
    settled[buffer] = bytes == placed.bytes;
  } else if (known && access.readsEarlier) {
    checkRead(core, access.at, buffer, begin,
              access.extent == CoreAccess::Dense ? bytes : access.elementBytes);
  }
}

void Initialization::executing(const Instruction &instruction) {
  if (const auto *write = std::get_if<WriteMemory>(&instruction.action))
    markWritten(write->tile, write->address, wordBytes);
  if (const auto *write = std::get_if<WriteWords>(&instruction.action))
    markWritten(write->first.tile, write->first.offset,
                write->words.size() * wordBytes);
  if (const auto *patch = std::get_if<PatchAddress>(&instruction.action))
    markWritten(patch->low.tile, patch->low.offset, uint64_t{2} * wordBytes);
}

void Initialization::transferBegan(const Channel &channel) {
  std::optional<uint32_t> buffer = channel.current().buffer;
  if (!channel.sink || channel.port.tile.row == 0 ||
      (buffer && settled[*buffer]))
    return;
  if (std::optional<Spot> spot = watch.spotOf(channel)) {
    markWritten(*spot->tile, spot->address, channel.extent());
  } else if (buffer) {
    const Buffer &placed = watch.configuration().buffers[*buffer];
    markWritten(placed.tile, placed.address, placed.bytes);
  }
  if (buffer) {
    const Buffer &placed = watch.configuration().buffers[*buffer];
    settled[*buffer] = firstUnwritten(placed.tile, placed.address) >=
                       placed.address + placed.bytes;
  }
}

void Initialization::sent(const StreamSource &source, uint64_t words) {
  const Channel *channel = asChannel(source.owner);
  // Words that only fill the stream may never be used, so the last one counts.
  if (!channel || words == 0 || channel->remaining() != 0)
    return;
  const BufferDescriptor &descriptor = channel->current();
  if (!descriptor.buffer || settled[*descriptor.buffer] ||
      descriptor.circle.bytes != 0)
    return;
  if (std::optional<Spot> spot = watch.spotOf(*channel))
    checkRead(*channel, descriptor.at, *descriptor.buffer, spot->address,
              isDense(descriptor.pattern, descriptor.length) ? channel->extent()
                                                             : wordBytes);
}

} // namespace tileproof
