// The texts of an editor's hovers that need the design to be read.

#ifndef TILEPROOF_DRIVER_DESCRIBE_H
#define TILEPROOF_DRIVER_DESCRIBE_H

#include <cstdint>
#include <string>

namespace tileproof {

class Pipeline;

/// What the checker knows of the fifo, the tile or the register address on a
/// line; empty if there is none.
std::string describeLine(Pipeline &pipeline, uint32_t line);

} // namespace tileproof

#endif
