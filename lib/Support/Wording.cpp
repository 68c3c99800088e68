#include "Support/Wording.h"

#include <array>
#include <cinttypes>
#include <cstdio>

namespace tileproof {

std::string counted(uint64_t count, std::string_view noun) {
  return cat(count, " ", noun, count == 1 ? "" : "s");
}

std::string hex(uint64_t number) {
  std::array<char, sizeof "0x" + 2 * sizeof number> text = {};
  std::snprintf(text.data(), text.size(), "0x%" PRIX64, number);
  return text.data();
}

std::string ordinal(uint64_t number) {
  constexpr std::array<std::string_view, 4> endings = {"th", "st", "nd", "rd"};
  bool teen = number % 100 / 10 == 1;
  uint64_t last = number % 10;
  return cat(number, endings[teen || last >= endings.size() ? 0 : last]);
}

std::string listed(std::span<const std::string> items) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0)
      text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  return text;
}

} // namespace tileproof
