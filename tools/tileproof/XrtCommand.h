// tileproof xrt

#ifndef TILEPROOF_TOOL_XRTCOMMAND_H
#define TILEPROOF_TOOL_XRTCOMMAND_H

#include "DeviceOptions.h"
#include "Host/Xrt/Launch.h"

namespace tileproof {

struct XrtCommand : DeviceOptions {
  std::string design;
  npu::XrtRequest request;
  bool printsRoot = false;

  /// The program's own status, unless tileproof has a worse one.
  int run() const;
};

/// Adds the command, which leaves its result in `status`. `arguments` are the
/// program's.
void addXrt(CLI::App &app, std::vector<std::string> arguments,
            std::optional<int> &status);

} // namespace tileproof

#endif
