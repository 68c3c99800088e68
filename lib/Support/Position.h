// A place in the file that the user gave.

#ifndef TILEPROOF_SUPPORT_POSITION_H
#define TILEPROOF_SUPPORT_POSITION_H

#include <compare>
#include <cstdint>

namespace tileproof {

/// Line and byte column, both from 1. Line 0 stands for the file as a whole.
struct Position {
  uint32_t line = 0;
  uint32_t column = 0;

  explicit operator bool() const { return line != 0; }
  auto operator<=>(const Position &) const = default;
};

} // namespace tileproof

#endif
