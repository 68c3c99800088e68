// How a first-generation BD says "one word after another".

#ifndef TILEPROOF_TARGET_LINEARORDER_H
#define TILEPROOF_TARGET_LINEARORDER_H

#include "Target/Registers.h"

#include <algorithm>

namespace tileproof {

constexpr std::array<std::pair<Field, uint32_t>, 6> linearOrder = {
    {{Field::OffsetX, 1},
     {Field::WrapX, 255},
     {Field::IncrementX, 0},
     {Field::OffsetY, 256},
     {Field::WrapY, 255},
     {Field::IncrementY, 255}}};

/// Whether those fields are set, and to anything else.
inline bool hasTwoDimensions(const RegisterWords &words) {
  auto orderIs = [&](bool linear) {
    return std::ranges::all_of(linearOrder, [&](auto each) {
      return words.get(each.first) == (linear ? each.second : 0);
    });
  };
  return !orderIs(true) && !orderIs(false);
}

} // namespace tileproof

#endif
