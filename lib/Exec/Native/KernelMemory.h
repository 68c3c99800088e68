// Compares what a core's kernels keep in memory with the room that they have.

#ifndef TILEPROOF_EXEC_NATIVE_KERNELMEMORY_H
#define TILEPROOF_EXEC_NATIVE_KERNELMEMORY_H

#include "Exec/Native/Kernels.h"

namespace tileproof {

/// Reports the calls whose locals do not fit their core's stack, and the cores
/// whose static data does not fit their tile.
void checkKernelMemory(const Design &design, const Kernels &kernels,
                       FindingList &report);

} // namespace tileproof

#endif
