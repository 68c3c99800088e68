#include "Sim/Transfer.h"

#include <algorithm>
#include <cstring>

namespace tileproof {
namespace {

uint64_t paddedSize(const Dimension &dimension) {
  return uint64_t{dimension.padBefore} + dimension.wrap + dimension.padAfter;
}

/// Layout transforms move runs of a few words, for which a call costs more than
/// the copy.
void copyWords(std::byte *to, const std::byte *from, uint64_t words) {
  constexpr size_t word = wordBytes;
  switch (words) {
  case 1:
    std::memmove(to, from, word);
    return;
  case 2:
    std::memmove(to, from, 2 * word);
    return;
  case 4:
    std::memmove(to, from, 4 * word);
    return;
  default:
    std::memmove(to, from, words * word);
  }
}

} // namespace

void Transfer::start(Place where, const Pattern &order, uint64_t length,
                     uint32_t padWord) {
  place = where;
  left = length;
  if (!place.backing)
    return;
  pattern = order;
  padding = padWord;
  steps = {};
  row = 0;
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

void Transfer::nextRow() {
  steps[0] = 0;
  for (unsigned d = 1;; ++d) {
    row += pattern[d].stride;
    if (++steps[d] < paddedSize(pattern[d]) || d == outermost)
      return;
    row -= steps[d] * pattern[d].stride;
    steps[d] = 0;
  }
}

template <typename Visit>
void Transfer::walk(uint64_t words, Visit visit) {
  const Dimension inner = pattern[0];
  const uint64_t rowSize = outermost == 0 ? UINT64_MAX : paddedSize(inner);
  const uint64_t dataEnd = outermost == 0 ? rowSize : rowSize - inner.padAfter;
  // Steps count the padding before the first word, which has no address.
  uint64_t lead = 0;
  for (unsigned d = 0; d <= outermost; ++d)
    lead += uint64_t{pattern[d].padBefore} * pattern[d].stride;
  std::byte *base = place.backing->data + place.offset - place.circle.start;

  while (words > 0) {
    uint64_t step = steps[0];
    uint64_t run = 0;
    if (padded && (step >= dataEnd || inOuterPadding())) {
      run = std::min(words, rowSize - step);
      visit(nullptr, run);
    } else if (step < inner.padBefore) {
      run = std::min(words, inner.padBefore - step);
      visit(nullptr, run);
    } else {
      run = inner.stride == 1 ? std::min(words, dataEnd - step) : 1;
      uint64_t offset = (row + step * inner.stride - lead) * wordBytes;
      if (place.circle.bytes != 0) {
        offset = (offset + place.circle.start) % place.circle.bytes;
        run = std::min(run, (place.circle.bytes - offset) / wordBytes);
      }
      visit(base + offset, run);
    }
    words -= run;
    steps[0] += run;
    if (steps[0] == rowSize)
      nextRow();
  }
}

const std::byte *Transfer::read(uint64_t words,
                                std::vector<std::byte> &scratch) {
  left -= words;
  if (!place.backing)
    return nullptr;
  if (outermost == 0 && pattern[0].stride == 1 && !padded &&
      place.circle.bytes == 0) {
    uint64_t first = steps[0];
    steps[0] += words;
    return place.backing->data + place.offset + first * wordBytes;
  }
  if (scratch.size() < words * wordBytes)
    scratch.resize(words * wordBytes);
  std::byte *to = scratch.data();
  walk(words, [&](const std::byte *from, uint64_t run) {
    if (from)
      copyWords(to, from, run);
    else
      for (uint64_t i = 0; i < run; ++i)
        std::memcpy(to + i * wordBytes, &padding, wordBytes);
    to += run * wordBytes;
  });
  return scratch.data();
}

void Transfer::write(const std::byte *from, uint64_t words) {
  left -= words;
  if (!place.backing)
    return;
  walk(words, [&](std::byte *to, uint64_t run) {
    if (!from)
      return;
    if (to)
      copyWords(to, from, run);
    from += run * wordBytes;
  });
}

} // namespace tileproof
