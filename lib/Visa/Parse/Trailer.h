// The two comments at the end of a compiler's dump, which say what it was built
// for.

#ifndef TILEPROOF_VISA_PARSE_TRAILER_H
#define TILEPROOF_VISA_PARSE_TRAILER_H

#include "Support/Position.h"

#include <string_view>

namespace tileproof::visa {

struct Trailer {
  /// Empty where the file has no such comment.
  std::string_view platform;
  Position platformAt;
  std::string_view buildOptions;
};

Trailer readTrailer(std::string_view text);

} // namespace tileproof::visa

#endif
