// Tells whether a program's instructions were made for another design.

#ifndef TILEPROOF_HOST_XRT_FOREIGNINSTRUCTIONS_H
#define TILEPROOF_HOST_XRT_FOREIGNINSTRUCTIONS_H

#include "Driver/Pipeline.h"

namespace tileproof::npu {

/// `device` names the design's. An error means that they cannot be followed.
/// Instructions that only move other amounts are a remark, as a program may
/// compute its own.
std::optional<Finding> compareInstructions(Pipeline &pipeline,
                                           const std::string &device,
                                           std::string_view stream);

} // namespace tileproof::npu

#endif
