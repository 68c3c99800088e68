// A device's ops, turned into what the array and the cores' executors take.

#ifndef TILEPROOF_ELABORATE_DESIGN_H
#define TILEPROOF_ELABORATE_DESIGN_H

#include "Diagnostics/Finding.h"
#include "Dialect/IR/TileOps.h"
#include "Elaborate/Cores/Narrowings.h"
#include "Sim/Configuration.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <set>

namespace tileproof {

/// A core's body as plain blocks, with the design's own functions inlined.
struct CoreCode {
  Coord tile;
  mlir::Region *body = nullptr;
  /// A site that belongs to a branch comes just before it.
  llvm::DenseMap<mlir::Operation *, uint32_t> siteOf;
  /// The branches that repeat a loop which counts to an end.
  llvm::DenseSet<mlir::Operation *> countedLatches;
  /// The branches that repeat a loop with no way out.
  llvm::DenseSet<mlir::Operation *> endlessLatches;
  /// The counters that take the same values each time that their loop runs.
  struct Counter {
    int64_t first;
    int64_t step;
    /// At least one.
    uint64_t values;
    /// The loop's only way out.
    mlir::Operation *exit;
  };
  llvm::DenseMap<mlir::Value, Counter> counters;
  /// The branches that decide whether any other loop goes on.
  llvm::DenseSet<mlir::Operation *> openBranches;
  CoreArithmetic arithmetic;
};

/// A further sequence that a host could start on the device.
struct OtherSequence {
  aie::RuntimeSequenceOp op;
  Sequence sequence;
  /// What the model leaves out of it. With any, it cannot be followed.
  FindingList unsupported;
};

struct Design {
  aie::DeviceOp device;
  Configuration configuration;
  /// Null if the device has none.
  aie::RuntimeSequenceOp sequenceOp;
  Sequence sequence;
  /// Empty without `ElaborationOptions::everySequence`.
  std::vector<OtherSequence> otherSequences;

  /// In the order of `configuration.cores`, whose last may be unsupported and
  /// then have none.
  std::vector<CoreCode> cores;
  /// What the results of `aie.buffer` and `aie.lock` stand for.
  llvm::DenseMap<mlir::Value, uint32_t> buffers;
  llvm::DenseMap<mlir::Value, LockId> locks;

  /// The DMA channels that are allocated or routed, the traces' too.
  std::set<Port> channelsInUse;
  /// By shim tile, the S2MM channel that receives the `aie.trace` ops' packets.
  std::map<Coord, uint32_t> traceChannels;

  /// For instructions that replace the sequence's: the words of the host's
  /// scratchpad, where they are known.
  std::vector<std::optional<uint32_t>> scratchpad;

  /// The other configurations that the sequence loads, from number 1 on. One
  /// that stands for an empty array has no `device`.
  std::vector<Design> others;
  const Design &numbered(uint32_t number) const {
    return number == 0 ? *this : others[number - 1];
  }

  /// The cores of all those, one configuration after another.
  std::vector<const CoreCode *> allCores() const;
  /// `sequence`, and then the others.
  std::vector<const Sequence *> allSequences() const;

  /// What the model leaves out of this design. With any, it cannot be run.
  FindingList unsupported;
  /// Those of them that stop `sequence` alone.
  FindingList unsupportedInSequence;
  /// What compiles, but does not do what it says.
  FindingList warnings;
};

struct ElaborationOptions {
  /// Which of the device's sequences; empty for the first that a host could
  /// start.
  std::string sequence;
  /// The values of the sequence's scalar arguments, by their number.
  std::map<unsigned, int64_t> scalars;
  /// The values of scratchpad parameters, by their names, and whether the
  /// others are zero rather than unknown.
  std::map<std::string, std::string> parameters = {};
  bool parametersAreZero = false;
  /// Whether other instructions will replace the sequence's.
  bool sequenceIsReplaced = false;
  /// Objects for every pool of a fifo, in place of its own; by its "@name".
  std::map<std::string, uint32_t> depths = {};
  /// Whether only to find out what a compiler would refuse.
  bool fitOnly = false;
  /// Whether to keep each sequence that a host could start, if none is named.
  bool everySequence = false;
  /// The words that a host program has put into the scratchpad. With any, the
  /// parameters that are not given are read from them, and the cores' code does
  /// not depend on their values.
  std::vector<uint32_t> scratchpad = {};
};

/// Reports what a compiler would refuse, and then gives nothing. The device
/// must have been read with `Strictness::Compilable`. The bodies of its cores
/// are rewritten.
std::optional<Design> elaborate(aie::DeviceOp device,
                                const ElaborationOptions &options,
                                FindingList &report);

} // namespace tileproof

#endif
