#include "Sim/Transfer.h"

#include "Support/Prefetch.h"

#include <algorithm>
#include <cstring>

namespace tileproof {

struct Transfer::Block {
  uint64_t runWords;
  uint64_t rows = 1;
  uint64_t rowStride = 0;
  uint64_t planes = 1;
  uint64_t planeStride = 0;

  uint64_t words() const { return runWords * rows * planes; }

  /// Calls `copy(memory, bytes)` for each run. Layout transforms move runs of a
  /// few words, for which a size that the compiler knows saves a call.
  template <typename Copy>
  void forEachRun(std::byte *memory, Copy copy) const {
    auto repeat = [&, block = *this](auto words) {
      constexpr uint64_t atOnce = 4;
      auto copyRows = [&](auto rows) {
        for (uint64_t plane = 0; plane < block.planes; ++plane)
          for (uint64_t row = 0; row < rows; ++row)
            copy(memory + plane * block.planeStride + row * block.rowStride,
                 words * wordBytes);
      };
      if (block.rows == atOnce)
        copyRows(std::integral_constant<uint64_t, atOnce>());
      else
        copyRows(block.rows);
    };
    auto repeatIfAmong = [&]<uint64_t... sizes>() {
      return ((runWords == sizes &&
               (repeat(std::integral_constant<uint64_t, sizes>()), true)) ||
              ...);
    };
    if (!repeatIfAmong.template operator()<1, 2, 4, 8, 16, 32>())
      repeat(runWords);
  }
};

static uint64_t paddedSize(const Dimension &dimension) {
  return uint64_t{dimension.padBefore} + dimension.wrap + dimension.padAfter;
}

void Transfer::startWithData(const Place &where, const Pattern &order,
                             uint32_t padWord) {
  offset = where.offset;
  isLinear = order.front() == Dimension() && where.circle.bytes == 0;
  pending = isLinear ? where.pending : nullptr;
  shared.reset();
  isStable = where.isStable && where.circle.bytes == 0;
  if (isLinear)
    return;
  if (where.pending)
    where.pending->finish();
  circle = where.circle;
  pattern = order;
  padding = padWord;
  steps = {};
  position = 0;
  padded = false;
  for (outermost = 0;; ++outermost) {
    const Dimension &dimension = pattern[outermost];
    padded |= dimension.padBefore != 0 || dimension.padAfter != 0;
    if (dimension.wrap == 0 || outermost + 1 == maxDimensions)
      break;
  }
}

bool Transfer::inOuterPadding() const {
  for (unsigned d = 1; d <= outermost; ++d)
    if (steps[d] < pattern[d].padBefore ||
        (d < outermost && steps[d] - pattern[d].padBefore >= pattern[d].wrap))
      return true;
  return false;
}

void Transfer::advance(unsigned dimension, uint64_t count) {
  for (unsigned d = dimension;; ++d, count = 1) {
    position += count * pattern[d].stride;
    steps[d] += count;
    if (d == outermost || steps[d] < paddedSize(pattern[d]))
      return;
    position -= steps[d] * pattern[d].stride;
    steps[d] = 0;
  }
}

Transfer::Block Transfer::takeBlock(uint64_t words) {
  auto stepsIn = [&](unsigned d, uint64_t wordsEach) {
    // Most reach the end of their dimension, and need no division.
    uint64_t toEnd = pattern[d].wrap - steps[d];
    return d != outermost && toEnd * wordsEach <= words ? toEnd
                                                        : words / wordsEach;
  };
  unsigned d = pattern[0].stride == 1 ? 1 : 0;
  Block block = {d == 0 ? 1 : pattern[0].wrap};
  block.rows = stepsIn(d, block.runWords);
  block.rowStride = uint64_t{pattern[d].stride} * wordBytes;
  if (d == outermost || block.rows < pattern[d].wrap) {
    advance(d, block.rows);
    return block;
  }
  block.planes = stepsIn(d + 1, block.words());
  block.planeStride = uint64_t{pattern[d + 1].stride} * wordBytes;
  advance(d + 1, block.planes);
  return block;
}

template <typename Visit>
void Transfer::walk(uint64_t words, Visit visit) {
  const Dimension inner = pattern[0];
  const uint64_t rowSize = outermost == 0 ? UINT64_MAX : paddedSize(inner);
  const uint64_t dataEnd = outermost == 0 ? rowSize : rowSize - inner.padAfter;
  // Steps count the padding before the first word, which has no address.
  uint64_t lead = 0;
  for (unsigned d = 0; padded && d <= outermost; ++d)
    lead += uint64_t{pattern[d].padBefore} * pattern[d].stride;
  std::byte *base = backing->data + offset - circle.start;

  while (words > 0) {
    uint64_t step = steps[0];
    uint64_t place = (position - lead) * wordBytes;
    if (!padded && circle.bytes == 0 &&
        (inner.stride != 1 || (step == 0 && words >= rowSize))) {
      Block block = takeBlock(words);
      visit(base + place, block);
      words -= block.words();
      continue;
    }
    uint64_t run = 0;
    if (padded && (step >= dataEnd || inOuterPadding())) {
      run = std::min(words, rowSize - step);
      visit(nullptr, Block{run});
    } else if (step < inner.padBefore) {
      run = std::min(words, inner.padBefore - step);
      visit(nullptr, Block{run});
    } else {
      run = inner.stride == 1 ? std::min(words, dataEnd - step) : 1;
      if (circle.bytes != 0) {
        place = (place + circle.start) % circle.bytes;
        run = std::min(run, (circle.bytes - place) / wordBytes);
      }
      visit(base + place, Block{run});
    }
    words -= run;
    advance(0, run);
  }
}

const std::byte *Transfer::gather(uint64_t words,
                                  std::vector<std::byte> &scratch) {
  if (scratch.size() < words * wordBytes)
    scratch.resize(words * wordBytes);
  gather(words, scratch.data());
  return scratch.data();
}

void Transfer::readInto(std::byte *to, uint64_t words) {
  left -= words;
  if (isLinear)
    std::memcpy(to, takeAdjacent(words), words * wordBytes);
  else
    gather(words, to);
}

void Transfer::readAhead(SharedWords &into) {
  uint64_t words = left;
  into.reserve(words * wordBytes);
  prefetchForWriting(into.data(), words * wordBytes);
  readInto(into.data(), words);
  left = words;
  shared = &into;
  offset = 0;
  isLinear = true;
}

void Transfer::gather(uint64_t words, std::byte *next) {
  walk(words, [&](std::byte *memory, const Block &block) {
    std::byte *to = std::exchange(next, next + block.words() * wordBytes);
    if (!memory)
      for (uint64_t i = 0; i < block.words(); ++i)
        std::memcpy(to + i * wordBytes, &padding, wordBytes);
    else
      block.forEachRun(memory, [to](std::byte *from, size_t bytes) mutable {
        std::memcpy(std::exchange(to, to + bytes), from, bytes);
      });
  });
}

// A transfer may send to its own tile, so the two sides can overlap.
void Transfer::scatter(const std::byte *from, uint64_t words,
                       SharedWords *owner) {
  if (isLinear) {
    std::byte *to = takeAdjacent(words);
    if (!from || from == to)
      return;
    if (pending && owner)
      return pending->add(to, from, words * wordBytes, *owner);
    if (pending)
      pending->finish();
    std::memmove(to, from, words * wordBytes);
    return;
  }
  walk(words, [&](std::byte *memory, const Block &block) {
    if (!from)
      return;
    if (memory)
      block.forEachRun(memory, [from](std::byte *to, size_t bytes) mutable {
        std::memmove(to, std::exchange(from, from + bytes), bytes);
      });
    from += block.words() * wordBytes;
  });
}

} // namespace tileproof
