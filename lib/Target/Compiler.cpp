#include "Target/Compiler.h"

#include "Support/Wording.h"
#include "Target/NewestCompiler.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace tileproof {

/// The numbers are those of mlir-aie's pull requests.
constexpr auto featureDates =
    std::to_array<std::pair<Feature, CompilerVersion>>({
        {Feature::OffsetsInElements, {2024, 3}},   // 1111
        {Feature::NpuNames, {2024, 4}},            // 1305
        {Feature::FourColumnNpu1, {2025, 6}},      // 2397
        {Feature::SequencesInAie, {2025, 12}},     // 2708, 2727
        {Feature::CoreModes, {2026, 2}},           // 2891
        {Feature::AddressesInBanks, {2026, 4}},    // commit 0d9d245f1
        {Feature::AlignedBuffers, {2026, 5}},      // 3037
        {Feature::TraceIdsByTile, {2026, 5}},      // 3078
        {Feature::DistinctTraceIds, {2026, 5}},    // 3078
        {Feature::LargestObjectsFirst, {2026, 6}}, // 3116
        {Feature::InitialValuesRepeat, {2026, 6}}, // 3096
        {Feature::NumbersAsOperands, {2026, 7}},   // 3225, 3306, 3308
        {Feature::SplitTransfers, {2026, 7}},      // 3392
        {Feature::RunTimeObjectCounts, {2026, 8}}, // 3298
        {Feature::ObjectsAsResults, {2026, 8}},    // 3553
        {Feature::JoinOnCoreTile, {2026, 8}},      // 3553
        {Feature::LinkAtEachEnd, {2026, 8}},       // 3553
        {Feature::IterCountOnCoreTile, {2026, 8}}, // 3553
        {Feature::TasksAvoidStaticBds, {2026, 8}}, // 3615
        {Feature::SplitTasks, {2026, 9}},          // The month is assumed.
    });

static_assert(featureDates.back().second <= newestCompiler);

CompilerVersion firstVersionWith(Feature feature) {
  return std::ranges::find_if(featureDates,
                              [&](auto row) { return row.first == feature; })
      ->second;
}

std::optional<CompilerVersion> parseCompilerVersion(std::string_view text) {
  auto read = [](std::string_view digits, uint32_t &number) {
    return std::from_chars(digits.begin(), digits.end(), number).ptr ==
           digits.end();
  };
  CompilerVersion version;
  if (text.size() != 7 || text[4] != '-' ||
      !read(text.substr(0, 4), version.year) ||
      !read(text.substr(5), version.month) || version.month < 1 ||
      version.month > 12 || version < oldestCompiler)
    return std::nullopt;
  return version;
}

std::string explainBadCompilerVersion(std::string_view text) {
  return cat("expected a month of mlir-aie as YYYY-MM, from ", oldestCompiler,
             " on, not '", text, "'");
}

void appendText(std::string &text, CompilerVersion version) {
  text += cat(version.year, version.month < 10 ? "-0" : "-", version.month);
}

llvm::Error checkFlags(const CompilerFlags &flags) {
  const std::string &scheme = flags.allocationScheme;
  if (scheme.empty() || scheme == "bank-aware" || scheme == "basic-sequential")
    return llvm::Error::success();
  return llvm::createStringError(
      cat("--alloc-scheme: expected bank-aware or basic-sequential, not '",
          scheme, "'"));
}

bool Compilers::mayLack(Feature feature) const {
  return isNamed() ? !has(feature)
                   : firstRefuser && oldestReader < firstVersionWith(feature);
}

bool Compilers::predate(Feature feature) const {
  return isNamed()
             ? !has(feature)
             : mayLack(feature) && *firstRefuser <= firstVersionWith(feature);
}

void Compilers::noteSpellingBefore(Feature feature) {
  CompilerVersion first = firstVersionWith(feature);
  firstRefuser = std::min(firstRefuser.value_or(first), first);
}

void Compilers::noteSpelling(Feature feature) {
  oldestReader = std::max(oldestReader, firstVersionWith(feature));
}

} // namespace tileproof
