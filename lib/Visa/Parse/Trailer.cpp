#include "Visa/Parse/Trailer.h"

#include <algorithm>

namespace tileproof::visa {

static std::string_view trimmed(std::string_view text) {
  constexpr std::string_view padding = " \t\r\"";
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

Trailer readTrailer(std::string_view text) {
  constexpr std::string_view platformKey = "//Platform:";
  constexpr std::string_view optionsKey = "//Build option:";
  Trailer trailer;
  for (uint32_t number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (line.starts_with(platformKey)) {
      trailer.platform = trimmed(line.substr(platformKey.size()));
      trailer.platformAt = {number, 1};
    } else if (line.starts_with(optionsKey)) {
      trailer.buildOptions = trimmed(line.substr(optionsKey.size()));
    }
  }
  return trailer;
}

} // namespace tileproof::visa
