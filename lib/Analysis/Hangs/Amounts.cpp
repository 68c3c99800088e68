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

Unit Unit::largest(const PayloadInfo &payload,
                   std::initializer_list<uint64_t> amounts) {
  return even(payload.objectBytes, amounts)
             ? Unit{payload.objectBytes, "object"}
             : elements(payload, amounts);
}

Unit Unit::elements(const PayloadInfo &payload,
                    std::initializer_list<uint64_t> amounts) {
  return even(payload.elementBytes, amounts)
             ? Unit{payload.elementBytes, "element"}
             : Unit{};
}

std::string Unit::operator()(uint64_t words) const {
  return counted(count(words), noun);
}

} // namespace tileproof
