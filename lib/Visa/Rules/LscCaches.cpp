// The rules of LSC's cache controls.

#include "Visa/Model/Suffixes.h"
#include "Visa/Rules/Families.h"

namespace tileproof::visa {

namespace {

struct Policies {
  WordList loads;
  WordList stores;
  WordList atomics;
};

/// L1.L3
constexpr Policies twoLevels = {
    "df.df uc.uc uc.ca ca.uc ca.ca st.uc st.ca ri.ca",
    "df.df uc.uc uc.wb wt.uc wt.wb st.uc st.wb wb.wb", "df.df uc.uc uc.wb"};
constexpr WordList xe2Loads = "ri.ri uc.cc ca.cc";

/// L1.L2.L3, in 64-bit mode.
constexpr Policies threeLevels = {
    "df.df.df uc.uc.uc uc.uc.ca uc.ca.uc uc.ca.ca ca.uc.uc ca.uc.ca ca.ca.uc "
    "ca.ca.ca st.uc.uc st.uc.ca st.ca.uc st.ca.ca ri.ri.ri",
    "df.df.df uc.uc.uc uc.uc.wb uc.wb.uc uc.wb.wb wt.uc.uc wt.uc.wb wt.wb.uc "
    "wt.wb.wb st.uc.uc st.uc.wb st.wb.uc wb.uc.uc wb.uc.wb wb.wb.uc",
    "df.df.df uc.uc.uc uc.uc.wb uc.wb.uc"};

} // namespace

void checkLscCaches(const Checker &check) {
  const Instruction &inst = check.inst;
  const SuffixValue *caches = inst.find(suffix::caches);
  if (!caches)
    return;
  bool mode64 = check.target.inMode64();
  if (caches->number == 3 &&
      !check.requireMode64(caches->at, "a third cache control"))
    return;
  if (caches->number != (mode64 ? 3 : 2)) {
    check.flag(Rule::VisaLscCacheControl, caches->at,
               cat("cache controls come as none or ",
                   mode64 ? "three (L1.L2.L3) in 64-bit mode" : "two (L1.L3)",
                   ", but there ", caches->number == 1 ? "is " : "are ",
                   caches->number));
    return;
  }

  const Policies &policies = mode64 ? threeLevels : twoLevels;
  WordList allowed = inst.is(Trait::Load) ? policies.loads : policies.stores;
  if (inst.is(Trait::Atomic))
    allowed = policies.atomics;
  if (inst.is(Trait::Load) && isAmong(caches->text, xe2Loads))
    check.requireFeature(Feature::Xe2CacheControls, caches->at,
                         cat("the cache control .", caches->text));
  else if (!isAmong(caches->text, allowed))
    check.flag(Rule::VisaLscCacheControl, caches->at,
               cat("the cache controls of ", inst.name(), " must be ",
                   either(allowed, "."), ", but are .", caches->text));
  else if (isAmong(inst.unit(), "tgm ugml") && !caches->text.starts_with("df"))
    check.requireFeature(Feature::Xe2CacheControls, caches->at,
                         cat("cache control on .", inst.unit()));
}

} // namespace tileproof::visa
