// Tells whether a program's instructions were made for another design.

#ifndef TILEPROOF_DRIVER_FOREIGNINSTRUCTIONS_H
#define TILEPROOF_DRIVER_FOREIGNINSTRUCTIONS_H

#include "Driver/Pipeline.h"

namespace tileproof {

/// `device` names the design's. An error means that they cannot be followed.
/// Instructions that only move other amounts are a remark, as a program may
/// compute its own. `advice` becomes the finding's note.
std::optional<Finding> compareInstructions(Pipeline &pipeline,
                                           const std::string &device,
                                           std::string_view stream,
                                           const char *advice);

} // namespace tileproof

#endif
