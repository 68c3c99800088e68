// What a generated aie_inc.cpp calls. Programs have no need of it.

#ifndef TILEPROOF_DESIGN_H
#define TILEPROOF_DESIGN_H

#include "memory_allocator.h"
#include "test_library.h"
#include "tileproof/steps.h"

#include <string.h>

#define __mlir_aie_verbose(statement)
#define __mlir_aie_try(call)                                                   \
  do {                                                                         \
    if (AieRC tileproofResult = static_cast<AieRC>(call))                      \
      return tileproofResult;                                                  \
  } while (0)

namespace tileproof {
namespace host {

/// Ends the program unless tileproof runs the design with that fingerprint.
aie_libxaie_ctx_t *open(const char *device, u64 fingerprint);
/// The column is a shim's.
int configure(Step step, int column = 0);
/// Gives the device's address.
u64 bind(int external, u64 pointer);
int useLock(bool acquires, int column, int row, int lock, int value,
            int microseconds);

inline u64 element(int offset, int index) {
  return static_cast<u64>(offset + s64{index} * 4);
}

template <typename Element>
Element load(aie_libxaie_ctx_t *context, int column, int row, u64 offset) {
  u32 word = mlir_aie_data_mem_rd_word(context, column, row, offset);
  Element value;
  memcpy(&value, &word, sizeof value);
  return value;
}

/// From the four bytes of an element.
int store(int column, int row, u64 offset, const void *value);

} // namespace host
} // namespace tileproof

#endif
