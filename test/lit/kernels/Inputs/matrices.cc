// Matrix products against scalar code, as this host lays them out and as one
// with AVX-512 does.

#include "harness.h"

/// Any bits, but for infinities and NaN. One in eight is zero or subnormal.
template <unsigned N>
[[gnu::noinline]] aie::vector<bfloat16, N> anyBits() {
  auto bits = any<uint16, N>();
  for (unsigned i = 0; i < N; ++i) {
    unsigned exponent = engine() % 8 ? 120 + engine() % 16 : 0;
    if (engine() % 16 == 0)
      exponent = engine() % 255;
    bits[i] = (bits[i] & 0x807f) | exponent << 7;
  }
  return bits.template cast_to<bfloat16>();
}

float flushed(float x) { return fabsf(x) < 0x1p-126F ? 0 : x; }

template <int M, int K, int N, unsigned Bytes, typename Acc, typename A,
          typename B>
[[gnu::noinline]] Acc repeat(const Acc &first, const A &a, const B &b,
                             int times) {
  aie::detail::product_sum<Acc, M, K, N, Bytes> sum(first);
  for (int i = 0; i < times; ++i)
    sum.add(a, b);
  return sum.total();
}

template <int M, int K, int N, typename Acc, typename A, typename B,
          typename Wanted>
void inEachLayout(const Acc &first, const A &a, const B &b, int times,
                  Wanted wanted) {
  for (const Acc &got :
       {repeat<M, K, N, aie::detail::host_bytes>(first, a, b, times),
        repeat<M, K, N, WIDEST>(first, a, b, times)})
#pragma clang loop unroll(disable)
    for (int i = 0; i < M * N; ++i) {
      auto lane = got.values()[i];
      EXPECT(lane == decltype(lane)(wanted(i)));
    }
}

/// 300 products are more than a wide accumulator defers.
template <int M, int K, int N, typename A, typename B>
void integers() {
  using Acc = aie::mmul<M, K, N, A, B>::accum_type;
  auto a = any<A, M * K>();
  auto b = any<B, K * N>();
  if (engine() % 4 == 0) {
    a = aie::broadcast<A, M * K>(a.get(0));
    b = aie::broadcast<B, K * N>(b.get(0));
  }
  auto c = any<int32, M * N>();
  int times = engine() % 300;
  inEachLayout<M, K, N>(Acc(c), a, b, times, [&](int i) __attribute__((noinline)) {
    int64 total = 0;
    for (int k = 0; k < K; ++k)
      total += int64(a.get(i / N * K + k)) * int64(b.get(k * N + i % N));
    return c.get(i) + total * times;
  });
}

template <int M, int K, int N>
void floats() {
  auto a = anyBits<M * K>();
  auto b = anyBits<K * N>();
  auto c = any<float, M * N>();
  inEachLayout<M, K, N>(aie::accum<accfloat, M * N>(c), a, b, 1, [&](int i) __attribute__((noinline)) {
    float total = c[i];
    for (int k = 0; k < K; ++k)
      total = fmaf(flushed(a[i / N * K + k]), flushed(b[k * N + i % N]), total);
    return flushed(total);
  });
}

void test() {
  integers<8, 8, 8, uint8, int8>();
  integers<2, 8, 8, int8, uint8>();
  integers<4, 8, 4, int16, uint8>();
  integers<4, 2, 8, int16, int16>();
  integers<4, 4, 8, int16, int16>();
  floats<2, 8, 8>();
  floats<4, 8, 4>();
  floats<4, 8, 8>();
}
