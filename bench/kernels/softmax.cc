// The softmax of each row of 1,024 bfloat16 numbers.

#include "block.h"

constexpr int row = 1024;

#ifdef __AIENGINE__

#include <aie_api/aie.hpp>

static void softmax(const bfloat16 *in, bfloat16 *out) {
  auto most = aie::load_v<32>(in);
  for (int i = 32; i < row; i += 32)
    most = aie::max(most, aie::load_v<32>(in + i));
  bfloat16 top = aie::reduce_max(most);

  auto sums = aie::zeros<accfloat, 32>();
  for (int i = 0; i < row; i += 32) {
    auto below = aie::sub(aie::load_v<32>(in + i), top);
    auto powers = aie::exp2<bfloat16>(
        aie::mul(below, bfloat16(1.4453125F)).to_vector<float>());
    sums = aie::add(sums, powers);
    aie::store_v(out + i, powers);
  }

  auto scale = bfloat16(aie::inv(aie::reduce_add(sums.to_vector<float>())));
  for (int i = 0; i < row; i += 32)
    aie::store_v(
        out + i,
        aie::mul(aie::load_v<32>(out + i), scale).to_vector<bfloat16>());
}

extern "C" void kernel(const bfloat16 *in, bfloat16 *out) {
  aie::set_rounding(aie::rounding_mode::conv_even);
  for (int first = 0; first < blockBytes / 2; first += row)
    softmax(in + first, out + first);
}

#else

#include <algorithm>
#include <bit>
#include <cmath>

static void softmax(const uint16_t *in, uint16_t *out) {
  float values[row];
  for (int i = 0; i < row; ++i)
    values[i] = std::bit_cast<float>(uint32_t{in[i]} << 16);
  float top = *std::ranges::max_element(values);
  float sum = 0;
  for (float &value : values)
    sum += value = std::exp(value - top);
  for (int i = 0; i < row; ++i)
    out[i] = (std::bit_cast<uint32_t>(values[i] / sum) + 0x8000) >> 16;
}

static void kernel(const uint16_t *in, uint16_t *out) {
  for (int first = 0; first < blockBytes / 2; first += row)
    softmax(in + first, out + first);
}

int main(int, char **paths) { return transformFile(kernel, paths); }

#endif
