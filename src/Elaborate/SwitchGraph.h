// How the ports of the stream switches are joined: by the switches' own
// settings, or by flows that leave the way to a router.

#ifndef TILEPROOF_ELABORATE_SWITCHGRAPH_H
#define TILEPROOF_ELABORATE_SWITCHGRAPH_H

#include "Elaborate/Elaboration.h"

namespace tileproof {

struct Junction {
  Coord tile;
  aie::WireBundle bundle = aie::WireBundle::DMA;
  int32_t channel = 0;
  /// Whether it is a port of the shim mux below the switch.
  bool onMux = false;

  auto operator<=>(const Junction &) const = default;
};

/// Appends "DMA 0 of tile (0, 2)".
void appendText(std::string &text, const Junction &port);

/// A way from an input of a switch to an output of that switch or another.
struct Hop {
  struct Match {
    uint32_t id = 0;
    uint32_t mask = packetIds - 1;
  };

  Position at;
  Junction output;
  bool byFlow = false;
  /// Empty for a circuit.
  std::optional<Match> match = {};
  /// Of the rules of one input, only the first that matches counts.
  uint32_t rule = 0;
  std::optional<uint32_t> arbiter = {};
  std::optional<bool> keepsHeader = {};
};

using SwitchGraph = std::map<Junction, std::vector<Hop>>;

/// Reads the flows and switches, and reports an output with two drivers.
SwitchGraph readSwitches(Elaboration &work);

} // namespace tileproof

#endif
