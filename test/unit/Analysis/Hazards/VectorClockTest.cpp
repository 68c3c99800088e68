// Clocks that share their times behave as if each had its own.

#include "Analysis/Hazards/VectorClock.h"

#include <gtest/gtest.h>

#include <random>

namespace tileproof {
namespace {

TEST(VectorClock, AgreesWithPlainArrays) {
  constexpr uint32_t places = 5;
  constexpr uint32_t count = 6;
  std::mt19937 random(4); // NOLINT(bugprone-random-generator-seed)
  std::array<VectorClock, count> clocks;
  std::array<std::array<uint64_t, places>, count> plain = {};
  for (uint64_t round = 0; round < 3000; ++round) {
    uint32_t one = random() % count;
    uint32_t other = random() % count;
    if (uint32_t action = random() % 8; action == 0) {
      clocks[one] = clocks[other];
      plain[one] = plain[other];
    } else if (action == 1) {
      clocks[one] = {};
      plain[one] = {};
    } else if (action < 4) {
      Moment moment = {other % places, random() % (round + 1)};
      clocks[one].learn(moment);
      plain[one][moment.place] =
          std::max(plain[one][moment.place], moment.time);
    } else {
      clocks[one].learn(clocks[other]);
      for (uint32_t place = 0; place < places; ++place)
        plain[one][place] = std::max(plain[one][place], plain[other][place]);
    }
    for (uint32_t each = 0; each < count; ++each)
      for (uint32_t place = 0; place < places; ++place) {
        ASSERT_TRUE(clocks[each].knows({place, plain[each][place]})) << round;
        ASSERT_FALSE(clocks[each].knows({place, plain[each][place] + 1}))
            << round;
      }
  }
}

} // namespace
} // namespace tileproof
