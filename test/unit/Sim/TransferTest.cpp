// Transfers are held to the hardware's address formula, one word at a time.

#include "Sim/Transfer.h"

#include <gtest/gtest.h>

#include <cstring>
#include <numeric>
#include <random>

namespace tileproof {
namespace {

constexpr uint32_t padWord = 0xDEADBEEF;

/// The offset of a transfer's word; nothing for padding.
std::optional<uint64_t> offsetOf(const Pattern &pattern, uint64_t word) {
  uint64_t offset = 0;
  for (const Dimension &each : pattern) {
    if (each.wrap == 0)
      return offset + word * each.stride;
    uint64_t size = each.padBefore + each.wrap + each.padAfter;
    uint64_t step = word % size;
    if (step < each.padBefore || step >= each.padBefore + each.wrap)
      return std::nullopt;
    offset += (step - each.padBefore) * each.stride;
    word /= size;
  }
  return offset;
}

TEST(Transfer, FollowsTheFormulaHoweverItIsCut) {
  std::mt19937 random(2); // NOLINT(bugprone-random-generator-seed)
  auto upTo = [&](uint32_t most) -> uint32_t { return random() % (most + 1); };
  for (int round = 0; round < 2000; ++round) {
    Pattern pattern;
    unsigned outermost = upTo(maxDimensions - 1);
    uint32_t padding = upTo(1) * 2;
    for (unsigned d = 0; d < outermost; ++d)
      pattern[d] = {1 + upTo(4), 1 + upTo(8), upTo(padding), upTo(padding)};
    pattern[outermost].stride = 1 + upTo(8);
    if (upTo(1) == 0)
      pattern[0].stride = 1;
    uint64_t length = 1 + upTo(200);

    std::vector<uint32_t> wanted;
    uint64_t extent = 0;
    for (uint64_t word = 0; word < length; ++word) {
      std::optional<uint64_t> offset = offsetOf(pattern, word);
      wanted.push_back(offset.value_or(padWord));
      extent = std::max(extent, offset ? *offset + 1 : 0);
    }
    if (padding == 0)
      ASSERT_EQ(extentOf(pattern, length), extent) << round;
    ASSERT_GE(extentOf(pattern, length), extent) << round;

    std::vector<uint32_t> memory(extent + 1);
    std::iota(memory.begin(), memory.end(), 0);
    Backing backing = {reinterpret_cast<std::byte *>(memory.data())};
    Transfer transfer;
    transfer.start({&backing, 0}, pattern, length, padWord);
    std::vector<uint32_t> sent(length);
    std::vector<std::byte> scratch;
    while (uint64_t left = transfer.remaining()) {
      uint64_t words = 1 + upTo(left - 1);
      std::memcpy(&sent[length - left], transfer.read(words, scratch),
                  words * wordBytes);
    }
    ASSERT_EQ(sent, wanted) << round;

    std::vector<uint32_t> written = memory;
    std::iota(sent.begin(), sent.end(), padWord);
    for (uint64_t word = 0; word < length; ++word)
      if (std::optional<uint64_t> offset = offsetOf(pattern, word))
        written[*offset] = sent[word];
    transfer.start({&backing, 0}, pattern, length);
    while (uint64_t left = transfer.remaining())
      transfer.write(reinterpret_cast<std::byte *>(&sent[length - left]),
                     1 + upTo(left - 1));
    ASSERT_EQ(memory, written) << round;
  }
}

} // namespace
} // namespace tileproof
