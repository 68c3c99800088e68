// The options of every command that loads a design on a Device.

#ifndef TILEPROOF_TOOL_DEVICEOPTIONS_H
#define TILEPROOF_TOOL_DEVICEOPTIONS_H

#include "Choice.h"
#include "tileproof/SavedOptions.h"

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
} // namespace CLI

namespace tileproof {

struct DeviceOptions {
  Choice choice;
  LoadOptions load;
  /// Zero for as many as the computer has.
  unsigned threads = 0;
  bool printsStatus = false;
  /// Where the page and the predicted capture go; either may be empty.
  std::string page;
  std::string trace;

  /// With `LoadOptions::isTimed` set if any of the others needs it.
  SavedOptions saved() const {
    SavedOptions all = {choice,       load, threads, choice.printsProfile(),
                        printsStatus, page, trace};
    all.load.keepsTimeline = !page.empty() || !trace.empty();
    all.load.isTimed =
        all.printsProfile || printsStatus || all.load.keepsTimeline;
    return all;
  }
};

void addDeviceOptions(CLI::App &command, DeviceOptions &options);

} // namespace tileproof

#endif
