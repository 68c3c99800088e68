// The kernels of `matmul` in designs.py. Sums wrap around.

#include <cstdint>
#include <cstring>

constexpr int side = 64;

extern "C" void clear(uint32_t *c) {
  std::memset(c, 0, sizeof *c * side * side);
}

extern "C" void add_product(const int16_t *a, const int16_t *b,
                            uint32_t *__restrict c) {
  for (int i = 0; i < side; ++i)
    for (int k = 0; k < side; ++k)
      for (int j = 0; j < side; ++j)
        c[i * side + j] += a[i * side + k] * b[k * side + j];
}
