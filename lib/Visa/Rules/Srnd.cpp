// The rules of srnd, which narrows a float with stochastic rounding.

#include "Visa/Rules/Families.h"

namespace tileproof::visa {

namespace {

struct Narrowing {
  Type from;
  Type to;
  Feature needs;
};

/// ub holds bf8, and b holds hf8.
constexpr auto narrowings = std::to_array<Narrowing>({
    {Type::F, Type::HF, Feature::Srnd},
    {Type::HF, Type::UB, Feature::Srnd},
    {Type::HF, Type::B, Feature::SrndOfBfAndToHf8},
    {Type::BF, Type::UB, Feature::SrndOfBfAndToHf8},
    {Type::BF, Type::B, Feature::SrndOfBfAndToHf8},
});

std::string describe(Type from, Type to) {
  return cat(nameOf(from), " to ", nameOf(to));
}

} // namespace

void checkSrnd(const Checker &check) {
  const Operand &dst = check.inst.operands[0];
  const Operand &src = check.inst.operands[1];
  check.requireNoMask();
  std::vector<std::string> allowed;
  for (const Narrowing &narrowing : narrowings) {
    if (narrowing.from == src.type && narrowing.to == dst.type) {
      check.requireFeature(narrowing.needs, src.at,
                           cat("srnd from ", describe(src.type, dst.type)));
      return;
    }
    if (check.target.has(narrowing.needs))
      allowed.push_back(describe(narrowing.from, narrowing.to));
  }
  check.flag(Rule::VisaConversion, dst,
             cat("srnd converts ", either(allowed), ", but this is ",
                 describe(src.type, dst.type)));
}

} // namespace tileproof::visa
