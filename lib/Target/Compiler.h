// The versions of mlir-aie, and what each does with a design.

#ifndef TILEPROOF_TARGET_COMPILER_H
#define TILEPROOF_TARGET_COMPILER_H

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tileproof {

/// mlir-aie as it was at the end of a month.
struct CompilerVersion {
  uint32_t year = 0;
  uint32_t month = 0;

  auto operator<=>(const CompilerVersion &) const = default;
};

constexpr CompilerVersion oldestCompiler = {2023, 11};

/// Reads "YYYY-MM". Nothing for other text, or a month before the oldest.
std::optional<CompilerVersion> parseCompilerVersion(std::string_view text);
/// Why that gave nothing.
std::string explainBadCompilerVersion(std::string_view text);
/// Appends "YYYY-MM".
void appendText(std::string &text, CompilerVersion version);

/// What mlir-aie gained at some time, and has kept.
enum class Feature : uint8_t {
  /// Before, `npu1` had a fifth column.
  FourColumnNpu1,
  /// A core's shifts and truncations become an SRS, and a core that has one
  /// starts in modes that suit it.
  CoreModes,
  /// A core tile's buffers start at a multiple of `TileLimits::alignment`.
  AlignedBuffers,
  /// Traces get their packet ids by tile, and not in the order of the text.
  TraceIdsByTile,
  /// Two trace units may not be given one packet id.
  DistinctTraceIds,
  /// A mem tile's objects are placed largest first, and not in that order.
  LargestObjectsFirst,
  /// Locks, BDs and instructions are spelt with operands for their numbers.
  NumbersAsOperands,
  /// A sequence's transfer that no BD holds is split.
  SplitTransfers,
  /// A core counts the objects that it holds. Before, the compiler did so from
  /// the program's text, and unrolled its loops.
  RunTimeObjectCounts,
  /// An acquire is spelt with a result for each object.
  ObjectsAsResults,
  JoinOnCoreTile,
  LinkAtEachEnd,
  IterCountOnCoreTile,
};

CompilerVersion firstVersionWith(Feature feature);

/// The versions that a design may be compiled with: the one that the user
/// names, or else all that are known.
class Compilers {
public:
  explicit Compilers(std::optional<CompilerVersion> named = std::nullopt)
      : named(named) {}

  /// Whether the newest of them has it. That one is modelled, and only this may
  /// decide a verdict.
  bool has(Feature feature) const {
    return !named || *named >= firstVersionWith(feature);
  }
  /// Whether one that lacks it might read the design's text. This decides only
  /// what is worth a warning.
  bool mayLack(Feature feature) const {
    return named.value_or(oldestReader) < firstVersionWith(feature);
  }
  bool isNamed() const { return named.has_value(); }

  /// The text has a spelling that came with this feature.
  void noteSpelling(Feature feature);

private:
  std::optional<CompilerVersion> named;
  CompilerVersion oldestReader = oldestCompiler;
};

} // namespace tileproof

#endif
