// A descriptor as its registers hold it.

#ifndef TILEPROOF_SIM_DESCRIPTORWORDS_H
#define TILEPROOF_SIM_DESCRIPTORWORDS_H

#include "Sim/BufferDescriptor.h"
#include "Target/Registers.h"

namespace tileproof {

/// The tile must have a DMA. What its fields cannot hold is lost.
RegisterWords encode(const TargetModel &device, Coord tile,
                     const BufferDescriptor &descriptor);

BufferDescriptor decode(const TargetModel &device, Coord tile,
                        const RegisterWords &words);

/// In bytes.
void setAddress(RegisterWords &words, uint64_t address);
uint64_t addressIn(const RegisterWords &words);

} // namespace tileproof

#endif
