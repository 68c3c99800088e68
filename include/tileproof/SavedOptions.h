// The options of a run as JSON, so that they can be handed to another process
// or another language.

#ifndef TILEPROOF_SAVEDOPTIONS_H
#define TILEPROOF_SAVEDOPTIONS_H

#include "tileproof/Device.h"

namespace tileproof {

struct __attribute__((visibility("default"))) SavedOptions {
  SessionOptions session;
  /// Its callbacks are not saved.
  LoadOptions load;

  /// The rest is for whoever drives the Device to act on: --threads, or 0.
  unsigned threads = 0;
  /// --profile, or an option that implies it, and --status.
  bool printsProfile = false;
  bool printsStatus = false;
  /// The paths of --report and --trace; may be empty.
  std::string page;
  std::string trace;

  /// An object whose keys are the names of the fields.
  std::string json() const;
  /// A key that is left out keeps its default. Throws `UsageError` for one that
  /// is unknown, or whose value has the wrong type.
  static SavedOptions fromJson(std::string_view text);
};

} // namespace tileproof

#endif
