// Picks the shortest frame for each event, and packs frames into packets.

#include "Trace/Encoder.h"

#include "llvm/Support/Endian.h"

#include <algorithm>

namespace tileproof::trace {
namespace {

constexpr uint32_t maxRepeats = 1023;

const FrameFormat &shortestFormat(FrameKind kind, uint8_t mask,
                                  uint32_t value) {
  return *std::ranges::find_if(frameFormats, [&](const FrameFormat &format) {
    return format.kind == kind && format.mode != Mode::EventPc &&
           value >> format.valueBits == 0 &&
           (kind != FrameKind::Event || format.slotBits == slotCount ||
            std::has_single_bit(mask));
  });
}

} // namespace

Encoder::Encoder(Header header, uint64_t startTimer) : header(header) {
  addStart(false, startTimer);
}

void Encoder::record(uint64_t first, uint8_t mask, uint64_t cycles) {
  auto add = [&](uint32_t idle, uint64_t count) {
    if (count > 0 && lastEvent != std::pair(idle, mask)) {
      addRepeats();
      addFrame(FrameKind::Event, mask, idle);
      lastEvent = {idle, mask};
      --count;
    }
    repeats += count;
  };
  add(idleUntil(first), 1);
  add(0, cycles - 1);
  now = first + cycles - 1;
}

void Encoder::overrun(uint64_t cycle, uint64_t timer) {
  addRepeats();
  padTo(payloadBytes);
  addStart(true, timer);
  now = cycle;
}

void Encoder::stop(uint64_t cycle) {
  uint32_t idle = idleUntil(cycle + 1);
  addRepeats();
  addFrame(FrameKind::Stop, 0, idle);
}

std::vector<uint32_t> Encoder::finish() {
  addRepeats();
  padTo(payloadBytes);
  std::vector<uint32_t> words;
  for (size_t at = 0; at < bytes.size(); at += wordBytes) {
    if (at % payloadBytes == 0)
      words.push_back(header.encode());
    words.push_back(llvm::support::endian::read32be(&bytes[at]));
  }
  return words;
}

uint32_t Encoder::idleUntil(uint64_t cycle) {
  for (; cycle - now > syncCycles; now += syncCycles) {
    addRepeats();
    addFrame(FrameKind::Sync);
    lastEvent.reset();
  }
  return cycle - now - 1;
}

void Encoder::addStart(bool restart, uint64_t timer) {
  bytes.push_back(StartByte{Mode::EventTime, restart}.encode());
  for (unsigned left = timerBits; left > 0; left -= 8)
    bytes.push_back(timer >> (left - 8));
  lastEvent.reset();
}

void Encoder::addRepeats() {
  while (repeats > 0) {
    uint32_t count = std::min<uint64_t>(repeats, maxRepeats);
    addFrame(FrameKind::Repeat, 0, count);
    repeats -= count;
  }
}

void Encoder::addFrame(FrameKind kind, uint8_t mask, uint32_t value) {
  const FrameFormat &format = shortestFormat(kind, mask, value);
  if (bytes.size() % wordBytes + format.bytes > wordBytes)
    padTo(wordBytes);
  unsigned afterPrefix = 8 * format.bytes - format.prefixBits;
  uint32_t slots =
      format.slotBits == slotCount || mask == 0 ? mask : std::countr_zero(mask);
  uint32_t bits = uint32_t{format.prefix} << afterPrefix |
                  slots << (afterPrefix - format.slotBits) | value;
  for (unsigned left = format.bytes; left > 0; --left)
    bytes.push_back(bits >> 8 * (left - 1));
}

void Encoder::padTo(size_t multiple) {
  while (bytes.size() % multiple != 0)
    addFrame(FrameKind::Filler);
}

} // namespace tileproof::trace
