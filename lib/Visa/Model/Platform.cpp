#include "Visa/Model/Platform.h"

namespace tileproof::visa {

namespace {

using enum Feature;

// Each generation is told by how it differs from an earlier one.
constexpr EnumSet<Feature> gen8 = {Base,         IeeeMacros,  IntegerDivide,
                                   NativeDouble, PackedFloat, Plane,
                                   QwordShift,   Sad2,        SwitchJump};
constexpr auto gen11 =
    gen8.with({Rotate, SlmOwords}).without({IeeeMacros, NativeDouble});
constexpr auto xeLp = gen11.with({Dp4a}).without({Sad2, SwitchJump});
constexpr auto xeHp =
    xeLp.with({BfArithmetic, Dpas, Dpasw, IeeeMacros, NativeAdd3AndBfn,
               NativeDouble, NativeDpas, QwordScatter, SixteenOwords})
        .without({IntegerDivide});
constexpr auto dg2 = xeHp.with({FloatAddOnUgml, Lsc})
                         .without({IeeeMacros, NativeDouble, QwordShift});
constexpr auto arl = dg2.with({NativeDouble});
constexpr auto mtl = arl.without({BfArithmetic, NativeDpas});
constexpr auto pvc =
    arl.with({Bf8, Fcvt, IeeeMacros, NamedBarriers, NativeBlock2d, QwordRotate,
              QwordShift, SwitchJump, WordAccumulators})
        .without({Dpasw});
constexpr auto pvcXt = pvc.with({Srnd, Tf32});
constexpr auto xe2 =
    pvcXt.with({FloatAddOnTgm, PairedSurfaces, Xe2CacheControls})
        .without({PackedFloat});
constexpr auto xe3 = xe2.with({Hf8, SaturatingFcvt});
constexpr auto xe3p = xe3.with({FloatAddOnSlm, LargeBlocks, Mode64, PureBf,
                                SrndOfBfAndToHf8, Xe3pInstructions})
                          .without({FloatAddOnUgml, Plane});
constexpr auto nvl = xe3p.with({MoreRegisterCounts});

constexpr std::array<int64_t, 7> oneCount = {128};
constexpr std::array<int64_t, 7> twoCounts = {128, 256};
constexpr std::array<int64_t, 7> xe3Counts = {32, 64, 96, 128, 160, 192, 256};

constexpr auto platformTable = std::to_array<Platform>({
    {"BDW", "GEN8", 32, oneCount, 16, gen8},
    {"CHV", "GEN8LP", 32, oneCount, 16, gen8},
    {"SKL", "GEN9", 32, oneCount, 16, gen8},
    {"BXT", "", 32, oneCount, 16, gen8},
    {"ICLLP", "ICL GEN11 GEN11LP", 32, oneCount, 16, gen11},
    {"TGLLP", "DG1 GEN12LP ADL", 32, oneCount, 16, xeLp},
    {"XeHP_SDV", "", 32, twoCounts, 16, xeHp},
    {"DG2", "", 32, twoCounts, 16, dg2},
    {"MTL", "", 32, twoCounts, 16, mtl},
    {"ARL", "", 32, twoCounts, 16, arl},
    {"PVC", "", 64, twoCounts, 16, pvc},
    {"PVCXT", "", 64, twoCounts, 16, pvcXt},
    {"XE2", "LNL", 64, twoCounts, 16, xe2},
    {"XE3", "PTL", 64, xe3Counts, 16, xe3},
    {"XE3P_CRI", "CRI", 64, xe3Counts, 32, xe3p},
    {"NVL", "", 64, xe3Counts, 32, nvl},
});

} // namespace

std::span<const Platform> platforms() { return platformTable; }

const Platform *findPlatform(std::string_view name) {
  std::string lower = lowered(name);
  for (const Platform &platform : platformTable)
    if (isAmong(lower, lowered(cat(platform.name, " ", platform.otherNames))))
      return &platform;
  return nullptr;
}

std::string listPlatforms() {
  std::vector<std::string> names;
  for (const Platform &platform : platformTable) {
    names.emplace_back(platform.name);
    if (!platform.otherNames.empty())
      names.back() += cat(" (", either(platform.otherNames), ")");
  }
  return listed(names);
}

std::string listPlatformsWith(Feature feature) {
  std::vector<std::string> names;
  for (const Platform &platform : platformTable)
    if (platform.features.has(feature))
      names.emplace_back(platform.name);
  return listed(names);
}

Target::Target(const Platform &platform, std::string_view buildOptions)
    : platform(&platform), mode64(platform.features.has(Mode64) &&
                                  isAmong(mode64Option, buildOptions)) {
  for (int64_t count : platform.registerCounts)
    if (count != 0)
      counts.push_back(count);
  if (!mode64)
    return;
  if (has(MoreRegisterCounts) && isAmong("-enable320and448Vrt", buildOptions))
    counts.insert(counts.end(), {320, 448});
  counts.push_back(512);
}

} // namespace tileproof::visa
