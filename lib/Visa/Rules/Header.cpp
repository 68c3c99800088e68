// The rules of a kernel's header: its inputs and its attributes.

#include "Visa/Rules/Families.h"

#include <algorithm>

namespace tileproof::visa {

namespace {

constexpr WordList kernelAttributes =
    "Target SimdSize SLMSize NBarrierCnt NumGRF SpillMemOffset ArgSize "
    "RetValSize PerThreadInputSize CrossThreadInputSize MaxRegThreadDispatch "
    "ScratchInlineOffset ScratchIndirectRegOffset ScratchIndirectMemOffset "
    "Extern NoBarrier Callable Caller Composable Entry SepSpillPvtSS "
    "LTO_InvokeOptTarget AllLaneActive DisableLoadThreadPayloadWA "
    "OutputAsmPath";
constexpr WordList olderSpellings =
    "AsmName perThreadInputSize crossThreadInputSize";

std::string describe(const Input &input) {
  return cat("input ", quote(input.variable->name), " (bytes ", input.offset,
             " to ", input.offset + input.size - 1, ")");
}

void checkSize(const Context &context, const Input &input) {
  const Variable &variable = *input.variable;
  if (variable.kind != VariableKind::Sampler && input.size != variable.bytes())
    noteDeclaration(
        context.report.add(Rule::VisaInputSize, input.at,
                           cat("the input has ", counted(input.size, "byte"),
                               ", but ", quote(variable.name), " has ",
                               variable.bytes())),
        variable);
}

void checkPlace(const Context &context, const Input &input) {
  const Target &target = context.target;
  int64_t registerBytes = target.registerBytes();
  int64_t end = input.offset + input.size;
  int64_t limit = registerBytes * (target.registerCounts().back() - 1);
  if (end >= limit && !input.pseudo)
    context.report.add(Rule::VisaInputPlace, input.at,
                       cat(describe(input), " must not reach byte ", limit - 1,
                           " on ", target.name()));
  bool crosses = input.size > 0 &&
                 input.offset / registerBytes != (end - 1) / registerBytes;
  if (input.variable->kind == VariableKind::General &&
      input.size < registerBytes && crosses)
    context.report.add(Rule::VisaInputPlace, input.at,
                       cat(describe(input), " is smaller than a ",
                           registerBytes,
                           "-byte register, so it must lie within one"));
}

void checkOverlap(const Context &context, const Input &input) {
  std::map<int64_t, Input> &placed = context.facts.placedInputs;
  // Of those that start before this one's end, the last one ends last.
  auto after = placed.lower_bound(input.offset + input.size);
  if (after != placed.begin()) {
    const Input &other = std::prev(after)->second;
    if (other.offset + other.size > input.offset) {
      context.report
          .add(Rule::VisaInputOverlap, input.at,
               cat(describe(input), " overlaps ", describe(other)))
          .note(other.at, "the other input is here");
      return;
    }
  }
  placed.emplace(input.offset, input);
}

void checkRegisterCount(const Context &context, const Attribute &attribute) {
  std::span<const int64_t> counts = context.target.registerCounts();
  int64_t count = attribute.number.value_or(0);
  context.facts.registerCount = 0;
  if (count == 0 || std::ranges::find(counts, count) != counts.end()) {
    context.facts.registerCount = count;
    return;
  }
  std::vector<std::string> allowed = {"0 (automatic)"};
  for (int64_t valid : counts)
    allowed.push_back(cat(valid));
  context.report.add(Rule::VisaAttributeValue, attribute.valueAt,
                     cat("NumGRF must be ", either(allowed), " on ",
                         context.target.name(), ", but is ", count));
}

void checkTarget(const Context &context, const Attribute &attribute) {
  // Intel's parser takes the numbers behind the two names too.
  if (attribute.number || attribute.string == "cm" || attribute.string == "3d")
    return;
  context.report.add(
      Rule::VisaAttributeValue, attribute.valueAt,
      cat(R"(Target must be "cm" or "3d", but is )",
          attribute.string ? quote(*attribute.string) : "empty"));
}

} // namespace

void checkInput(const Context &context, const Input &input) {
  context.facts.inputs.emplace(input.variable, input);
  checkSize(context, input);
  checkPlace(context, input);
  if (!input.pseudo && input.size > 0)
    checkOverlap(context, input);
}

void checkKernelAttribute(const Context &context, const Attribute &attribute) {
  if (attribute.name == "NumGRF") {
    checkRegisterCount(context, attribute);
  } else if (attribute.name == "Target") {
    checkTarget(context, attribute);
  } else if (isAmong(attribute.name, "SLMSize NBarrierCnt")) {
    auto [first, isNew] =
        context.facts.singleAttributes.emplace(attribute.name, attribute.at);
    if (!isNew)
      context.report
          .add(Rule::VisaRepeatedAttribute, attribute.at,
               cat(attribute.name, " may be given only once"))
          .note(first->second, "it is first given here");
  } else if (!isAmong(attribute.name, kernelAttributes) &&
             !isAmong(attribute.name, olderSpellings)) {
    context.report.add(Rule::VisaUnknownAttribute, attribute.at,
                       cat(quote(attribute.name),
                           " is not a kernel attribute; those are ",
                           listed(split(kernelAttributes))));
  }
}

} // namespace tileproof::visa
