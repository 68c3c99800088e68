#include "Analysis/Hangs/Amounts.h"

#include "Support/Wording.h"

#include <algorithm>

namespace tileproof {
namespace {

bool even(uint64_t bytes, std::initializer_list<uint64_t> amounts) {
  return bytes != 0 && std::ranges::all_of(amounts, [&](uint64_t words) {
           return words * wordBytes % bytes == 0;
         });
}

} // namespace

Unit Unit::largest(const Cargo &cargo,
                   std::initializer_list<uint64_t> amounts) {
  return even(cargo.objectBytes, amounts) ? Unit{cargo.objectBytes, "object"}
                                          : elements(cargo, amounts);
}

Unit Unit::elements(const Cargo &cargo,
                    std::initializer_list<uint64_t> amounts) {
  return even(cargo.elementBytes, amounts) ? Unit{cargo.elementBytes, "element"}
                                           : Unit{};
}

std::string Unit::operator()(uint64_t words) const {
  return counted(count(words), noun);
}

} // namespace tileproof
