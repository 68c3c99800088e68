#include "Exec/Native/CallingConvention.h"

#include "Support/Wording.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace tileproof {
namespace {

constexpr unsigned pointerRegisters = 6;
constexpr unsigned scalarRegisters = 8;
constexpr unsigned scalarRegisterBits = 32;

/// An operand, a parameter or a result, as the chip sees it.
struct Passed {
  enum Kind : uint8_t { Pointer, Integer, Float, Other };

  Kind kind = Other;
  /// Zero for an integer that is as wide as the other side takes it to be.
  unsigned bits = 0;
  std::string name;

  bool isScalar() const { return kind == Integer || kind == Float; }
};

Passed passedAs(Type type) {
  if (isa<BaseMemRefType, LLVM::LLVMPointerType>(type))
    return {Passed::Pointer, scalarRegisterBits, "pointer"};
  if (!type.isIntOrIndexOrFloat())
    return {Passed::Other, 0, debugString(type)};
  return {isa<FloatType>(type) ? Passed::Float : Passed::Integer,
          type.isIndex() ? 0 : type.getIntOrFloatBitWidth(), debugString(type)};
}

/// Null for what is neither a pointer nor a scalar.
Type hostTypeOf(StringRef spelling, MLIRContext *context) {
  if (unsigned bits = 0; spelling.starts_with('i') &&
                         !spelling.drop_front().getAsInteger(10, bits))
    return IntegerType::get(context, bits);
  return llvm::StringSwitch<Type>(spelling)
      .Case("long", IntegerType::get(context, 64))
      .Case("bfloat", BFloat16Type::get(context))
      .Case("half", Float16Type::get(context))
      .Case("float", Float32Type::get(context))
      .Case("double", Float64Type::get(context))
      .Default(nullptr);
}

Passed passedAs(const std::string &spelling, MLIRContext *context) {
  if (spelling == "ptr")
    return {Passed::Pointer, scalarRegisterBits, "pointer"};
  if (spelling == "long")
    return {Passed::Integer, 0, spelling};
  Type type = hostTypeOf(spelling, context);
  return type ? passedAs(type) : Passed{Passed::Other, 0, spelling};
}

/// Gives each scalar of open width that of the other side's scalar of its rank.
void settleWidths(MutableArrayRef<Passed> given,
                  MutableArrayRef<Passed> taken) {
  auto scalars = [](MutableArrayRef<Passed> all) {
    return llvm::make_filter_range(
        all, [](const Passed &each) { return each.isScalar(); });
  };
  for (auto [one, other] : llvm::zip(scalars(given), scalars(taken))) {
    unsigned bits = std::max({one.bits, other.bits, scalarRegisterBits});
    for (Passed *each : {&one, &other})
      each->bits = each->bits == 0 ? bits : each->bits;
  }
}

enum class Home : uint8_t { PointerRegister, ScalarRegister, Stack, Vector };

/// Where each value starts: a register's number, or a word of the stack.
std::vector<std::pair<Home, unsigned>> assignPlaces(ArrayRef<Passed> values) {
  std::vector<std::pair<Home, unsigned>> places;
  std::map<Home, unsigned> used;
  for (const Passed &value : values) {
    unsigned words = value.bits > scalarRegisterBits ? 2 : 1;
    Home home = Home::Stack;
    if (value.kind == Passed::Other)
      home = Home::Vector;
    else if (value.kind == Passed::Pointer &&
             used[Home::PointerRegister] < pointerRegisters)
      home = Home::PointerRegister;
    else if (value.isScalar() &&
             used[Home::ScalarRegister] + words <= scalarRegisters)
      home = Home::ScalarRegister;
    places.emplace_back(home, used[home]);
    used[home] += words;
  }
  return places;
}

/// Narrow integers fill their register, and real designs mix their widths.
CallPlan::Fit fitOf(const Passed &given, const Passed &taken) {
  if (given.kind == Passed::Other || taken.kind == Passed::Other)
    return given.kind == taken.kind && StringRef(taken.name).starts_with('<')
               ? CallPlan::Agrees
               : CallPlan::Unknown;
  if (given.isScalar() != taken.isScalar())
    return CallPlan::Breaks;
  if (given.name == taken.name)
    return CallPlan::Agrees;
  if (given.kind == Passed::Float)
    return taken.kind == Passed::Integer && given.bits == taken.bits
               ? CallPlan::Works
               : CallPlan::Breaks;
  if (taken.kind == Passed::Float)
    return given.bits >= taken.bits ? CallPlan::Works : CallPlan::Breaks;
  return taken.bits > std::max(given.bits, scalarRegisterBits)
             ? CallPlan::Breaks
             : CallPlan::Agrees;
}

void worsen(CallPlan &plan, CallPlan::Fit fit, std::string why) {
  if (fit <= plan.fit)
    return;
  plan.fit = fit;
  plan.why = std::move(why);
}

void planResult(CallPlan &plan, FunctionType declared,
                const KernelFunction &function) {
  if (declared.getNumResults() == 0)
    return;
  if (function.result == "void")
    return worsen(plan, CallPlan::Breaks, "it returns nothing");
  Passed given = passedAs(function.result, declared.getContext());
  Passed taken = passedAs(declared.getResult(0));
  settleWidths(given, taken);
  if (given.kind == Passed::Other && taken.kind == Passed::Other)
    taken.name = given.name;
  worsen(
      plan,
      declared.getNumResults() > 1 ? CallPlan::Unknown : fitOf(given, taken),
      cat("the bits of its ", given.name, " result are taken as ", taken.name));
}

/// Keeps the low bits, and fills the others as an integer would.
Value reinterpret(OpBuilder &builder, Value value, Type type, bool isUnsigned) {
  Location at = value.getLoc();
  auto bitsOf = [&](Type of) {
    return builder.getIntegerType(of.isIndex() ? 64
                                               : of.getIntOrFloatBitWidth());
  };
  auto recast = [&](Type to) {
    Type from = value.getType();
    if (from == to)
      return;
    if (from.isIndex() || to.isIndex())
      value = arith::IndexCastOp::create(builder, at, to, value);
    else if (isa<FloatType>(from) || isa<FloatType>(to))
      value = arith::BitcastOp::create(builder, at, to, value);
    else
      value = UnrealizedConversionCastOp::create(builder, at, to, value)
                  .getResult(0);
  };
  IntegerType from = bitsOf(value.getType());
  IntegerType to = bitsOf(type);
  recast(from);
  if (to.getWidth() < from.getWidth())
    value = arith::TruncIOp::create(builder, at, to, value);
  else if (to != from && isUnsigned)
    value = arith::ExtUIOp::create(builder, at, to, value);
  else if (to != from)
    value = arith::ExtSIOp::create(builder, at, to, value);
  recast(type);
  return value;
}

/// What a parameter gets: the operand's bits, or zeros for want of them.
Value deliver(OpBuilder &builder, Location at, Value operand,
              const std::string &parameter) {
  Type type = hostTypeOf(parameter, builder.getContext());
  if (!operand && !type)
    return LLVM::ZeroOp::create(
        builder, at, LLVM::LLVMPointerType::get(builder.getContext()));
  if (!operand)
    return arith::ConstantOp::create(builder, at, builder.getZeroAttr(type));
  if (!type || (type.isInteger() && operand.getType().isIntOrIndex()))
    return operand;
  return reinterpret(builder, operand, type, /*isUnsigned=*/true);
}

/// Gives the type of the new call.
FunctionType adaptCall(func::CallOp call, const KernelFunction &function,
                       const CallPlan &plan) {
  OpBuilder builder(call);
  Location at = call.getLoc();
  SmallVector<Value> operands;
  for (auto [source, parameter] : llvm::zip(plan.sources, function.parameters))
    operands.push_back(deliver(
        builder, at, source ? call.getOperand(*source) : Value(), parameter));
  SmallVector<Type> results(call.getResultTypes());
  Type returned = hostTypeOf(function.result, call.getContext());
  bool converts =
      returned && !results.empty() && results[0].isIntOrIndexOrFloat();
  if (converts)
    results[0] = returned;
  auto adapted =
      func::CallOp::create(builder, at, call.getCallee(), results, operands);
  if (converts)
    call.getResult(0).replaceAllUsesWith(
        reinterpret(builder, adapted.getResult(0), call.getType(0),
                    function.resultIsUnsigned));
  else
    call->replaceAllUsesWith(adapted);
  call.erase();
  return adapted.getCalleeType();
}

} // namespace

CallPlan planCall(FunctionType declared, const KernelFunction &function) {
  auto given = llvm::map_to_vector(declared.getInputs(),
                                   [](Type type) { return passedAs(type); });
  SmallVector<Passed> taken;
  for (const std::string &parameter : function.parameters)
    if (parameter != "...")
      taken.push_back(passedAs(parameter, declared.getContext()));
  settleWidths(given, taken);
  auto filled = assignPlaces(given);
  bool passesVectors = llvm::any_of(
      given, [](const Passed &each) { return each.kind == Passed::Other; });

  CallPlan plan;
  for (auto [number, place] : llvm::enumerate(assignPlaces(taken))) {
    const Passed &parameter = taken[number];
    std::string subject =
        cat("its ", ordinal(number + 1), " parameter (", parameter.name, ")");
    auto grade = [&, isUsed = function.usedParameters[number] ==
                              '1'](CallPlan::Fit fit, const std::string &gets) {
      bool harmless = fit == CallPlan::Breaks && !isUsed;
      worsen(plan, harmless ? CallPlan::Works : fit,
             cat(subject, harmless ? ", which it does not use," : "", " gets ",
                 gets));
    };
    std::optional<unsigned> &source = plan.sources.emplace_back();
    auto found = llvm::find(filled, place);
    if (found == filled.end()) {
      grade(parameter.kind == Passed::Other || passesVectors ? CallPlan::Unknown
                                                             : CallPlan::Breaks,
            "no operand of its own");
      continue;
    }
    auto index = static_cast<unsigned>(found - filled.begin());
    std::string operand = cat("the ", ordinal(index + 1), " operand");
    grade(fitOf(given[index], parameter),
          cat("the bits of ", operand, " (", given[index].name, ")"));
    if (index != number)
      grade(CallPlan::Works,
            cat(operand,
                ", as pointers and scalars are passed in separate registers"));
    if (given[index].isScalar() == parameter.isScalar())
      source = index;
  }
  planResult(plan, declared, function);
  return plan;
}

void adaptCalls(ModuleOp core, ArrayRef<const Kernel *> kernels) {
  SmallVector<func::CallOp> calls;
  core.walk([&](func::CallOp call) { calls.push_back(call); });
  for (func::CallOp call : calls) {
    const KernelFunction *function = findFunction(kernels, call.getCallee());
    auto callee = core.lookupSymbol<func::FuncOp>(call.getCallee());
    if (!function || !callee || !callee.isDeclaration() ||
        llvm::is_contained(function->parameters, "..."))
      continue;
    CallPlan plan = planCall(call.getCalleeType(), *function);
    if (plan.fit == CallPlan::Unknown)
      continue;
    callee.removeArgAttrsAttr();
    callee.removeResAttrsAttr();
    callee.setFunctionType(adaptCall(call, *function, plan));
  }
}

} // namespace tileproof
