#include "Exec/Kernel/BFloatRounding.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

#include "tileproof/core.h"

using namespace llvm;

namespace tileproof {
namespace {

class BFloatBuilder : IRBuilder<> {
public:
  explicit BFloatBuilder(Instruction &original)
      : IRBuilder<>(&original), original(original),
        floats(original.getType()->getWithNewType(getFloatTy())),
        words(floats->getWithNewType(getInt32Ty())) {}

  Value *run();

private:
  Value *word(uint32_t value) { return ConstantInt::get(words, value); }
  Value *bit(Value *of, unsigned position) {
    return CreateAnd(CreateLShr(of, position), 1);
  }
  Value *withoutSubnormals(Value *value);
  Value *unrounded();
  Value *round(Value *value);

  Instruction &original;
  Type *floats;
  Type *words;
};

Value *BFloatBuilder::withoutSubnormals(Value *value) {
  Value *bits = CreateBitCast(value, words);
  return CreateBitCast(CreateSelect(CreateIsNull(CreateAnd(bits, 0x7f800000)),
                                    CreateAnd(bits, 0x80000000), bits),
                       floats);
}

Value *BFloatBuilder::unrounded() {
  if (isa<FPTruncInst>(original))
    return CreateFPCast(original.getOperand(0), floats);
  if (auto *conversion = dyn_cast<CastInst>(&original))
    return CreateCast(conversion->getOpcode(), original.getOperand(0), floats);
  auto operand = [&](unsigned number) {
    Value *wide = CreateFPExt(original.getOperand(number), floats);
    return floats->isVectorTy() ? withoutSubnormals(wide) : wide;
  };
  Value *left = operand(0);
  return CreateBinOp(cast<BinaryOperator>(original).getOpcode(), left,
                     operand(1));
}

/// tileproof/core.h describes the bits of a mode. Those of a float are a sign
/// and a magnitude, so up and down change places for a negative one.
Value *BFloatBuilder::round(Value *value) {
  static_assert(offsetof(TileproofCore, rounding) == 0);
  Value *mode = CreateLoad(
      getInt32Ty(),
      original.getModule()->getOrInsertGlobal("tileproofCore", getInt8Ty()));
  if (auto *vector = dyn_cast<VectorType>(words))
    mode = CreateVectorSplat(vector->getElementCount(), mode);
  Value *bits = CreateBitCast(withoutSubnormals(value), words);
  Value *byParity = bit(mode, 2);
  Value *byDirection = CreateXor(CreateOr(bit(mode, 1), byParity), 1);
  Value *up = CreateXor(CreateAnd(bit(bits, 31), byDirection), bit(mode, 0));
  up = CreateXor(up, CreateAnd(bit(bits, 16), byParity));
  Value *isNearest = CreateIsNotNull(bit(mode, 3));
  Value *bias = CreateAdd(up, word(0x7fff));
  bias = CreateSelect(isNearest, bias, CreateMul(up, word(0xffff)));
  Value *rounded = CreateAdd(bits, bias);
  Value *quiet = CreateOr(bits, 0x400000);
  Value *chosen = CreateSelect(CreateFCmpUNO(value, value), quiet, rounded);
  return CreateBitCast(
      CreateTrunc(CreateLShr(chosen, 16), words->getWithNewBitWidth(16)),
      original.getType());
}

Value *BFloatBuilder::run() {
  Value *value = unrounded();
  Value *rounded = round(value);
  if (floats->isVectorTy())
    return rounded;
  Value *folded = CreateFPTrunc(value, original.getType());
  return CreateSelect(CreateIntrinsic(Intrinsic::is_constant, floats, value),
                      folded, rounded);
}

bool roundsToBFloat(const Instruction &instruction) {
  return instruction.getType()->getScalarType()->isBFloatTy() &&
         isa<FPTruncInst, SIToFPInst, UIToFPInst, BinaryOperator>(instruction);
}

} // namespace

void roundBFloatsByMode(Module &module) {
  SmallVector<Instruction *> found;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (roundsToBFloat(instruction))
        found.push_back(&instruction);
  for (Instruction *instruction : found) {
    instruction->replaceAllUsesWith(BFloatBuilder(*instruction).run());
    instruction->eraseFromParent();
  }
}

} // namespace tileproof
