#include <cstdint>

extern "C" void scale(const int16_t *x, int16_t *y) {
  for (int i = 0; i < 1024; ++i)
    y[i] = static_cast<int16_t>(x[i] * 3);
}
