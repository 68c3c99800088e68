// What a stream switch can be set to do with its ports.

#ifndef TILEPROOF_TARGET_SWITCHRULES_H
#define TILEPROOF_TARGET_SWITCHRULES_H

#include "Target/SwitchPorts.h"
#include "Target/TargetModel.h"

namespace tileproof {

constexpr uint32_t arbitersPerSwitch = 6;
constexpr uint32_t selectsPerArbiter = 4;
constexpr uint32_t rulesPerInput = 4;
/// A packet's type is below this.
constexpr uint32_t packetTypes = 8;

/// Whether a bundle faces the edge of the array, and so leads nowhere.
bool facesEdge(const TargetModel &device, Coord tile, Bundle bundle);

/// Whether a switch that has both ports can pass words between them.
bool mayJoin(const Architecture &architecture, TileKind kind, SwitchPort input,
             SwitchPort output);

} // namespace tileproof

#endif
