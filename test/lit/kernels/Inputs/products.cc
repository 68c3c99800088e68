#include "harness.h"

template <int M, int K, int N, typename A, typename B, typename Out>
void matrices() {
  auto a = any<A, M * K>();
  auto b = any<B, K * N>();
  auto c = any<Out, M * N>();
  aie::mmul<M, K, N, A, B> sum(c);
  sum.mac(a, b);
  auto wanted = [&](int i) {
    int64 total = c.get(i);
    for (int k = 0; k < K; ++k)
      total += int64(a.get(i / N * K + k)) * int64(b.get(k * N + i % N));
    return total;
  };
  LANES(sum.template to_vector<Out>(), wanted(i));
}

void windows() {
  auto taps = any<int8, 32>();
  auto data = any<uint8, 64>();
  auto wanted = [&](int lane) {
    int total = 0;
    for (int p = 0; p < 8; ++p)
      total += taps[8 + p] * data[(30 + lane + p) % 64];
    return total;
  };
  LANES((aie::sliding_mul<32, 8>(taps, 8, data, 30).to_vector<int32>()),
        wanted(i));
  auto x = data.extract<32>(0), y = data.extract<32>(1);
  LANES(aie::accumulate<32>(taps, 2, x, y).to_vector<int32>(),
        taps[2] * x[i] + taps[3] * y[i]);
  LANES(aie::msc(aie::mul(x, y), taps, x).to_vector<int32>(),
        x[i] * (y[i] - taps[i]));

  // Both products are the largest, and their sum needs 33 bits.
  auto least = aie::broadcast<int16, 16>(-32768);
  aie::mmul<4, 4, 4, int16, int16> square;
  square.mul(least, least);
  LANES(square.to_vector<int32>(2), 1 << 30);
}

void floats() {
  auto a = any<bfloat16, 64>(), b = any<bfloat16, 64>();
  aie::accum sum = aie::zeros<accfloat, 64>();
  sum = aie::add(aie::mac(sum, a, b), a);
  LANES(sum.to_vector<float>(), float(a[i]) * float(b[i]) + float(a[i]));
  aie::vector<bfloat16, 64> half;
  half = aie::mul(a, bfloat16(0.5F));
  LANES(half, float(a[i]) / 2);
  LANES(aie::to_fixed<int32>(half), floorf(half[i]));
  aie::vector<float, 64> wide = aie::accum<accfloat, 64>(a);
  LANES(aie::exp2<bfloat16>(wide), ldexpf(1, wide[i]));
  auto curve = aie::tanh<bfloat16>(wide);
  for (int i = 0; i < 64; ++i)
    EXPECT(fabsf(float(curve[i]) - tanhf(wide[i])) <= 0x1p-8F);
  EXPECT(aie::invsqrt(16.0F) == 0.25F);
}

void inverses() {
  auto x = aie::add(aie::abs(any<bfloat16, 16>()), 1);
  aie::vector<float, 16> wide = aie::accum<accfloat, 16>(x);
  for (int i = 0; i < 16; ++i) {
    EXPECT(fabsf(float(aie::inv(x)[i]) * wide[i] - 1) < 0.008F);
    EXPECT(fabsf(float(aie::invsqrt(x)[i]) * sqrtf(wide[i]) - 1) < 0.013F);
    EXPECT(fabsf(aie::inv(wide)[i] * wide[i] - 1) < 1e-5F);
    EXPECT(fabsf(aie::invsqrt(wide)[i] * sqrtf(wide[i]) - 1) < 1e-3F);
  }
  EXPECT(aie::inv(bfloat16(1)) == 0.99609375F);
  LANES(aie::div(x, bfloat16(1)).to_vector<float>(), wide[i] * 0.99609375F);
}

void subnormals() {
  auto tiny = aie::broadcast<bfloat16, 32>(0x1p-130F);
  auto small = aie::broadcast<bfloat16, 32>(0x1p-70F);
  auto huge = aie::broadcast<bfloat16, 32>(0x1p100F);
  LANES(aie::mul(tiny, huge).to_vector<float>(), 0);
  LANES(aie::mul(small, small).to_vector<float>(), 0);
  LANES(aie::mul(small, huge).to_vector<float>(), 0x1p30F);
  LANES(aie::add(tiny, tiny), 0);
  aie::mmul<4, 8, 4, bfloat16, bfloat16> sum;
  sum.mul(huge, tiny);
  sum.mac(small, small);
  LANES(sum.to_vector<float>(), 0);
}

void tables() {
  // Each bank's worth of entries stands twice.
  constexpr int bank = aie::vector_decl_align / 2 / sizeof(int16);
  alignas(aie::vector_decl_align) int16 squares[128], again[128];
  for (int i = 0; i < 64; ++i)
    squares[i / bank * 2 * bank + i % bank] =
        squares[(i / bank * 2 + 1) * bank + i % bank] = i * i;
  memcpy(again, squares, sizeof(again));
  using Table = aie::lut<4, int16>;
  aie::parallel_lookup<uint8, Table> lookup(Table(64, squares, again), 1);
  auto x = any<uint8, 32>();
  LANES(lookup.fetch(x), std::min(x[i] / 2, 63) * std::min(x[i] / 2, 63));

  // A key is rounded to quarters of an entry, so 13/16 stays and 14/16 goes up.
  aie::set_rounding(aie::rounding_mode::positive_inf);
  aie::parallel_lookup<uint8, Table> coarse(Table(64, squares, again), 4);
  LANES(coarse.fetch(x), ((x[i] + 2) / 16) * ((x[i] + 2) / 16));
  aie::set_rounding(aie::rounding_mode::floor);
}

void blocks() {
#if __AIE_ARCH__ == 21
  auto a = any<bfloat16, 64>(), b = any<bfloat16, 64>();
  a[0] = 12;
  uint8 memory[2 * 72];
  auto *first = reinterpret_cast<bfp16ebs8 *>(memory);
  aie::block_vector_output_buffer_stream<bfp16ebs8, 64> out(first);
  out << aie::accum<accfloat, 64>(a).to_vector<bfp16ebs8>()
      << aie::accum<accfloat, 64>(b).to_vector<bfp16ebs8>();
  // 12 is 96 / 64 times 2 to the 3rd.
  EXPECT(memory[0] == 127 + 3 && memory[1] == 96);
  aie::block_vector_input_buffer_stream<bfp16ebs8, 64> in(first);
  auto left = in.pop(), right = in.pop();
  auto wanted = [&](int i) {
    float total = 0;
    for (int k = 0; k < 8; ++k)
      total += float(a[i / 8 * 8 + k]) * float(b[i % 8 * 8 + k]);
    return total;
  };
  LANES(mul_8x8_8x8T(left, right).to_vector<float>(), wanted(i));
#endif
}

void test() {
  matrices<4, 8, 8, int8, int8, int32>();
  matrices<4, 8, 8, uint8, int8, int32>();
  matrices<4, 16, 8, int8, int4, int32>();
  matrices<4, 4, 8, int16, int16, int32>();
  matrices<4, 4, 4, uint16, int16, int32>();
  matrices<4, 2, 4, int32, int16, int32>();
  matrices<4, 8, 4, bfloat16, bfloat16, float>();
  windows();
  floats();
  inverses();
  subnormals();
  tables();
  blocks();
}
