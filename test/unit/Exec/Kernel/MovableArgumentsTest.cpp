// A pointer is movable only if its kernel could not tell that it has moved.

#include "Exec/Kernel/MovableArguments.h"

#include "Exec/Kernel/Modules.h"

#include <gtest/gtest.h>

namespace tileproof {
namespace {

using Numbers = llvm::SmallVector<unsigned>;

/// Of a function that copies from `%a` to `%c`, after the given lines.
Numbers movableAfter(const std::string &lines) {
  llvm::LLVMContext context;
  auto module = test::parseModule(R"(
    @variable = global ptr null
    declare void @other()
    declare void @tileproofEvent(ptr, i32)
    declare ptr @tileproof.check(ptr, ptr, i64, ptr, ptr)
    define void @f(ptr %a, ptr %b, ptr %c, i1 %flag) {
    )" + lines + R"(
      call void @llvm.memcpy(ptr %c, ptr %a, i64 64, i1 false)
      ret void
    })",
                                  context);
  return movableArguments(*module->getFunction("f"));
}

TEST(MovableArguments, AreThoseThatAreOnlyRead) {
  EXPECT_EQ(movableAfter("load i32, ptr %b"), Numbers({0, 1}));
  EXPECT_EQ(movableAfter("store i32 1, ptr %b"), Numbers({0}));
  EXPECT_EQ(movableAfter("%p = select i1 %flag, ptr %a, ptr %c\n"
                         "store i32 1, ptr %p"),
            Numbers({1}));
}

TEST(MovableArguments, HaveAnAddressThatIsNotSeen) {
  EXPECT_EQ(movableAfter("ptrtoint ptr %b to i64"), Numbers({0}));
  EXPECT_EQ(movableAfter("store ptr %a, ptr @variable"), Numbers({1}));
  EXPECT_EQ(movableAfter("icmp eq ptr %a, %b"), Numbers());
}

TEST(MovableArguments, AreNoneIfABufferIsReachedInAnotherWay) {
  const std::string check =
      "call ptr @tileproof.check(ptr null, ptr %c, i64 4, ptr null, ptr ";
  EXPECT_EQ(movableAfter(check + "null)"), Numbers());
  EXPECT_EQ(movableAfter(check + "@variable)"), Numbers({0, 1}));
  EXPECT_EQ(movableAfter("call void @other()"), Numbers());
  EXPECT_EQ(movableAfter("call void @tileproofEvent(ptr null, i32 0)"),
            Numbers({0, 1}));
}

} // namespace
} // namespace tileproof
