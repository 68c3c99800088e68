// A call can be postponed only if nobody could tell when it is made.

#include "Exec/Kernel/Postponement.h"

#include "Exec/Kernel/Modules.h"

#include "llvm/IR/Constants.h"

#include <gtest/gtest.h>

namespace tileproof {
namespace {

bool canPostpone(const std::string &definition) {
  llvm::LLVMContext context;
  auto module = test::parseModule(R"(
    target triple = "x86_64-unknown-linux-gnu"
    declare void @other()
    declare float @unknown(float)
    declare float @expf(float)
    declare i32 @putchar(i32)
    define internal void @harmless() { ret void }
    define internal void @recursive() {
      call void @recursive()
      ret void
    }
    define internal )" + definition,
                                  context);
  llvm::Function &quick = *module->getFunction("quick");
  auto *site = llvm::cast<llvm::GlobalVariable>(
      module->getOrInsertGlobal("site", llvm::PointerType::get(context, 0)));
  site->setInitializer(makePostponedCall(
      quick, llvm::to_vector(llvm::seq<unsigned>(quick.arg_size()))));
  dropUnsafePostponedCalls(*module);
  return !site->getInitializer()->isNullValue();
}

bool canPostponeWith(const std::string &lines) {
  return canPostpone("void @quick(ptr %p, i32 %n, float %x) {\n" + lines +
                     "\nret void }");
}

TEST(Postponement, NeedsArgumentsOfAWordAndNoResult) {
  EXPECT_TRUE(canPostpone("void @quick(i1, bfloat, double) { ret void }"));
  EXPECT_FALSE(canPostpone("i32 @quick() { ret i32 0 }"));
  EXPECT_FALSE(canPostpone("void @quick(<4 x i32>) { ret void }"));
  EXPECT_FALSE(canPostpone("void @quick(ptr byval([9 x i32])) { ret void }"));
}

TEST(Postponement, AllowsWhatOnlyComputes) {
  EXPECT_TRUE(canPostponeWith("store i32 %n, ptr %p"));
  EXPECT_TRUE(canPostponeWith("sdiv i32 %n, 3"));
  EXPECT_TRUE(canPostponeWith("call float @expf(float %x)"));
  EXPECT_TRUE(canPostponeWith("call float @llvm.sqrt(float %x)"));
  EXPECT_TRUE(canPostponeWith("call void @harmless()"));
}

TEST(Postponement, RefusesWhatOthersCouldSee) {
  EXPECT_FALSE(canPostponeWith("call void @other()"));
  EXPECT_FALSE(canPostponeWith("call void %p()"));
  EXPECT_FALSE(canPostponeWith("call float @unknown(float %x)"));
  EXPECT_FALSE(canPostponeWith("call i32 @putchar(i32 %n)"));
  EXPECT_FALSE(canPostponeWith(R"(call void asm "int3", ""())"));
}

TEST(Postponement, RefusesWhatMayCrash) {
  EXPECT_FALSE(canPostponeWith("sdiv i32 3, %n"));
  EXPECT_FALSE(canPostponeWith("call void @llvm.trap()"));
  EXPECT_FALSE(canPostponeWith("unreachable"));
  EXPECT_FALSE(canPostponeWith("alloca i8, i32 %n"));
  EXPECT_FALSE(canPostponeWith("call void @recursive()"));
}

} // namespace
} // namespace tileproof
