// A 3 by 3 convolution of a 32 by 32 image with 8 channels of int8, in and out.
// The image wraps round at its edges. Sums are rounded and saturated.

#include "block.h"

#include <array>

constexpr int side = 32;
constexpr int channels = 8;
constexpr int fraction = 9;

/// By row, column, input channel and output channel.
alignas(64) static constexpr auto weights = [] {
  std::array<int8_t, 9 * channels * channels> all = {};
  for (unsigned i = 0; i < all.size(); ++i)
    all[i] = int8_t(i * i * 37 >> 3);
  return all;
}();

#ifdef __AIENGINE__

#include <aie_api/aie.hpp>

extern "C" void kernel(const int8 *in, int8 *out) {
  aie::set_rounding(aie::rounding_mode::positive_inf);
  aie::set_saturation(aie::saturation_mode::saturate);
  auto eightPixels = [&](int y, int x) {
    return aie::load_v<64>(in + (y % side * side + x % side) * channels);
  };
  for (int y = 0; y < side; ++y)
    for (int x = 0; x < side; x += 8) {
      aie::mmul<8, 8, 8, int8, int8> sum;
      for (int down = 0; down < 3; ++down) {
        auto near = eightPixels(y + down, x);
        auto far = eightPixels(y + down, x + 8);
        for (int across = 0; across < 3; ++across)
          sum.mac(aie::shuffle_down_fill(near, far, across * channels),
                  aie::load_v<64>(&weights[(down * 3 + across) * 64]));
      }
      aie::store_v(out + (y * side + x) * channels,
                   sum.to_vector<int8>(fraction));
    }
}

#else

#include <algorithm>

static void kernel(const int8_t *in, int8_t *out) {
  for (int y = 0; y < side; ++y)
    for (int x = 0; x < side; ++x) {
      int sums[channels] = {};
      for (int tap = 0; tap < 9; ++tap) {
        int pixel = (y + tap / 3) % side * side + (x + tap % 3) % side;
        for (int from = 0; from < channels; ++from)
          for (int to = 0; to < channels; ++to)
            sums[to] += in[pixel * channels + from] *
                        weights[(tap * channels + from) * channels + to];
      }
      for (int to = 0; to < channels; ++to)
        out[(y * side + x) * channels + to] =
            std::clamp((sums[to] + (1 << fraction) / 2) >> fraction, -128, 127);
    }
}

int main(int, char **paths) { return transformFile(kernel, paths); }

#endif
