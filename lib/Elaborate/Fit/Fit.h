// The stage `fit`: whatever a compiler would refuse once the ops are valid.

#ifndef TILEPROOF_ELABORATE_FIT_FIT_H
#define TILEPROOF_ELABORATE_FIT_FIT_H

#include "Elaborate/Design.h"

namespace tileproof {

/// Elaborates a device that was read with `Strictness::Compilable`, and adds
/// the checks that the device's text alone decides. Nothing after an error, or
/// if a sequence cannot be translated.
std::optional<Design> fitDevice(aie::DeviceOp device,
                                const ElaborationOptions &options,
                                FindingList &report);

} // namespace tileproof

#endif
