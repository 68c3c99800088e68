#include "harness.h"

/// Lane `i` of a product of row-major matrices with N columns.
template <int K, int N>
int64 entry(const auto &a, const auto &b, int i) {
  int64 total = 0;
  for (int k = 0; k < K; ++k)
    total += int64(a[i / N * K + k]) * b[k * N + i % N];
  return total;
}

void matrices() {
  auto bytes = any<int8, 64>();
  auto weights = any<int8, 32>();
  auto halves = any<int16, 32>();
  auto taps = any<int16, 16>();
  auto words = any<int32, 16>();
  auto few = any<int32, 8>();
  LANES(lsrs(mul16(bytes, 0, 0x11101110, 16, 0x3120, weights, 0, 0x44440000, 2, 0x3210), 0),
        entry<8, 8>(weights, bytes, i));
  LANES(lsrs(mul16(halves, 0, 0x02020000, 0x06060404, 2, 0x1010, weights, 0, 0x31203120, 0x31203120, 8, 0x3120), 0),
        entry<4, 4>(halves, weights, i));
  LANES(lsrs(mul16(halves, 0, 0x00000000, 0x01010101, 0x1010, taps, 0, 0x76543210, 0x76543210, 8), 4),
        entry<2, 8>(halves, taps, i) >> 4);
  LANES(lsrs(negmul8(words, 0, 0x22220000, 1, taps, 0, 0x32103210, 4), 0), -entry<2, 4>(words, taps, i));
  LANES(srs(lmsc8(lups(few, 40), words, 3, 0x76543210, few, 1, 0), 40),
        ((__int128(few[i]) << 40) - int64(words[3 + i]) * few[1]) >> 40);
}

void filters() {
  auto x = any<int16, 32>();
  auto z = any<int16, 16>();
  auto plain = [&](int i) { return int64(z[0]) * x[i] + z[1] * int64(x[i + 1]) + z[2] * int64(x[i + 2]) + z[3] * int64(x[i + 3]); };
  LANES(lsrs(mul8(x, 0, 0x03020100, 2, 0x2110, z, 0, 0, 1), 3), plain(i) >> 3);
  auto folded = [&](int i, int sign) {
    int64 total = 0;
    for (int p = 0; p < 4; ++p)
      total += int64(z[p]) * (x[i + p] + sign * x[i + 7 - p]);
    return total >> 3;
  };
  LANES(lsrs(mul8_sym(x, 0, 0x03020100, 2, 0x2110, 6, 0x1201, z, 0, 0, 1), 3), folded(i, 1));
  LANES((aie::sliding_mul_antisym<8, 8>(z, 0, x, 0).to_vector<int32>(3)), folded(i, -1));

  auto c = any<cint16, 16>();
  auto w = any<cint16, 8>();
  LANES(srs(mul8_nc(c, 2, 0x76543210, w, 1, 0), 0), c[2 + i] * aie::conj(w[1]));
}

void lanes() {
  auto a = any<int32, 16>(), b = any<int32, 16>();
  LANES(sub16(a, 1, 0x76543210, 0xfedcba98, b, 0, 0, 0x11111111), int64(a[(i + 1) % 16]) - b[i / 8]);
  unsigned greater = gt16(concat(a, b), 0, 0x76543210, 0xfedcba98, 16, 0x76543210, 0xfedcba98);
  LANES(select16(greater, a, b), std::min(a[i], b[i]));
  auto h = any<int16, 32>();
  LANES(shuffle32(h, 2, 0x06040200, 0x0e0c0a08, 0x2301), h[((i ^ 1) + 2) % 32]);

  auto x = any<float, 16>();
  auto z = any<float, 8>();
  LANES(fpmsc(z, x, 4, 0x01234567, z, 2, 0), z[i] - x[11 - i] * z[2]);
  LANES(fpadd(z, x, 8, 0x76543210), z[i] + x[8 + i]);
  EXPECT((fpge(z, x, 1, 0) & 1) == (z[0] >= x[1]));
}

void test() {
  matrices();
  filters();
  lanes();
}
