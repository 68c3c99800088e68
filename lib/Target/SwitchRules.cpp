// The legal connections are those that mlir-aie allows.

#include "Target/SwitchRules.h"

namespace tileproof {
namespace {

/// The only channel of a mem tile's DMA that trace and control packets reach.
constexpr uint32_t memTileServiceChannel = 5;

bool isShim(TileKind kind) {
  return kind == TileKind::Shim || kind == TileKind::BareShim;
}

bool traceMayReach(TileKind kind, SwitchPort output) {
  switch (output.bundle) {
  case Bundle::South:
  case Bundle::FIFO:
    return true;
  case Bundle::DMA:
    return output.channel ==
           (kind == TileKind::Memory ? memTileServiceChannel : 0);
  case Bundle::West:
  case Bundle::East:
    return isShim(kind) && output.channel == 0;
  default:
    return false;
  }
}

} // namespace

bool facesEdge(const TargetModel &device, Coord tile, Bundle bundle) {
  return (bundle == Bundle::West && tile.column == 0) ||
         (bundle == Bundle::East && tile.column == device.columns - 1) ||
         (bundle == Bundle::North && tile.row == device.rows - 1);
}

bool mayJoin(const Architecture &architecture, TileKind kind, SwitchPort input,
             SwitchPort output) {
  if (&architecture == &aie1)
    return input.bundle != Bundle::Trace || output.bundle == Bundle::South;
  if (input.bundle == Bundle::Trace)
    return traceMayReach(kind, output);
  if (input.bundle == Bundle::TileControl && output.bundle == Bundle::DMA)
    return kind == TileKind::Memory && output.channel == memTileServiceChannel;

  auto vertical = [](SwitchPort port) {
    return port.bundle == Bundle::South || port.bundle == Bundle::North;
  };
  if (kind == TileKind::Memory && vertical(input) && vertical(output))
    return input.channel == output.channel;
  if (input.bundle != output.bundle)
    return true;
  if (input.bundle == Bundle::Core || input.bundle == Bundle::TileControl)
    return false;
  return input.channel == output.channel ||
         (isShim(kind) &&
          (input.bundle == Bundle::South || input.bundle == Bundle::FIFO));
}

} // namespace tileproof
