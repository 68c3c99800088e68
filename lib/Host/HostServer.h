// Serves the calls of one host program.

#ifndef TILEPROOF_HOST_HOSTSERVER_H
#define TILEPROOF_HOST_HOSTSERVER_H

#include "Host/Board.h"

namespace tileproof {

struct HostServerOptions {
  BoardOptions board;
  /// That of the design's aie_inc.cpp.
  uint64_t fingerprint = 0;
  bool explainsTimeouts = false;
  /// Hears of each different finding once, as it occurs.
  std::function<void(const Finding &)> tell;
};

/// Returns when the program closes the socket. Gives the last time-out, if that
/// has not been told and its lock has not been acquired since.
std::optional<Finding> serveHost(int socket, Backend &backend,
                                 const HostServerOptions &options);

} // namespace tileproof

#endif
