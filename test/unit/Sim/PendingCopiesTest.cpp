// Copies that are put off are held to ones that are made at once.

#include "Sim/PendingCopies.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace tileproof {
namespace {

constexpr size_t size = 128;
using Bytes = std::array<std::byte, size>;

SharedWordsRef wordsFrom(unsigned first) {
  auto words = llvm::makeIntrusiveRefCnt<SharedWords>();
  words->reserve(size);
  std::generate_n(words->data(), size,
                  [&] { return static_cast<std::byte>(first++); });
  return words;
}

TEST(PendingCopies, DropsACopyThatIsOverwritten) {
  Bytes memory = {};
  PendingCopies pending;
  SharedWordsRef older = wordsFrom(1);
  SharedWordsRef newer = wordsFrom(2);
  pending.add(memory.data(), older->data(), size, *older);
  EXPECT_EQ(pending.sourceOf(memory.data(), size), older->data());
  pending.add(memory.data(), newer->data(), 8, *newer);
  EXPECT_EQ(pending.sourceOf(memory.data(), size), nullptr);
  pending.add(memory.data() + 8, newer->data() + 8, size - 8, *newer);
  EXPECT_EQ(pending.sourceOf(memory.data(), size), newer->data());
  EXPECT_EQ(older->UseCount(), 1U);
  EXPECT_EQ(memory, Bytes());
}

TEST(PendingCopies, GivesTheBytesOfImmediateCopies) {
  std::mt19937 random(3); // NOLINT(bugprone-random-generator-seed)
  Bytes memory = {};
  Bytes wanted = {};
  PendingCopies ofBuffer;
  PendingCopies ofCore;
  unsigned readInPlace = 0;
  for (unsigned round = 0; round < 2000; ++round) {
    SharedWordsRef words = wordsFrom(round);
    size_t next = random() % 4 == 0 ? random() % size : 0;
    size_t end = random() % 4 == 0 ? random() % size : size;
    while (next < end) {
      size_t piece = 1 + random() % (end - next);
      ofBuffer.add(&memory[next], words->data() + next, piece, *words);
      std::copy_n(words->data() + next, piece, &wanted[next]);
      next += piece;
    }
    ofCore.takeFrom(ofBuffer);
    if (const std::byte *source = ofCore.sourceOf(memory.data(), size)) {
      ofCore.make(memory.data());
      ASSERT_TRUE(std::equal(wanted.begin(), wanted.end(), source)) << round;
      ++readInPlace;
    }
    ofCore.giveBack();
    if (random() % 4 == 0) {
      ofBuffer.finish();
      ASSERT_EQ(memory, wanted) << round;
    }
  }
  EXPECT_GT(readInPlace, 100U);
}

} // namespace
} // namespace tileproof
