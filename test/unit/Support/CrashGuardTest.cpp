#include "Support/CrashGuard.h"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

namespace tileproof {
namespace {

std::atomic<int> heard = 0;
void hear(int) { ++heard; }

TEST(CrashGuardTest, CatchesOnlyItsOwnThreadAndLeavesNoHandler) {
  auto *before = std::signal(SIGTRAP, hear);
  EXPECT_TRUE(CrashGuard().survives([] {
    EXPECT_FALSE(CrashGuard().survives([] { std::raise(SIGTRAP); }));
    EXPECT_FALSE(CrashGuard().survives(CrashGuard::interrupt));
    std::thread([] {
      EXPECT_FALSE(CrashGuard().survives([] { std::raise(SIGTRAP); }));
      EXPECT_EQ(heard, 0);
      std::raise(SIGTRAP);
    }).join();
  }));
  EXPECT_EQ(heard, 1);
  EXPECT_EQ(std::signal(SIGTRAP, before), hear);
}

} // namespace
} // namespace tileproof
