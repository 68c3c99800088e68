#include "test_library.h"

#include "aie_inc.cpp"

int main() {
  aie_libxaie_ctx_t *array = mlir_aie_init_libxaie();
  mlir_aie_init_device(array);
  mlir_aie_configure_cores(array);
  mlir_aie_initialize_locks(array);
  mlir_aie_start_cores(array);
  return mlir_aie_acquire_done(array, 1, 100000);
}
