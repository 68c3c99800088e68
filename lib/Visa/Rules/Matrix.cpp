// The rules of dpas, dpasw and bdpas.

#include "Visa/Model/Forms.h"
#include "Visa/Rules/Families.h"

#include <algorithm>

namespace tileproof::visa {

namespace {

struct Precision {
  WordList names;
  int64_t bits;
  /// Two precisions go together if they are of one group.
  enum Group : uint8_t { Integer, Half, Tf32, Float8, Float4 } group;

  /// Whether the first dpas had it. Any two such are accepted together.
  bool isOriginal() const { return group == Integer || group == Half; }
};

constexpr auto precisions = std::to_array<Precision>({
    {"s1 u1", 1, Precision::Integer},
    {"s2 u2", 2, Precision::Integer},
    {"s4 u4", 4, Precision::Integer},
    {"s8 u8", 8, Precision::Integer},
    {"hf bf", 16, Precision::Half},
    {"tf32", 32, Precision::Tf32},
    {"bf8 hf8", 8, Precision::Float8},
    {"e2m1", 4, Precision::Float4},
});

const Precision &precisionOf(const SuffixValue &value) {
  return *std::ranges::find_if(precisions, [&](const Precision &precision) {
    return isAmong(value.text, precision.names);
  });
}

/// How many products a lane sums in each step.
int64_t productsPerStep(const Precision &first, const Precision &second) {
  if (first.group != Precision::Integer)
    return 32 / first.bits;
  auto isNarrow = [](const Precision &precision) {
    return precision.bits == 2 || precision.bits == 4;
  };
  return isNarrow(first) && isNarrow(second) ? 8 : 4;
}

/// Whether the precisions go together.
bool checkPrecisions(const Checker &check) {
  const Instruction &inst = check.inst;
  const SuffixValue &first = inst.get(suffix::precision1);
  const SuffixValue &second = inst.get(suffix::precision2);
  const Precision &a = precisionOf(first);
  const Precision &b = precisionOf(second);
  bool original = a.isOriginal() && b.isOriginal();
  bool valid = original || (a.group == b.group && inst.name() != "dpasw");
  if (inst.is(form::bdpas))
    valid = a.group == b.group &&
            (a.group == Precision::Half ? first.text == second.text
                                        : a.group >= Precision::Float8);
  if (!valid)
    check.flag(Rule::VisaDpasPrecision, first.at,
               cat(inst.name(), " does not multiply ", first.text, " by ",
                   second.text));
  else if (a.group != b.group)
    check.flag(
        Rule::VisaDpasMixedPrecision, first.at,
        cat("the hardware multiplies integers or floats, but this mixes ",
            first.text, " with ", second.text));
  return valid && a.group == b.group;
}

void checkCounts(const Checker &check) {
  constexpr int64_t nativeDepth = 8;
  const Instruction &inst = check.inst;
  const SuffixValue &depth = inst.get(suffix::depth);
  const SuffixValue &repeat = inst.get(suffix::repeat);
  bool scaled = inst.is(form::bdpas);
  check.requireLanes(cat(check.target.nativeLanes()),
                     cat(" on ", check.target.name()));
  check.requireOneOf(Rule::VisaOutOfRange, repeat.at, suffix::repeat.role,
                     repeat.number, scaled ? "8" : "1 2 3 4 5 6 7 8");
  if (check.requireOneOf(Rule::VisaOutOfRange, depth.at, suffix::depth.role,
                         depth.number, scaled ? "8" : "1 2 4 8") &&
      depth.number != nativeDepth)
    check.flag(Rule::VisaDpasDepth, depth.at,
               cat("the hardware's systolic depth is ", nativeDepth,
                   ", but this is ", depth.number));
}

/// How the compiler treats the root of an operand that needs an alignment.
enum class Root : uint8_t { Realigned, AsDeclared };

void checkRoot(const Checker &check, const Operand &operand, int64_t alignment,
               Root severityOverride) {
  const Variable &root = *operand.variable->root.variable;
  auto demand = [&] {
    return cat(check.roleOf(operand), " must be aligned to ", alignment,
               " bytes, but ", quote(root.name));
  };
  if (auto found = check.facts.inputs.find(&root);
      found != check.facts.inputs.end()) {
    const Input &input = found->second;
    if (input.offset % alignment != 0)
      check
          .flag(Rule::VisaOperandAlignment, operand.at,
                cat(demand(), " is an input at byte ", input.offset))
          .note(input.at, "the input is placed here");
  } else if (severityOverride == Root::Realigned) {
    check.facts.realigned.insert(operand.variable);
  } else if (sizeOf(root.alignment, check.target.registerBytes()) % alignment !=
             0) {
    Finding finding(Rule::VisaOperandAlignment, operand.at,
                    cat(demand(), " is declared with ", nameOf(root.alignment),
                        " alignment"));
    check.facts.misalignedRoots.emplace_back(&root,
                                             noteDeclaration(finding, root));
  }
}

void checkAlignment(const Checker &check, const Operand &operand,
                    int64_t alignment, Root severityOverride) {
  if (operand.variable->predefined || alignment == 0)
    return;
  const Variable &root = *operand.variable->root.variable;
  int64_t registerBytes = check.target.registerBytes();
  int64_t offset = operand.variable->root.offset + check.offsetOf(operand);
  bool refusedAsRaw = operand.kind == OperandKind::Raw &&
                      root.bytes() >= registerBytes &&
                      offset % registerBytes != 0;
  if (offset % alignment != 0 && !refusedAsRaw)
    check.flag(Rule::VisaOperandAlignment, operand,
               cat(check.roleOf(operand), " must be aligned to ", alignment,
                   " bytes, but starts at byte ", offset, " of ",
                   quote(root.name)));
  checkRoot(check, operand, alignment, severityOverride);
}

/// The result, or the accumulator.
void checkSums(const Checker &check, const Operand &sums) {
  constexpr TypeSet wide = types::dwords.with({Type::F});
  // Older compilers declare bf as w or uw.
  constexpr TypeSet narrow = types::words.with({Type::HF, Type::BF});
  const Instruction &inst = check.inst;
  TypeSet allowed =
      check.target.has(Feature::WordAccumulators) ? wide.with(narrow) : wide;
  if (inst.is(form::bdpas)
          ? !sums.slot->types.has(sums.type)
          : !check.requireType(sums, allowed, cat(" on ", check.target.name())))
    return;
  int64_t rowBytes = inst.lanes * sizeOf(sums.type);
  checkAlignment(check, sums, rowBytes, Root::Realigned);
  check.warnOfOverrun(Rule::VisaPayloadOverrun, sums,
                      sums.value + inst.get(suffix::repeat).number * rowBytes);
}

/// Each block of bdpas's scales takes `blockBytes`; e2m1 has two such blocks,
/// half a register apart.
void checkScales(const Checker &check, const Operand &scales,
                 int64_t blockBytes, WordList e2m1Offsets) {
  if (precisionOf(check.inst.get(suffix::precision2)).group !=
      Precision::Float4) {
    checkAlignment(check, scales, blockBytes, Root::AsDeclared);
  } else if (!scales.variable->predefined) {
    int64_t registerBytes = check.target.registerBytes();
    checkRoot(check, scales, registerBytes, Root::AsDeclared);
    check.requireOneOf(Rule::VisaOperandAlignment, scales.at,
                       cat("offset within a register of ", scales.slot->role),
                       (scales.variable->root.offset + check.offsetOf(scales)) %
                           registerBytes,
                       e2m1Offsets, " for e2m1");
  }
}

} // namespace

void checkMatrix(const Checker &check) {
  const Instruction &inst = check.inst;
  if (!check.target.has(Feature::NativeDpas))
    check.flag(
        Rule::VisaOpcodeNotNative, inst.at,
        check.lacks(Feature::NativeDpas, cat("hardware for ", inst.name())));
  checkCounts(check);
  checkSums(check, inst.operands[0]);
  checkSums(check, inst.operands[1]);
  checkAlignment(check, inst.operands[2], check.target.registerBytes(),
                 Root::Realigned);
  if (!checkPrecisions(check))
    return;

  if (inst.is(form::bdpas)) {
    checkAlignment(check, inst.get(slot::scaledActivations),
                   check.target.registerBytes(), Root::AsDeclared);
    checkScales(check, inst.get(slot::weightScales), 16, "0 16");
    checkScales(check, inst.get(slot::activationScales), 8, "0 8 16 24");
    return;
  }
  const Precision &second = precisionOf(inst.get(suffix::precision2));
  int64_t rowBits =
      inst.get(suffix::depth).number * second.bits *
      productsPerStep(precisionOf(inst.get(suffix::precision1)), second);
  checkAlignment(check, inst.get(slot::activations), rowBits / 8,
                 Root::AsDeclared);
}

void finishMatrix(const Context &context) {
  for (auto &[root, finding] : context.facts.misalignedRoots)
    if (!context.facts.realigned.contains(root))
      context.report.add(std::move(finding));
  context.facts.misalignedRoots.clear();
}

} // namespace tileproof::visa
