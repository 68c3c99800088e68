#include "Exec/Estimate/InstructionSteps.h"

#include "Exec/Estimate/Marks.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace tileproof::estimate {
namespace {

// The cycles of the compiler's routines. The first follows from a measurement,
// and the second from its 32 steps; the others are assumed.
constexpr double floatProductCycles = 100;
constexpr double divisionCycles = 50;
constexpr double floatQuotientCycles = 200;
constexpr double floatComparisonCycles = 25;
constexpr double floatConversionCycles = 40;
constexpr double libraryCallCycles = 500;
constexpr double productLatency = 2;
constexpr double signedShiftLatency = 4;

double bytesOf(Type *type, const Instruction &at) {
  return type->isSized()
             ? static_cast<double>(at.getDataLayout().getTypeStoreSize(type))
             : 0;
}

const Step *apiStepOf(const Value *value, const ChipCode &code) {
  const auto *call = dyn_cast<CallInst>(value);
  if (!call || !call->getCalledFunction())
    return nullptr;
  auto found = code.steps.find(call->getCalledFunction()->getName());
  return found == code.steps.end() ? nullptr : &found->second;
}

/// Whether it only gives another name to the register that is its operand.
bool renames(const Value *value, const ChipCode &code) {
  const Step *step = apiStepOf(value, code);
  return isa<BitCastInst>(value) || (step && step->latency == 0);
}

const Value *originOf(const Value *value, const ChipCode &code) {
  while (renames(value, code) && cast<User>(value)->getNumOperands() > 0 &&
         !isa<Function>(cast<User>(value)->getOperand(0)))
    value = cast<User>(value)->getOperand(0);
  return value;
}

bool allUsers(const Value *value, const ChipCode &code,
              function_ref<bool(const User *)> test) {
  return !value->use_empty() && all_of(value->users(), [&](const User *user) {
    return renames(user, code) ? allUsers(user, code, test) : test(user);
  });
}

/// Such a load goes straight to an accumulator.
bool isOnlyWidened(const Value *load, const ChipCode &code) {
  return isa<LoadInst>(load) && allUsers(load, code, [&](const User *user) {
           const Step *step = apiStepOf(user, code);
           return step && step->role == Step::Widens;
         });
}

/// A compiler may keep a local variable in registers, and the core's modes are
/// no memory at all.
Step adjustedFor(const Value *address, Step access) {
  const Value *object = getUnderlyingObject(address);
  if (object->getName().starts_with("tileproof") && isa<GlobalValue>(object))
    return CoreModel::scalar();
  if (isa<AllocaInst>(object))
    access.least = {};
  return access;
}

bool isAligned(double bytes, MaybeAlign alignment) {
  // Block floats come through a queue that needs no alignment.
  return bytes < narrowestVectorBytes ||
         !isPowerOf2_64(static_cast<uint64_t>(bytes)) ||
         alignment.valueOrOne().value() >= narrowestVectorBytes;
}

double copiedBytes(const MemIntrinsic &copy) {
  std::optional<APInt> length = copy.getLengthInBytes();
  return length && length->ule(longestInlineCopy)
             ? static_cast<double>(length->getZExtValue())
             : 0;
}

Step ofApi(const CallInst &call, Step step, const FunctionFacts &facts) {
  bool isFolded =
      step.role == Step::Widens
          ? isOnlyWidened(originOf(call.getArgOperand(0), facts.code),
                          facts.code)
          : step.role == Step::Narrows &&
                allUsers(&call, facts.code, IsaPred<StoreInst>);
  if (isFolded) {
    step.busy = {};
    step.latency = 1;
  }
  return step;
}

Step floatRoutine(double cycles, const Instruction &instruction) {
  bool isDouble = instruction.getType()->isDoubleTy() ||
                  instruction.getOperand(0)->getType()->isDoubleTy();
  return CoreModel::routine(isDouble ? 2 * cycles : cycles, Remedy::AvoidFloat);
}

Step ofCall(const CallInst &call, const FunctionFacts &facts) {
  if (const Step *step = apiStepOf(&call, facts.code))
    return ofApi(call, *step, facts);
  if (const auto *copy = dyn_cast<MemIntrinsic>(&call)) {
    double bytes = copiedBytes(*copy);
    return bytes == 0 ? CoreModel::routine(2 * jumpCycles)
                      : adjustedFor(
                            copy->getDest(),
                            facts.core.store(
                                bytes, isAligned(bytes, copy->getDestAlign())));
  }
  const Function *callee = call.getCalledFunction();
  StringRef name = callee ? callee->getName() : "";
  if (call.isInlineAsm() || name == restrictMark ||
      (isa<IntrinsicInst>(call) && call.getType()->isVoidTy()))
    return {};
  if (usesPort(name) || isBarrier(name))
    return CoreModel::move(1);
  if (!call.getType()->isFloatingPointTy() || !callee ||
      !callee->isDeclaration())
    return isa<IntrinsicInst>(call) ? CoreModel::scalar(2)
                                    : CoreModel::routine(2 * jumpCycles);
  if (is_contained({Intrinsic::fabs, Intrinsic::copysign},
                   call.getIntrinsicID()))
    return CoreModel::scalar();
  return CoreModel::routine(name.contains("min") || name.contains("max")
                                ? floatComparisonCycles
                                : libraryCallCycles,
                            Remedy::AvoidFloat);
}

std::optional<Step> ofFloat(const Instruction &instruction,
                            const CoreModel &core) {
  bool isDouble = instruction.getType()->isDoubleTy();
  switch (instruction.getOpcode()) {
  case Instruction::FAdd:
  case Instruction::FSub:
    return isDouble ? floatRoutine(floatProductCycles / 2, instruction)
                    : core.scalarFloat();
  case Instruction::FPTrunc:
    return core.scalarFloat();
  case Instruction::FMul:
    return floatRoutine(floatProductCycles, instruction);
  case Instruction::FDiv:
  case Instruction::FRem:
    return floatRoutine(floatQuotientCycles, instruction);
  case Instruction::FCmp:
    return floatRoutine(floatComparisonCycles, instruction);
  case Instruction::FPToSI:
  case Instruction::FPToUI:
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return core.hasScalarFunctions()
               ? CoreModel::scalar(productLatency)
               : floatRoutine(floatConversionCycles, instruction);
  default:
    return std::nullopt;
  }
}

/// Whether it only steps with an innermost loop, or decides its end. Loads,
/// stores and the loop's own hardware do that on the side.
bool onlyCounts(Instruction &instruction, const FunctionFacts &facts) {
  const Loop *loop = facts.loops.getLoopFor(instruction.getParent());
  if (!loop || !loop->isInnermost())
    return false;
  if (&instruction == loop->getLatchCmpInst())
    return facts.evolution.hasLoopInvariantBackedgeTakenCount(loop);
  if (!facts.evolution.isSCEVable(instruction.getType()))
    return false;
  const SCEV *value = facts.evolution.getSCEV(&instruction);
  return facts.evolution.hasComputableLoopEvolution(value, loop) ||
         facts.evolution.isLoopInvariant(value, loop);
}

bool isFusedProduct(const Value *value) {
  const auto *product = dyn_cast<BinaryOperator>(value);
  return product && product->getOpcode() == Instruction::Mul &&
         product->hasOneUse();
}

/// Only one of two values from memory surely remains, and counts as work.
Step ofProduct(const Instruction &product, const CoreModel &core) {
  std::array<Element, 2> factors;
  for (auto [factor, value] : zip(factors, product.operand_values())) {
    const auto *extension = dyn_cast<CastInst>(value);
    const Value *source = extension ? extension->getOperand(0) : value;
    if (!isa<LoadInst>(source))
      return CoreModel::scalar(productLatency);
    factor.bits = source->getType()->getScalarSizeInBits();
  }
  Step step = CoreModel::scalar(productLatency, /*isCertain=*/true);
  step.macs = 1;
  step.macCycles = core.instruction(factors[0], factors[1], 1).macCycles;
  return step;
}

Step ofInteger(Instruction &instruction, const FunctionFacts &facts) {
  // A shift, after a correction for the sign.
  if (PatternMatch::match(&instruction,
                          PatternMatch::m_SDiv(PatternMatch::m_Value(),
                                               PatternMatch::m_Power2())))
    return CoreModel::scalar(signedShiftLatency);
  if (instruction.isIntDivRem())
    return CoreModel::routine(divisionCycles, Remedy::AvoidDivision);
  if (isa<CastInst, FreezeInst, ExtractValueInst, InsertValueInst>(
          instruction) ||
      isInApi(instruction, facts.headers) || onlyCounts(instruction, facts))
    return {};
  if (const auto *address = dyn_cast<GetElementPtrInst>(&instruction))
    return address->hasAllConstantIndices() ? Step() : CoreModel::scalar();
  if (instruction.getOpcode() == Instruction::Mul)
    return ofProduct(instruction, facts.core);
  // The scalar unit multiplies and adds in one instruction.
  if (instruction.getOpcode() == Instruction::Add &&
      any_of(instruction.operand_values(), isFusedProduct))
    return {.latency = 1};
  return CoreModel::scalar();
}

} // namespace

bool isInApi(const Instruction &instruction, StringRef headers) {
  const DILocation *at = instruction.getDebugLoc();
  if (!at)
    return false;
  SmallString<256> path = at->getFilename();
  sys::path::make_absolute(at->getDirectory(), path);
  return path.starts_with(headers);
}

Step sourceStepOf(const Instruction &copy, const FunctionFacts &facts) {
  const auto &transfer = cast<MemTransferInst>(copy);
  double bytes = copiedBytes(transfer);
  if (bytes == 0)
    return {};
  return adjustedFor(
      transfer.getSource(),
      facts.core.load(bytes, isAligned(bytes, transfer.getSourceAlign()),
                      bytes < narrowestVectorBytes));
}

Step stepOf(Instruction &instruction, const FunctionFacts &facts) {
  if (const auto *call = dyn_cast<CallInst>(&instruction))
    return ofCall(*call, facts);
  if (const Value *address = getLoadStorePointerOperand(&instruction)) {
    double bytes = bytesOf(getLoadStoreType(&instruction), instruction);
    bool aligned = isAligned(bytes, getLoadStoreAlignment(&instruction));
    return adjustedFor(
        address,
        isa<StoreInst>(instruction)
            ? facts.core.store(bytes, aligned)
            : facts.core.load(bytes, aligned,
                              bytes < narrowestVectorBytes ||
                                  isOnlyWidened(&instruction, facts.code)));
  }
  if (instruction.isTerminator() || isa<PHINode, AllocaInst>(instruction))
    return {};
  if (isa<ExtractElementInst, InsertElementInst>(instruction))
    return CoreModel::move(1);
  // Wide integers and shuffles are what is left of copies between registers.
  if (double bytes = bytesOf(instruction.getType(), instruction);
      bytes >= narrowestVectorBytes)
    return instruction.getType()->isVectorTy() &&
                   isa<BinaryOperator>(instruction)
               ? CoreModel::move(bytes)
               : Step();
  if (std::optional<Step> step = ofFloat(instruction, facts.core))
    return *step;
  return ofInteger(instruction, facts);
}

} // namespace tileproof::estimate
