// How the ports of the array are joined: by the switches' registers, by flows
// that leave the way to a router, and by the cascades.

#ifndef TILEPROOF_SIM_SWITCHES_H
#define TILEPROOF_SIM_SWITCHES_H

#include "Sim/Port.h"
#include "Support/OpId.h"
#include "Target/SwitchPorts.h"

#include <map>
#include <vector>

namespace tileproof {

/// A port of a tile's switch, or a shim tile's DMA channel.
struct Junction {
  Coord tile;
  Bundle bundle = Bundle::DMA;
  uint32_t channel = 0;

  auto operator<=>(const Junction &) const = default;
};

/// Appends "DMA 0 of tile (0, 2)".
void appendText(std::string &text, const Junction &port);

struct Arbiter {
  std::string name;
  OpId at;
};

/// A way from an input of a switch to an output of that switch or another.
struct Hop {
  struct Match {
    uint32_t id = 0;
    uint32_t mask = packetIds - 1;

    bool takes(uint32_t packet) const { return ((packet ^ id) & mask) == 0; }
  };

  OpId at;
  Junction output;
  /// Empty for a circuit.
  std::optional<Match> match = {};
  Arbiter arbiter = {};
  bool dropsHeader = false;
};

struct Switches {
  struct Word {
    uint32_t value = 0;
    OpId at = {};
  };
  struct CascadeSides {
    bool fromWest = false;
    bool toEast = false;
    OpId at = {};
  };

  /// By tile and offset: those of the switches and the shim muxes that are set.
  std::map<std::pair<Coord, uint32_t>, Word> registers;
  std::map<Junction, std::vector<Hop>> flows;
  /// For the cores that are known to use their cascades.
  std::map<Coord, CascadeSides> cascades;
};

/// Where the words of a sending port go.
struct Route {
  struct Sink {
    Port port;
    bool keepsHeader = false;
  };

  OpId at;
  Port source;
  std::vector<Sink> sinks;
  /// The id of the packets that go this way; empty for a circuit.
  std::optional<uint32_t> packetId = {};
  /// What a packet holds from its header to its last word, in the order taken.
  /// Indexes `Wiring::arbiters`.
  std::vector<uint32_t> arbiters = {};
  BufferingBounds buffering = {};
};

struct Wiring {
  std::vector<Route> routes;
  std::vector<Arbiter> arbiters;
  /// Whether some route is left to a router, so that the switches' registers
  /// are not known.
  bool followsFlows = false;
};

/// Follows each sending port to its receivers.
Wiring traceRoutes(const TargetModel &device, const Switches &switches);

} // namespace tileproof

#endif
