// Reads frames. Their kinds come in no pattern that a processor could predict,
// so the common ones are told apart by table and not by branches.

#include "Trace/Readers.h"

#include "llvm/Support/MathExtras.h"

namespace tileproof::trace {
namespace {

constexpr std::string_view invalidFrame = "is no frame of the unit's mode";
constexpr std::string_view earlyRestart = "restarts at a time that has passed";

/// How to take apart the frames that open with one byte, given their first
/// four.
struct alignas(16) FrameLayout {
  uint32_t valueMask = 0;
  /// All ones for an event frame, and for a repeat frame.
  int8_t ifEvent = 0;
  int8_t ifRepeat = 0;
  FrameKind kind = FrameKind::Invalid;
  uint8_t bytes = 1;
  uint8_t valueShift = 0;
  uint8_t maskShift = 0;
  /// All ones if the frame holds a mask.
  uint8_t maskField = 0;
  /// The mask that the first byte alone gives.
  uint8_t oneSlot = 0;

  uint32_t value(uint32_t bits) const { return bits >> valueShift & valueMask; }
  uint32_t mask(uint32_t bits) const {
    return (bits >> maskShift & maskField) | oneSlot;
  }
};

constexpr std::array<FrameLayout, 256> layOutFrames(Mode mode) {
  std::array<FrameLayout, 256> layouts = {};
  for (const FrameFormat &format : frameFormats) {
    if (format.mode && format.mode != mode)
      continue;
    unsigned freeBits = 8 - format.prefixBits;
    for (unsigned rest = 0; rest < 1U << freeBits; ++rest) {
      FrameLayout &layout = layouts[format.prefix << freeBits | rest];
      layout.kind = format.kind;
      layout.bytes = format.bytes;
      layout.ifEvent = format.kind == FrameKind::Event ? -1 : 0;
      layout.ifRepeat = format.kind == FrameKind::Repeat ? -1 : 0;
      layout.valueMask = (1U << format.valueBits) - 1;
      layout.valueShift = format.valueBits == 0 ? 0 : 32 - 8 * format.bytes;
      if (format.slotBits == slotCount) {
        layout.maskShift = 32 - format.prefixBits - slotCount;
        layout.maskField = 0xff;
      } else if (format.slotBits != 0) {
        layout.oneSlot = 1U << (rest >> (freeBits - format.slotBits));
      }
    }
  }
  // A start frame cannot change the mode.
  for (unsigned byte = 0; byte < layouts.size(); ++byte)
    if (layouts[byte].kind == FrameKind::Start &&
        byte != StartByte{mode, false}.encode() &&
        byte != StartByte{mode, true}.encode())
      layouts[byte] = {};
  return layouts;
}

constexpr auto eventTimeLayouts = layOutFrames(Mode::EventTime);
constexpr auto eventPcLayouts = layOutFrames(Mode::EventPc);

/// All ones or none, to choose without a branch.
constexpr uint32_t ifSo(bool condition) { return -uint32_t{condition}; }

llvm::ArrayRef<Word> payloadWords(const Unit &unit, size_t header) {
  return unit.words.drop_front(header + 1).take_front(packetWords - 1);
}

/// The bytes of one packet, in the order of their frames.
class Payload {
public:
  Payload(const Unit &unit, size_t header)
      : header(header), opensRun(header == unit.packets.front()) {
    llvm::ArrayRef<Word> words = payloadWords(unit, header);
    length = words.size() * wordBytes;
    for (size_t index = 0; index < words.size(); ++index)
      llvm::support::endian::write32be(&bytes[index * wordBytes], words[index]);
  }

  size_t size() const { return length; }
  uint8_t byte(size_t at) const { return bytes[at]; }
  uint32_t bits(size_t at) const {
    return llvm::support::endian::read32be(&bytes[at]);
  }
  uint64_t timer(size_t at) const {
    return llvm::support::endian::read64be(&bytes[at]) &
           llvm::maskTrailingOnes<uint64_t>(timerBits);
  }

  /// Whether the frame at `at` can be read. If not, that is damage, unless the
  /// capture was merely cut in it.
  bool admits(const FrameLayout &layout, size_t at, Outcome &outcome) const {
    bool misplaced = layout.kind == FrameKind::Start &&
                     !StartByte::decode(bytes[at])->restart &&
                     (at != 0 || !opensRun);
    if (layout.kind == FrameKind::Invalid || misplaced ||
        at + layout.bytes > payloadBytes)
      blame(at, invalidFrame, outcome);
    return !outcome.damagedWord && at + layout.bytes <= length;
  }

  void blame(size_t at, std::string_view why, Outcome &outcome) const {
    outcome.damagedWord = header + 1 + at / wordBytes;
    outcome.damage = why;
  }

private:
  size_t header;
  bool opensRun;
  /// With room to read past the last frame.
  std::array<uint8_t, payloadBytes + sizeof(uint64_t)> bytes = {};
  size_t length = 0;
};

} // namespace

bool PulseReader::atEnd() const {
  return nextPacket == unit.packets.size() || result.damagedWord;
}

template <typename Take>
void PulseReader::readPacket(Take take) {
  // Other units' packets lie between, in no order that the cache foresees.
  constexpr size_t ahead = 8;
  if (nextPacket + ahead < unit.packets.size())
    __builtin_prefetch(&unit.words[unit.packets[nextPacket + ahead]]);
  size_t header = unit.packets[nextPacket++];
  Payload payload(unit, header);
  for (size_t at = 0; at < payload.size();) {
    // The common frames, with the state in registers.
    uint64_t time = now;
    uint32_t period = lastPeriod;
    uint32_t mask = lastMask;
    uint32_t last = asserted;
    for (size_t size = payload.size(); at < size;) {
      const FrameLayout &layout = eventTimeLayouts[payload.byte(at)];
      if (layout.kind > FrameKind::Filler || at + layout.bytes > size)
        break;
      uint32_t bits = payload.bits(at);
      uint32_t value = layout.value(bits);
      period = (period & ~layout.ifEvent) | ((value + 1) & layout.ifEvent);
      mask = (mask & ~layout.ifEvent) | layout.mask(bits);
      uint32_t count = (value & layout.ifRepeat) | (1 & layout.ifEvent);
      take(Pulses{time + period, period, static_cast<uint16_t>(count),
                  static_cast<uint8_t>(mask)},
           last & ifSo(period == 1));
      last ^= (last ^ mask) & ifSo(count != 0);
      time += uint64_t{period} * count;
      at += layout.bytes;
    }
    result.stopped &= time == now;
    now = time;
    lastPeriod = period;
    lastMask = mask;
    asserted = last;
    if (at == payload.size())
      return;

    const FrameLayout &layout = eventTimeLayouts[payload.byte(at)];
    if (!payload.admits(layout, at, result))
      return;
    result.stopped = layout.kind == FrameKind::Stop;
    if (layout.kind == FrameKind::Stop) {
      idleAtStop = layout.value(payload.bits(at));
    } else if (layout.kind == FrameKind::Sync) {
      now += syncCycles;
      lastPeriod = syncCycles;
      lastMask = asserted = 0;
    } else if (!startTimer) {
      startTimer = payload.timer(at);
    } else if (restart(payload.timer(at))) {
      take(Pulses{.first = now, .gap = true}, 0);
    } else {
      payload.blame(at, earlyRestart, result);
      return;
    }
    at += layout.bytes;
  }
}

llvm::ArrayRef<Pulses> PulseReader::next() {
  Pulses *out = batch.data();
  while (!atEnd() && out + payloadBytes < batch.data() + batch.size())
    readPacket([&](Pulses pulses, uint32_t) {
      *out = pulses;
      out += pulses.count != 0;
    });
  return {batch.data(), out};
}

Tally PulseReader::tally(Interval window) {
  Tally sums;
  while (!atEnd())
    readPacket([&sums, window](Pulses pulses, uint32_t continuing) {
      if (pulses.first - window.start >= window.cycles())
        return;
      sums.cycles[pulses.mask] += pulses.count;
      // Pulses in adjoining cycles rise once.
      uint32_t most = ifSo(pulses.period != 1) | 1;
      sums.rises[pulses.mask & ~continuing] +=
          std::min<uint32_t>(pulses.count, most);
    });
  return sums;
}

Outcome &PulseReader::outcome() {
  result.cycles = now + (result.stopped ? idleAtStop : 0);
  return result;
}

bool PulseReader::restart(uint64_t timer) {
  // After a reset, the start frame holds the timer's old value, and the timer
  // reads 0 in cycle 1.
  if (result.overruns == 0)
    timerWasReset = unit.setup.resetsTimer || timer < *startTimer + now;
  uint64_t origin = timerWasReset ? 0 : *startTimer;
  uint64_t reading = timerWasReset ? timer + 1 : timer;
  if (reading < origin + now)
    return false;
  uint64_t resumed = reading - origin;
  ++result.overruns;
  result.gaps.push_back({now + 1, resumed + 1});
  asserted = 0;
  now = resumed;
  return true;
}

Outcome
readPcEvents(const Unit &unit,
             llvm::function_ref<void(uint8_t, uint32_t, uint32_t)> visit) {
  Outcome outcome;
  uint8_t mask = 0;
  uint32_t pc = 0;
  for (size_t header : unit.packets) {
    Payload payload(unit, header);
    for (size_t at = 0; at < payload.size();) {
      const FrameLayout &layout = eventPcLayouts[payload.byte(at)];
      if (!payload.admits(layout, at, outcome))
        return outcome;
      uint32_t bits = payload.bits(at);
      if (layout.kind == FrameKind::Event) {
        mask = layout.mask(bits);
        pc = layout.value(bits);
        visit(mask, pc, 1);
      } else if (layout.kind == FrameKind::Repeat) {
        visit(mask, pc, layout.value(bits));
      } else if (layout.kind == FrameKind::Sync) {
        mask = 0;
      } else if (layout.kind == FrameKind::Start) {
        outcome.overruns += StartByte::decode(payload.byte(at))->restart;
      }
      if (layout.kind != FrameKind::Filler)
        outcome.stopped = layout.kind == FrameKind::Stop;
      at += layout.bytes;
    }
  }
  return outcome;
}

/// Returns false at a frame that cannot be read off public captures. Its length
/// is unknown too, but no frame goes on in the next word.
static bool readExecutionWord(
    uint32_t word,
    llvm::function_ref<void(Step, std::optional<uint32_t>)> visit) {
  constexpr uint32_t notTaken = 0b0000;
  constexpr uint32_t taken = 0b0001;
  constexpr uint32_t filler = 0b0010;
  constexpr uint32_t jumpPrefix = 0b10;
  constexpr unsigned jumpBits = 2 + pcBits;
  for (unsigned left = 32; left > 0;) {
    uint32_t nibble = word >> (left - 4) & 15;
    bool jump = nibble >> 2 == jumpPrefix && left >= jumpBits;
    left -= jump ? jumpBits : 4;
    if (jump)
      visit(Step::Jump,
            word >> left & llvm::maskTrailingOnes<uint32_t>(pcBits));
    else if (nibble == taken || nibble == notTaken)
      visit(nibble == taken ? Step::Taken : Step::NotTaken, std::nullopt);
    else if (nibble != filler)
      return false;
  }
  return true;
}

Outcome
readExecution(const Unit &unit,
              llvm::function_ref<void(Step, std::optional<uint32_t>)> visit) {
  Outcome outcome;
  for (size_t header : unit.packets) {
    for (uint32_t word : payloadWords(unit, header)) {
      std::optional<StartByte> start = StartByte::decode(word >> 24);
      if (start && start->mode == Mode::Execution && !start->restart) {
        visit(Step::Start, word & llvm::maskTrailingOnes<uint32_t>(pcBits));
      } else if (!readExecutionWord(word, visit)) {
        ++outcome.undecodedWords;
        visit(Step::NotDecoded, std::nullopt);
      }
    }
  }
  return outcome;
}

Outcome readOutcome(const Unit &unit) {
  if (unit.mode == Mode::EventPc)
    return readPcEvents(unit, [](uint8_t, uint32_t, uint32_t) {});
  if (unit.mode == Mode::Execution)
    return readExecution(unit, [](Step, std::optional<uint32_t>) {});
  PulseReader reader(unit);
  while (!reader.next().empty()) {
  }
  return std::move(reader.outcome());
}

} // namespace tileproof::trace
