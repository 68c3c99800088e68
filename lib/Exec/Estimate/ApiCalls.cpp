#include "Exec/Estimate/ApiCalls.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace tileproof::estimate {
namespace {

using llvm::StringRef;

/// What the scalar inverse and root take where they are software; assumed.
constexpr double softwareFunctionCycles = 150;
constexpr double scalarFunctionLatency = 4;
/// Smaller parts of a vector are no registers of their own.
constexpr double smallestRegisterBytes = 32;
/// The radix follows.
constexpr llvm::StringLiteral fftStagePrefix = "fft_dit_r";

class Classifier {
public:
  Classifier(const ApiSignature &signature, ApiBody body, const CoreModel &core)
      : signature(signature), name(signature.name), body(body), core(core) {
    for (const Operand &each : signature.parameters)
      if (each.kind != Operand::Accumulator)
        factors.push_back(each);
    auto found = std::ranges::find(factors, Operand::Vector, &Operand::kind);
    if (found != factors.end())
      vector = *found;
    else if (!signature.parameters.empty())
      vector = signature.parameters.front();
    hasAccumulator = factors.size() < signature.parameters.size();
  }

  std::optional<ApiCall> run() const;

private:
  bool is(std::initializer_list<StringRef> names) const {
    return llvm::is_contained(names, name);
  }
  bool multiplies() const { return is({"mul", "negmul", "mac", "msc"}); }
  ApiCall::Accumulator leadingAccumulator() const {
    return hasAccumulator ? ApiCall::First : ApiCall::None;
  }
  Element argumentElement() const {
    return elementOf(signature.arguments.empty() ? "" : signature.arguments[0]);
  }
  Element factorElement(size_t index) const;
  Step conversion(const Operand &accumulator, Element to) const;

  std::optional<ApiCall> ofParts() const;
  std::optional<ApiCall> ofMember() const;
  std::optional<ApiCall> ofMatrix() const;
  std::optional<ApiCall> ofSliding() const;
  std::optional<ApiCall> ofIntrinsic() const;
  std::optional<ApiCall> ofSelectedProduct() const;
  std::optional<ApiCall> ofMemory() const;
  std::optional<ApiCall> ofArithmetic() const;
  std::optional<Step> ofLanes() const;
  std::optional<Step> ofFunction() const;

  const ApiSignature &signature;
  StringRef name;
  ApiBody body;
  const CoreModel &core;
  /// The parameters that are no accumulators.
  std::vector<Operand> factors;
  /// The first that is a vector, or else the first of all.
  Operand vector;
  bool hasAccumulator = false;
};

/// A scalar is made a vector of the other factor's kind.
Element Classifier::factorElement(size_t index) const {
  if (index >= factors.size())
    return vector.element;
  const Operand &factor = factors[index];
  return factor.kind == Operand::Vector ||
                 factor.element.isFloating() == vector.element.isFloating()
             ? factor.element
             : vector.element;
}

Step Classifier::conversion(const Operand &accumulator, Element to) const {
  if (to.kind == Element::Float)
    return CoreModel::move(accumulator.lanes * wordBytes);
  return core.narrow(accumulator.lanes * to.bytes());
}

/// These only give other names to registers.
std::optional<ApiCall> Classifier::ofParts() const {
  if (is({"upd_all", "grow", "split", "cast_to", "vector_cast", "to_accum",
          "to_native", "zeros", "cleared", "undefined"}))
    return ApiCall{};
  if (!is({"extract", "insert", "concat", "grow_replicate", "grow_extract"}))
    return std::nullopt;
  auto part = std::ranges::find(factors, Operand::Vector, &Operand::kind);
  double bytes = part == factors.end() ? body.bytes : part->bytes();
  if (is({"extract", "grow_extract"}) && signature.scopeArguments.size() > 1 &&
      !signature.arguments.empty())
    bytes = numberOf(signature.arguments[0]) *
            elementOf(signature.scopeArguments[1]).bytes();
  if (bytes >= smallestRegisterBytes && name != "grow_replicate")
    return ApiCall{};
  return ApiCall{{CoreModel::move(body.bytes)}};
}

std::optional<ApiCall> Classifier::ofMember() const {
  const Operand &object = signature.object;
  if (is({"get", "set", "push"}))
    return ApiCall{{CoreModel::move(1)}};
  if (is({"unpack", "unpack_sign"}))
    return ApiCall{{CoreModel::move(2 * object.bytes())}};
  if (is({"pack", "pack_sign"}))
    return ApiCall{{core.narrow(object.bytes() / 2)}};
  if (is({"to_vector", "to_vector_sign"}))
    return ApiCall{{conversion(object, argumentElement())}};
  if (is({"from_vector", "from_vector_sign"}) ||
      (name == "accum" && vector.kind == Operand::Vector &&
       vector.lanes == object.lanes))
    return ApiCall{{core.widen(vector.bytes())}, ApiCall::None, false};
  if (name == "vector" && hasAccumulator && vector.lanes == object.lanes)
    return ApiCall{{conversion(vector, object.element)}, ApiCall::None, false};
  return std::nullopt;
}

std::optional<ApiCall> Classifier::ofMatrix() const {
  const std::vector<std::string> &arguments = signature.scopeArguments;
  if (arguments.size() < 5)
    return std::nullopt;
  MatrixShape shape = {numberOf(arguments[0]), numberOf(arguments[1]),
                       numberOf(arguments[2])};
  if (name == "to_vector")
    return ApiCall{
        {conversion({.lanes = shape.m * shape.n}, argumentElement())}};
  if (name == "mmul")
    return ApiCall{
        {vector.kind == Operand::Vector ? core.widen(vector.bytes()) : Step()},
        ApiCall::None,
        false};
  if (!multiplies())
    return std::nullopt;
  if (body.isSparse)
    shape.k /= 2;
  Element a = elementOf(arguments[3]);
  bool accumulates = is({"mac", "msc"});
  return ApiCall{
      core.matrixProduct(a, elementOf(arguments[4]), shape,
                         body.usesBlockFloats && a.kind == Element::BFloat),
      accumulates ? ApiCall::First : ApiCall::None, accumulates};
}

std::optional<ApiCall> Classifier::ofSliding() const {
  const std::vector<std::string> &arguments = name.starts_with("sliding_")
                                                  ? signature.arguments
                                                  : signature.scopeArguments;
  auto vectors =
      llvm::to_vector(llvm::make_filter_range(factors, [](const Operand &each) {
        return each.kind == Operand::Vector;
      }));
  if (arguments.size() < 2 || vectors.size() < 2)
    return std::nullopt;
  return ApiCall{core.slidingProduct(vectors[0].element, vectors[1].element,
                                     numberOf(arguments[0]),
                                     numberOf(arguments[1])),
                 leadingAccumulator()};
}

/// Such as `mac_4x8_8x4`, `mul_elem_16_2` and `mac_conv_32x8_conf`.
std::optional<ApiCall> Classifier::ofIntrinsic() const {
  auto [verb, shape] = name.split('_');
  std::vector<double> sizes;
  for (StringRef rest = shape.drop_until(llvm::isDigit); !rest.empty();
       rest = rest.drop_while(llvm::isDigit).drop_until(llvm::isDigit))
    sizes.push_back(numberOf(rest));
  if (sizes.empty() || !(verb.ends_with("mul") || verb.ends_with("mac") ||
                         verb.ends_with("msc")))
    return std::nullopt;
  ApiCall::Accumulator accumulator =
      hasAccumulator ? ApiCall::Last : ApiCall::None;
  Element b = factorElement(1);
  for (const Operand &each : factors)
    b = each.kind == Operand::Vector ? each.element : b;
  if (shape.starts_with("elem") && sizes.size() == 1)
    return ApiCall{core.product(vector.element, b, sizes[0]), accumulator};
  double macs = sizes[0] * (sizes.size() > 1 ? sizes[1] : 1) *
                (sizes.size() > 3 ? sizes[3] : 1);
  if (body.isSparse)
    macs /= 2;
  return ApiCall{{core.instruction(vector.element, b, macs)}, accumulator};
}

/// AIE1's, such as `mac16`, `lmul8_sym` and `fpmsc`. Each is one instruction,
/// which also selects the lanes of its factors.
std::optional<ApiCall> Classifier::ofSelectedProduct() const {
  static const llvm::Regex form("^(fp(mul|neg_mul|mac|msc)|l?(mul|negmul|mac|"
                                "msc)(2|4|8|16))(_sym|_antisym)?(_[cn]+)?$");
  if (!form.match(name))
    return std::nullopt;
  bool accumulates = name.contains("mac") || name.contains("msc");
  std::vector<Element> buffers;
  for (const Operand &each :
       llvm::ArrayRef(signature.parameters).drop_front(accumulates))
    if (each.kind == Operand::Vector)
      buffers.push_back(each.element);
  if (buffers.empty())
    return std::nullopt;
  return ApiCall{{core.instruction(buffers.front(), buffers.back())},
                 accumulates ? ApiCall::First : ApiCall::None};
}

/// The loads that are no plain copy of bytes.
std::optional<ApiCall> Classifier::ofMemory() const {
  constexpr double entriesOfIntrinsic = 8;
  if (is({"fetch", "compute"}))
    return ApiCall{{core.lookup(vector.lanes)}};
  if (name == "load_entries")
    return ApiCall{{CoreModel::tableLoad(entriesOfIntrinsic)}};
  if (name == "pop" && body.isSparse)
    return ApiCall{.recipe = {core.load(body.bytes / 2, /*isAligned=*/true,
                                        /*needsSlotA=*/false)},
                   .advancesObject = true};
  return std::nullopt;
}

std::optional<ApiCall> Classifier::ofArithmetic() const {
  if (multiplies())
    return ApiCall{
        core.product(factorElement(0), factorElement(1), vector.lanes),
        leadingAccumulator()};
  if (is({"upshift", "downshift", "logical_downshift"}))
    return ApiCall{{core.narrow(vector.bytes()), core.widen(vector.bytes())}};
  if (!is({"add", "sub", "saturating_add", "saturating_sub"}))
    return std::nullopt;
  if (vector.element.isFloating()) {
    Recipe recipe = core.floatSum(vector.element, vector.lanes, hasAccumulator);
    if (vector.kind != Operand::Vector)
      recipe.before.reset();
    return ApiCall{recipe, leadingAccumulator()};
  }
  if (!hasAccumulator)
    return ApiCall{{CoreModel::move(vector.bytes(), 1, /*isCertain=*/true)}};
  constexpr Element half = {Element::Integer, 16};
  Recipe recipe = core.product(half, half, vector.lanes);
  recipe.main.macs = recipe.main.macCycles = 0;
  if (vector.kind == Operand::Vector)
    recipe.before = core.widen(vector.bytes());
  return ApiCall{recipe, ApiCall::First};
}

std::optional<Step> Classifier::ofLanes() const {
  // The move slot compares integers and bfloat16, but no floats.
  double rounds = vector.element.kind == Element::Float ? 4 : 1;
  if (is({"min", "max", "maxdiff", "min_cmp", "max_cmp"}))
    return CoreModel::move(vector.bytes(), rounds, /*isCertain=*/true);
  if (is({"lt", "le", "gt", "ge", "eq", "neq"}))
    return CoreModel::move(vector.bytes(), rounds);
  if (is({"clamp", "equal", "not_equal"}))
    return CoreModel::move(vector.bytes(), 2 * rounds);
  if (is({"select", "bit_and", "bit_or", "bit_xor"}))
    return CoreModel::move(vector.bytes(), 1, /*isCertain=*/true);
  if (name.starts_with("shuffle") || name.starts_with("filter_") ||
      is({"bit_not", "neg", "abs", "shift_bytes", "rearrange", "real", "imag",
          "conj", "from_parts"}))
    return CoreModel::move(vector.bytes());
  if (name.starts_with("interleave_")) {
    Step step = CoreModel::move(vector.bytes());
    step.busy[Limit::MoveSlot] *= 2;
    return step;
  }
  if (is({"transpose", "reverse"}))
    return CoreModel::move(vector.bytes(), vector.bytes() > 64 ? 2 : 1);
  if (is({"reduce_add", "reduce_mul", "reduce_min", "reduce_max"}))
    return core.reduction(vector.element, vector.lanes,
                          is({"reduce_add", "reduce_mul"}));
  return std::nullopt;
}

std::optional<Step> Classifier::ofFunction() const {
  bool isScalar = vector.kind == Operand::Other;
  if (is({"to_fixed", "to_float"}))
    return isScalar ? CoreModel::scalar(scalarFunctionLatency)
                    : core.series(vector.lanes, 3);
  if (name == "bfloat16_to_int")
    return core.narrow(vector.bytes());
  if (is({"tanh", "exp2"}))
    return CoreModel::move(vector.lanes * wordBytes);
  if (!is({"inv", "invsqrt", "sqrt", "sin", "cos"}))
    return std::nullopt;
  if (!core.hasScalarFunctions() && isScalar)
    return CoreModel::routine(softwareFunctionCycles);
  if (!core.hasScalarFunctions() || vector.element.kind == Element::BFloat)
    return core.series(vector.lanes, 5);
  // One lane after another goes through the scalar unit.
  Step step = CoreModel::scalar(scalarFunctionLatency);
  step.busy[Limit::ScalarSlot] = vector.lanes;
  step.busy[Limit::MoveSlot] = isScalar ? 0 : 2 * vector.lanes;
  return step;
}

std::optional<ApiCall> Classifier::run() const {
  StringRef scope = signature.scope;
  if (scope.empty() && vector.kind != Operand::Other)
    if (std::optional<ApiCall> call = ofIntrinsic())
      return call;
  if (scope.empty())
    if (std::optional<ApiCall> call = ofSelectedProduct())
      return call;
  if (!scope.empty() && !scope.starts_with("aie"))
    return std::nullopt;
  if (name == "approximate" || name.starts_with(fftStagePrefix))
    return ApiCall{};
  if (scope == "aie::mask")
    return std::nullopt;
  if (std::optional<ApiCall> call = ofParts())
    return call;
  if (signature.object.kind != Operand::Other)
    return ofMember();
  if (scope == "aie::mmul")
    return ofMatrix();
  if ((scope.contains("sliding_") && multiplies()) ||
      is({"sliding_mul", "sliding_mac"}))
    return ofSliding();
  if (std::optional<ApiCall> call = ofMemory())
    return call;
  if (name.starts_with("to_v") && name.ends_with("bfloat16"))
    return ApiCall{{conversion(vector, elementOf(name))}};
  if (name == "broadcast")
    return ApiCall{{CoreModel::move(1)}};
  if (std::optional<Step> step = ofFunction())
    return ApiCall{{*step}};
  if (vector.kind == Operand::Other)
    return std::nullopt;
  if (std::optional<Step> step = ofLanes())
    return ApiCall{{*step}};
  return ofArithmetic();
}

} // namespace

std::optional<ApiCall> classify(const ApiSignature &signature, ApiBody body,
                                const CoreModel &core) {
  return Classifier(signature, body, core).run();
}

std::optional<ScaledCall> classifyScaled(StringRef mangled,
                                         const CoreModel &core) {
  std::optional<ApiSignature> signature = mangled.contains(fftStagePrefix)
                                              ? ApiSignature::parse(mangled)
                                              : std::nullopt;
  if (!signature || signature->scope != "aie")
    return std::nullopt;
  // The input and the twiddles come before the number of points.
  auto radix = static_cast<unsigned>(
      numberOf(StringRef(signature->name).substr(fftStagePrefix.size())));
  const std::vector<Operand> &parameters = signature->parameters;
  if (radix < 2 || parameters.size() <= radix)
    return std::nullopt;
  return ScaledCall{radix, core.fftPoint(radix, parameters[0].element,
                                         parameters[1].element,
                                         parameters.back().element)};
}

} // namespace tileproof::estimate
