// Has the core of counter.mlir count to the program's argument.

#include "test_library.h"

#include <cstdio>
#include <string>

#include "aie_inc.cpp"

int main(int, char **arguments) {
  aie_libxaie_ctx_t *array = mlir_aie_init_libxaie();
  mlir_aie_init_device(array);
  mlir_aie_configure_cores(array);
  mlir_aie_initialize_locks(array);
  mlir_aie_start_cores(array);
  for (int left = std::stoi(arguments[1]); left > 0; --left) {
    mlir_aie_release_go(array, 1, 0);
    mlir_aie_acquire_done(array, -1, 1000);
  }
  std::printf("counted to %d\n", mlir_aie_read_buffer_count(array, 0));
  mlir_aie_deinit_libxaie(array);
}
