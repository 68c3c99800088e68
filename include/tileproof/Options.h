// What a Session is opened with. Each field is an option of the command, which
// docs/commands.md describes. docs/library.md has an example.

#ifndef TILEPROOF_OPTIONS_H
#define TILEPROOF_OPTIONS_H

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tileproof {

/// What the timing model is told.
struct ProfileRequest {
  /// --kernel-cycles, by the function's name.
  std::map<std::string, double> kernelCycles;
  /// --calibrate: the path of a capture; may be empty.
  std::string capture;
  /// --what-if
  bool triesDepths = false;
};

/// Rules of your own, in the transform dialect.
struct RuleScript {
  /// What findings call it.
  std::string name;
  std::string text;
};

struct SessionOptions {
  enum class Stage : std::uint8_t { Verify, Fit, All };

  /// Each of these is empty for its default.
  std::string device;
  std::string sequence;
  /// The mlir-aie whose rules apply, as YYYY-MM.
  std::string compiler;
  /// By the number of the argument.
  std::map<unsigned, std::int64_t> scalars;
  /// The values of scratchpad parameters, as text, by their names.
  std::map<std::string, std::string> parameters;
  /// --insts: the path of an instruction stream; may be empty.
  std::string instructions;
  /// --alloc-scheme, for the tiles that name none; may be empty.
  std::string allocationScheme;
  /// --generate-ctrl-pkt-overlay, --packet-sw-objFifos and --dynamic-objFifos.
  bool controlOverlay = false;
  bool packetFifos = false;
  bool dynamicFifos = false;
  /// The GPU that vISA is for; empty if the text names it.
  std::string platform;

  Stage stopAfter = Stage::All;
  std::optional<std::uint32_t> dispatches;
  /// In millions of steps.
  std::optional<std::uint64_t> budget;
  bool takesEveryStep = false;
  std::vector<RuleScript> scripts;
  /// The names of rules or classes, or "all", to silence and to make errors.
  std::vector<std::string> ignored;
  std::vector<std::string> errors;
  ProfileRequest profile;
};

/// Where a design's kernels come from.
struct KernelRequest {
  /// Each of these may start with "OBJECT=", for one of the design's objects.
  std::vector<std::string> sources;
  std::vector<std::string> flags;
  /// Where else to look for the objects' sources than beside the design.
  std::vector<std::string> folders;
  /// Whether to look for the faults that the chip would make no noise about.
  bool checked = true;
};

} // namespace tileproof

#endif
