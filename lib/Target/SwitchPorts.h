// The ports of each tile's stream switch, and the indices that its registers
// know them by.

#ifndef TILEPROOF_TARGET_SWITCHPORTS_H
#define TILEPROOF_TARGET_SWITCHPORTS_H

#include "Target/Architecture.h"

#include <optional>

namespace tileproof {

/// In the order of their indices.
enum class Bundle : uint8_t {
  Core,
  DMA,
  TileControl,
  FIFO,
  South,
  West,
  North,
  East,
  Trace
};

/// As designs spell it.
std::string_view nameOf(Bundle bundle);
std::optional<Bundle> findBundle(std::string_view name);

struct SwitchPort {
  Bundle bundle = Bundle::Core;
  uint32_t channel = 0;
  /// A master is an output of the switch, and a slave an input.
  bool master = false;

  bool operator==(const SwitchPort &) const = default;
};

/// Ports that face off the array count too.
uint32_t portCount(const Architecture &architecture, TileKind tile,
                   Bundle bundle, bool master);

/// Masters and slaves are each numbered from 0.
std::optional<uint32_t> portIndex(const Architecture &architecture,
                                  TileKind tile, SwitchPort port);
std::optional<SwitchPort> portAt(const Architecture &architecture,
                                 TileKind tile, uint32_t index, bool master);

/// The DMA channel that a port can be joined to: S2MM for a master, MM2S for a
/// slave. A shim's DMA is behind some of its South ports.
std::optional<uint32_t> dmaChannelAt(TileKind tile, SwitchPort port);

} // namespace tileproof

#endif
