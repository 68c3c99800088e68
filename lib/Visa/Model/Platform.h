// Intel's GPU platforms as a table of capabilities, and the options of a build
// that change what is valid on one.

#ifndef TILEPROOF_VISA_MODEL_PLATFORM_H
#define TILEPROOF_VISA_MODEL_PLATFORM_H

#include "Visa/Model/EnumSet.h"
#include "Visa/Model/Words.h"

#include <array>
#include <span>

namespace tileproof::visa {

enum class Feature : uint8_t {
  /// Every platform has this.
  Base,

  // Instructions.
  Dp4a,
  Dpas,
  Dpasw,
  Fcvt,
  IeeeMacros,
  IntegerDivide,
  Lsc,
  NamedBarriers,
  Plane,
  QwordScatter,
  Rotate,
  Sad2,
  Srnd,
  /// Absent where two EUs are fused.
  SwitchJump,
  Xe3pInstructions,

  // Types.
  Bf8,
  BfArithmetic,
  Hf8,
  PackedFloat,
  PureBf,
  QwordRotate,
  QwordShift,
  SaturatingFcvt,
  SrndOfBfAndToHf8,
  Tf32,
  WordAccumulators,

  // Messages.
  FloatAddOnSlm,
  FloatAddOnTgm,
  FloatAddOnUgml,
  LargeBlocks,
  Mode64,
  PairedSurfaces,
  SixteenOwords,
  SlmOwords,
  Xe2CacheControls,

  /// Register counts of 320 and 448, with their option.
  MoreRegisterCounts,

  // What the hardware has, where Intel's verifier does not ask.
  NativeAdd3AndBfn,
  NativeBlock2d,
  NativeDouble,
  NativeDpas,
};

struct Platform {
  std::string_view name;
  WordList otherNames;
  int64_t registerBytes;
  /// Those that need no option, rising; zeros fill the rest.
  std::array<int64_t, 7> registerCounts;
  int64_t addressRegisters;
  EnumSet<Feature> features;
};

/// Oldest first.
std::span<const Platform> platforms();
/// Takes any of a platform's names, in any case.
const Platform *findPlatform(std::string_view name);
/// "BDW (GEN8), CHV (GEN8LP), ...".
std::string listPlatforms();
/// "PVC, PVCXT and XE2".
std::string listPlatformsWith(Feature feature);

/// What a file is checked for.
class Target {
public:
  /// `buildOptions` is the compiler's command line. An option counts only on a
  /// platform that has it.
  Target(const Platform &platform, std::string_view buildOptions);

  std::string_view name() const { return platform->name; }
  bool has(Feature feature) const { return platform->features.has(feature); }
  bool inMode64() const { return mode64; }
  int64_t registerBytes() const { return platform->registerBytes; }
  int64_t addressRegisters() const { return platform->addressRegisters; }
  /// The lanes whose dwords fill a register.
  int64_t nativeLanes() const { return registerBytes() / 4; }
  /// Rising.
  std::span<const int64_t> registerCounts() const { return counts; }

  static constexpr int64_t defaultRegisterCount = 128;
  static constexpr std::string_view mode64Option = "-enableEfficient64b";

private:
  const Platform *platform;
  bool mode64;
  std::vector<int64_t> counts;
};

} // namespace tileproof::visa

#endif
