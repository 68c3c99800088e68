// IR becomes code that computes the same on every host.

#include "Exec/Kernel/Cores.h"
#include "Exec/Kernel/Modules.h"

#include "llvm/ADT/APFloat.h"

#include <gtest/gtest.h>

#include <bit>
#include <random>

namespace tileproof {
namespace {

class NativeCodeTest : public testing::Test {
protected:
  std::unique_ptr<llvm::Module> optimized(llvm::StringRef text) {
    auto module = test::parseModule(text.str(), context);
    optimizeModule(*module, *machine);
    return module;
  }

  template <typename Signature>
  Signature *compiled(llvm::StringRef text) {
    cores.load("core", *llvm::cantFail(emitObject(*optimized(text), *machine)));
    return cores.function<Signature>("core", "f");
  }

  llvm::LLVMContext context;
  std::unique_ptr<llvm::TargetMachine> machine =
      llvm::cantFail(createHostMachine());
  Cores cores;
};

TEST_F(NativeCodeTest, Optimizes) {
  auto module = optimized(R"(
    define i32 @f(i32 %x) {
      %slot = alloca i32
      store i32 %x, ptr %slot
      %y = load i32, ptr %slot
      ret i32 %y
    })");
  EXPECT_EQ(module->getFunction("f")->getInstructionCount(), 1U);
}

TEST_F(NativeCodeTest, RoundsAProductBeforeAddingToIt) {
  auto *multiplyAdd = compiled<float(float, float)>(R"(
    define float @f(float %x, float %y) {
      %square = fmul float %x, %x
      %sum = fadd float %square, %y
      ret float %sum
    })");
  // A fused operation would give 2^-26.
  EXPECT_EQ(multiplyAdd(1 + 0x1p-13F, -1 - 0x1p-12F), 0);
}

TEST_F(NativeCodeTest, RoundsToBFloatAsIeeeDoes) {
  auto *round = compiled<uint16_t(double)>(R"(
    define i16 @f(double %x) {
      %narrow = fptrunc double %x to bfloat
      %bits = bitcast bfloat %narrow to i16
      ret i16 %bits
    })");
  std::vector<double> values = {0.0,    -0.0,   1e300,    -1e300,
                                1e-300, -1e-40, INFINITY, NAN};
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  for (int i = 0; i < 2000; ++i) {
    // Halfway between two bfloat16 values, and a hair to either side.
    double tie =
        std::bit_cast<float>(static_cast<uint32_t>(random()) << 16 | 0x8000);
    llvm::append_values(values, tie, tie * (1 + 0x1p-40), tie * (1 - 0x1p-40));
  }
  for (double value : values) {
    llvm::APFloat expected(value);
    bool inexact = false;
    expected.convert(llvm::APFloat::BFloat(),
                     llvm::APFloat::rmNearestTiesToEven, &inexact);
    ASSERT_EQ(round(value), expected.bitcastToAPInt().getZExtValue()) << value;
  }
}

} // namespace
} // namespace tileproof
