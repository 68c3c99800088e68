#include <aie_api/aie.hpp>

extern "C" void scale(const int16_t *__restrict x, int16_t *__restrict y) {
  for (int i = 0; i < 1024; i += 32) {
    aie::vector<int16_t, 32> numbers = aie::load_v<32>(x + i);
    aie::store_v(y + i, aie::mul(numbers, int16_t{3}).to_vector<int16_t>());
  }
}
