// Buffers in the host's memory. Each has two copies, the host's and the
// array's, and only a sync carries one over to the other.

#ifndef TILEPROOF_MEMORY_ALLOCATOR_H
#define TILEPROOF_MEMORY_ALLOCATOR_H

#include "target.h"

extern "C" {

/// Both copies start as zeros, and last until the program ends. Null if there
/// is no room.
int *mlir_aie_mem_alloc(aie_libxaie_ctx_t *context, ext_mem_model_t &handle,
                        int words);
/// From the host's copy to the array's, and back.
void mlir_aie_sync_mem_dev(ext_mem_model_t &handle);
void mlir_aie_sync_mem_cpu(ext_mem_model_t &handle);
/// For a pointer that comes from `mlir_aie_mem_alloc`; 0 for any other.
u64 mlir_aie_get_device_address(aie_libxaie_ctx_t *context, void *pointer);

} // extern "C"

#endif
