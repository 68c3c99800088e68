// The tables of stream-switch ports.

#include "Target/SwitchPorts.h"

#include <algorithm>
#include <numeric>

namespace tileproof {
namespace {

constexpr std::array<std::string_view, 9> bundleNames = {
    "Core", "DMA",   "TileControl", "FIFO", "South",
    "West", "North", "East",        "Trace"};

/// Indexed by Bundle.
using Counts = std::array<uint32_t, bundleNames.size()>;

struct Switch {
  Counts masters;
  Counts slaves;
};

constexpr Switch aie1CoreSwitch = {{2, 2, 1, 2, 4, 4, 6, 4, 0},
                                   {2, 2, 1, 2, 6, 4, 4, 4, 2}};
constexpr Switch aie1ShimSwitch = {{0, 0, 1, 2, 6, 4, 6, 4, 0},
                                   {0, 0, 1, 2, 8, 4, 4, 4, 1}};
constexpr Switch aie2CoreSwitch = {{1, 2, 1, 1, 4, 4, 6, 4, 0},
                                   {1, 2, 1, 1, 6, 4, 4, 4, 2}};
constexpr Switch aie2MemorySwitch = {{0, 6, 1, 0, 4, 0, 6, 0, 0},
                                     {0, 6, 1, 0, 6, 0, 4, 0, 1}};
constexpr Switch aie2ShimSwitch = {{0, 0, 1, 1, 6, 4, 6, 4, 0},
                                   {0, 0, 1, 1, 8, 4, 4, 4, 1}};

/// The South ports of a shim's channels 0 and 1.
constexpr std::array<uint32_t, 2> shimDmaMasters = {2, 3};
constexpr std::array<uint32_t, 2> shimDmaSlaves = {3, 7};

const Switch &switchOf(const Architecture &architecture, TileKind tile) {
  bool first = &architecture == &aie1;
  if (tile == TileKind::Memory)
    return aie2MemorySwitch;
  if (tile == TileKind::Core)
    return first ? aie1CoreSwitch : aie2CoreSwitch;
  return first ? aie1ShimSwitch : aie2ShimSwitch;
}

} // namespace

std::string_view nameOf(Bundle bundle) {
  return bundleNames[static_cast<size_t>(bundle)];
}

std::optional<Bundle> findBundle(std::string_view name) {
  const auto *found = std::ranges::find(bundleNames, name);
  if (found == bundleNames.end())
    return std::nullopt;
  return static_cast<Bundle>(found - bundleNames.begin());
}

uint32_t portCount(const Architecture &architecture, TileKind tile,
                   Bundle bundle, bool master) {
  const Switch &ports = switchOf(architecture, tile);
  return (master ? ports.masters : ports.slaves)[static_cast<size_t>(bundle)];
}

std::optional<uint32_t> portIndex(const Architecture &architecture,
                                  TileKind tile, SwitchPort port) {
  if (port.channel >= portCount(architecture, tile, port.bundle, port.master))
    return std::nullopt;
  const Switch &ports = switchOf(architecture, tile);
  const Counts &counts = port.master ? ports.masters : ports.slaves;
  return std::accumulate(counts.begin(),
                         counts.begin() + static_cast<size_t>(port.bundle),
                         port.channel);
}

std::optional<SwitchPort> portAt(const Architecture &architecture,
                                 TileKind tile, uint32_t index, bool master) {
  for (size_t number = 0; number < bundleNames.size(); ++number) {
    auto bundle = static_cast<Bundle>(number);
    uint32_t count = portCount(architecture, tile, bundle, master);
    if (index < count)
      return SwitchPort{bundle, index, master};
    index -= count;
  }
  return std::nullopt;
}

std::optional<uint32_t> dmaChannelAt(TileKind tile, SwitchPort port) {
  if (port.bundle == Bundle::DMA)
    return port.channel;
  const auto &south = port.master ? shimDmaMasters : shimDmaSlaves;
  const auto *found = std::ranges::find(south, port.channel);
  if (tile != TileKind::Shim || port.bundle != Bundle::South ||
      found == south.end())
    return std::nullopt;
  return found - south.begin();
}

} // namespace tileproof
