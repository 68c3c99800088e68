// The options of a Session, as the commands share them.

#ifndef TILEPROOF_TOOL_CHOICE_H
#define TILEPROOF_TOOL_CHOICE_H

#include "tileproof/Options.h"

namespace tileproof {

struct Choice : SessionOptions {
  bool asksForProfile = false;

  /// Each of these options asks for the profile too.
  bool printsProfile() const {
    return asksForProfile || profile.triesDepths || !profile.capture.empty();
  }
};

} // namespace tileproof

#endif
