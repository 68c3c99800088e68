// The bits of English that messages are put together from.

#ifndef TILEPROOF_SUPPORT_WORDING_H
#define TILEPROOF_SUPPORT_WORDING_H

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace tileproof {

inline void appendText(std::string &text, std::string_view part) {
  text += part;
}
void appendText(std::string &text, std::integral auto part) {
  text += std::to_string(part);
}

/// Joins strings and numbers, and any type with an `appendText` of its own.
template <typename... Parts>
std::string cat(const Parts &...parts) {
  std::string text;
  (appendText(text, parts), ...);
  return text;
}

/// "1 object", "3 objects".
std::string counted(uint64_t count, std::string_view noun);

/// "0x1D004".
std::string hex(uint64_t number);

/// "1st", "12th", "22nd".
std::string ordinal(uint64_t number);

/// "a", "a and b", "a, b and c".
std::string listed(std::span<const std::string> items);

} // namespace tileproof

#endif
