#include "Target/Compiler.h"

#include "Support/Wording.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace tileproof {

/// The numbers are those of mlir-aie's pull requests.
constexpr auto featureDates =
    std::to_array<std::pair<Feature, CompilerVersion>>({
        {Feature::FourColumnNpu1, {2025, 6}},      // 2397
        {Feature::CoreModes, {2026, 2}},           // 2891
        {Feature::AlignedBuffers, {2026, 5}},      // 3037
        {Feature::TraceIdsByTile, {2026, 5}},      // 3078
        {Feature::DistinctTraceIds, {2026, 5}},    // 3078
        {Feature::LargestObjectsFirst, {2026, 6}}, // 3116
        {Feature::NumbersAsOperands, {2026, 7}},   // 3225, 3306, 3308
        {Feature::SplitTransfers, {2026, 7}},      // 3392
        {Feature::RunTimeObjectCounts, {2026, 8}}, // 3298
        {Feature::ObjectsAsResults, {2026, 8}},    // 3553
        {Feature::JoinOnCoreTile, {2026, 8}},      // 3553
        {Feature::LinkAtEachEnd, {2026, 8}},       // 3553
        {Feature::IterCountOnCoreTile, {2026, 8}}, // 3553
    });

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

void Compilers::noteSpelling(Feature feature) {
  oldestReader = std::max(oldestReader, firstVersionWith(feature));
}

} // namespace tileproof
