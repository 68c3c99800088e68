// The versions of mlir-aie, and what each does with a design.

#ifndef TILEPROOF_TARGET_COMPILER_H
#define TILEPROOF_TARGET_COMPILER_H

#include "llvm/Support/Error.h"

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
  /// Before, the offset of a tile's BD counted bytes.
  OffsetsInElements,
  /// Before, the device and its instructions were called `ipu`.
  NpuNames,
  /// Before, `npu1` had a fifth column, and `npu1_4col` had four.
  FourColumnNpu1,
  /// A sequence is spelt as an op of `aie`, and a shim's channel with its tile.
  SequencesInAie,
  /// A core's shifts and truncations become an SRS, and a core that has one
  /// starts in modes that suit it.
  CoreModes,
  /// A buffer's address must lie in its `mem_bank`, which it overrode before.
  AddressesInBanks,
  /// A core tile's buffers start at a multiple of `TileLimits::alignment`.
  AlignedBuffers,
  /// Traces get their packet ids by tile, and not in the order of the text.
  TraceIdsByTile,
  /// Two trace units may not be given one packet id.
  DistinctTraceIds,
  /// A mem tile's objects are placed largest first, and not in that order. They
  /// spill to the emptier neighbour, and not to the west one.
  LargestObjectsFirst,
  /// Initial objects that `iter_count` sends again have no locks.
  InitialValuesRepeat,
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
  /// `iter_count` also ends the chain of a core tile.
  IterCountOnCoreTile,
  /// Before, tasks took their BDs from 0 on, whatever the tile's program used.
  TasksAvoidStaticBds,
  /// A task may run more often, and have more dimensions, than one push holds.
  SplitTasks,
};

CompilerVersion firstVersionWith(Feature feature);

/// The flags of `aiecc` that change a design.
struct CompilerFlags {
  /// --alloc-scheme, for the tiles that name none; may be empty.
  std::string allocationScheme;
  /// --generate-ctrl-pkt-overlay
  bool controlOverlay = false;
  /// --packet-sw-objFifos
  bool packetFifos = false;
  /// --dynamic-objFifos
  bool dynamicFifos = false;
};

/// Says what `aiecc` would not take.
llvm::Error checkFlags(const CompilerFlags &flags);

/// What the user says about the compiler.
struct CompilerChoice {
  std::optional<CompilerVersion> version = {};
  CompilerFlags flags = {};
};

/// The versions that a design may be compiled with: the one that the user
/// names, or else all that are known.
class Compilers {
public:
  /// Whether the newest of them has it. That one is modelled, and only this may
  /// decide a verdict.
  bool has(Feature feature) const {
    return !choice.version || *choice.version >= firstVersionWith(feature);
  }
  /// Whether the design is for one that may lack it. Without a named version,
  /// that takes a spelling which the newest no longer reads, and none that came
  /// with the feature or after it. This decides only what is worth a warning.
  bool mayLack(Feature feature) const;
  /// Whether none that reads the text has it, or the named one does not. This
  /// decides what a text means, where that has changed.
  bool predate(Feature feature) const;
  bool isNamed() const { return choice.version.has_value(); }

  /// The text has a spelling that came with this feature.
  void noteSpelling(Feature feature);
  /// The text has a spelling that went with this feature.
  void noteSpellingBefore(Feature feature);

  CompilerChoice choice;

private:
  CompilerVersion oldestReader = oldestCompiler;
  /// The first that cannot read the text, if there is one.
  std::optional<CompilerVersion> firstRefuser;
};

} // namespace tileproof

#endif
