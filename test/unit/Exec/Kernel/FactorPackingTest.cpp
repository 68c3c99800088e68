// Factors are packed just where every trip of a loop is sure to have the same.
// kernels/packing.test checks the results.

#include "Exec/Kernel/FactorPacking.h"

#include "Exec/Kernel/Modules.h"
#include "Exec/Kernel/NativeCode.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

#include <gtest/gtest.h>

namespace tileproof {
namespace {

/// The parts of a function that adds the squares of some rows of `%b`, for each
/// of 16 rows of `%c`.
struct Nest {
  std::string promise = "noalias";
  std::string rows = "8";
  std::string row = "%k";
  std::string target = "%c";
  std::string extra = {};
  bool skipsEven = false;
};

struct Packed {
  uint64_t bytes = 0;
  bool comparesPointers = false;

  bool operator==(const Packed &) const = default;
};

Packed packed(const Nest &nest) {
  llvm::LLVMContext context;
  auto module = test::parseModule(
      llvm::formatv(R"(
        define void @f(ptr {0} %b, ptr %c, i64 %n) {{
        entry:
          %far = getelementptr i8, ptr %b, i64 4096
          br label %outer
        outer:
          %i = phi i64 [0, %entry], [%nextI, %latch]
          %nextI = add nuw nsw i64 %i, 1
          %isOdd = trunc i64 %i to i1
          br i1 %isOdd, label %odd, label %{5}
        odd:
          br label %before
        before:
          %chosen = phi i64 [1, %odd] {6}
          br label %inner
        inner:
          %k = phi i64 [0, %before], [%nextK, %inner]
          %sum = phi <8 x float> [zeroinitializer, %before], [%more, %inner]
          %from = getelementptr <8 x i16>, ptr %b, i64 {2}
          %cells = load <8 x i16>, ptr %from
          %factor = uitofp <8 x i16> %cells to <8 x float>
          %more = call <8 x float> @llvm.fma(
              <8 x float> %factor, <8 x float> %factor, <8 x float> %sum)
          %nextK = add nuw nsw i64 %k, 1
          %isLastK = icmp eq i64 %nextK, {1}
          br i1 %isLastK, label %latch, label %inner
        latch:
          %total = phi <8 x float> [%more, %inner] {7}
          %to = getelementptr <8 x float>, ptr {3}, i64 %i
          store <8 x float> %total, ptr %to
          {4}
          %isLastI = icmp eq i64 %nextI, 16
          br i1 %isLastI, label %end, label %outer
        end:
          ret void
        }
        declare void @other())",
                    nest.promise, nest.rows, nest.row, nest.target, nest.extra,
                    nest.skipsEven ? "latch" : "before",
                    nest.skipsEven ? "" : ", [0, %outer]",
                    nest.skipsEven ? ", [poison, %outer]" : ""),
      context);
  packFactors(*module, *llvm::cantFail(createHostMachine()));
  EXPECT_FALSE(llvm::verifyModule(*module, &llvm::errs()));
  Packed result;
  for (llvm::Instruction &each : instructions(module->getFunction("f"))) {
    if (auto *table = llvm::dyn_cast<llvm::AllocaInst>(&each))
      result.bytes += *table->getAllocationSize(module->getDataLayout());
    result.comparesPointers |= llvm::isa<llvm::ICmpInst>(each) &&
                               each.getOperand(0)->getType()->isPointerTy();
  }
  return result;
}

TEST(FactorPacking, MakesOneEntryForEachInnerTrip) {
  EXPECT_EQ(packed({}), Packed(256));
  EXPECT_EQ(packed({.rows = "100"}), Packed(3200));
}

TEST(FactorPacking, SeesThatEmptyAssemblyDoesNothing) {
  const std::string barrier = R"(call i64 asm "", "=r,0"(i64 %i) nounwind)";
  EXPECT_EQ(packed({.extra = barrier + " memory(none)"}), Packed(256));
  EXPECT_EQ(packed({.extra = barrier}), Packed());
}

TEST(FactorPacking, ComparesOnlyPointersThatMayOverlap) {
  EXPECT_EQ(packed({.promise = ""}), Packed(256, true));
  EXPECT_EQ(packed({.target = "%far"}), Packed(256));
  EXPECT_EQ(packed({.target = "%b"}), Packed());
}

TEST(FactorPacking, LeavesWhatChangesFromTripToTrip) {
  EXPECT_EQ(packed({.row = "%i"}), Packed());
  EXPECT_EQ(packed({.row = "%chosen"}), Packed());
  EXPECT_EQ(packed({.skipsEven = true}), Packed());
  EXPECT_EQ(packed({.rows = "%nextI"}), Packed());
  EXPECT_EQ(packed({.extra = "call void @other()"}), Packed());
}

TEST(FactorPacking, LeavesWhatMayNotFit) {
  EXPECT_EQ(packed({.rows = "%n"}), Packed());
  EXPECT_EQ(packed({.rows = "3000"}), Packed());
}

} // namespace
} // namespace tileproof
