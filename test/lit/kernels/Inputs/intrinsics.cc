#include "harness.h"

void flags() {
  auto a = any<int8, 64>(), b = any<int8, 64>();
  auto c = any<int32, 32>(), d = any<int32, 32>();
  v32acc32 first(c), second(d);
  auto bit = [] { return int(engine() % 2); };
  int signA = bit(), signB = bit(), zero = bit(), shift = bit();
  int minus = bit(), minusC = bit(), minusD = bit();
  auto product = [&](int i) {
    int64 total = 0;
    for (int k = 0; k < 8; ++k) {
      int8 x = a[i / 8 * 8 + k], y = b[k * 8 + i % 8];
      total += (signA ? x : uint8(x)) * (signB ? y : uint8(y));
    }
    return minus ? -total : total;
  };
  auto old = [&](int i) { return zero ? 0 : int64(c[i]) * (minusC ? -1 : 1); };
  LANES(v32int32(negmul_4x8_8x8_conf(a, signA, b, signB, minus)), -product(i));
  LANES(v32int32(mac_4x8_8x8_conf(a, signA, b, signB, first, zero, shift, minus, minusC)),
        old(i) * (shift ? 65536 : 1) + product(i));
  LANES(v32int32(submsc_4x8_8x8_conf(a, signA, b, signB, first, second, zero, minus, minusC, minusD)),
        old(i) - int64(d[i]) * (minusD ? -1 : 1) - product(i));

  auto x = any<float, 16>(), y = any<float, 16>();
  LANES(v16float(mac_elem_16_accuracy_safe(x, y, x, zero, minus, 0)),
        (zero ? 0 : x[i]) + (minus ? -1 : 1) * x[i] * y[i]);
  LANES(to_v16bfloat16(x), x[i]);
  EXPECT(aie::sub(aie::add(bfloat16(x[0]), bfloat16(y[0])), bfloat16(1)) == x[0] + y[0] - 1);
  EXPECT(aie::msc(x[1], x[0], y[0]) == x[1] - x[0] * y[0]);
  LANES(aie::max(a, b, false), std::max(uint8(a[i]), uint8(b[i])));

  aie::mmul<4, 8, 8, int8> sum(c);
  sum.zero = zero;
  minus = minusC = 0;
  sum.mac(aie::op_sign(a.extract<32>(0), signA), aie::op_sign(b, signB));
  EXPECT(!sum.zero);
  LANES(sum.to_vector<int32>(), old(i) + product(i));
}

void channels() {
  auto data = any<int8, 64>(), taps = any<int8, 64>();
  auto wanted = [&](int lane) {
    int total = 0;
    for (int p = 0; p < 4; ++p)
      total += data[lane + 8 * p] * taps[8 * p + lane % 8];
    return total;
  };
  LANES(v32int32(mul_conv_4x4_8ch(data, taps)), wanted(i));
}

void shuffles() {
  auto a = any<int16, 32>(), b = any<int16, 32>();
  auto both = concat(a, b);
  volatile unsigned late = 25;
  LANES(shuffle(a, b, late), both[i % 16 * 4 + 2 + i / 16]);
  LANES(shuffle(a, b, INTLV_lo_64o128), both[i / 4 % 2 * 32 + i / 8 * 4 + i % 4]);
  LANES(shuffle(a, T16_1x2_flip), a[i ^ 1]);
  LANES(shiftl_elem(a, 5), i == 31 ? 5 : a[i + 1]);
  unsigned bits = engine();
  LANES(sel(a, b, bits), bits >> i & 1 ? b[i] : a[i]);
  EXPECT(aie::mask<32>::from_uint32(bits).to_uint32() == bits);
}

void tables() {
  alignas(32) int16 squares[128];
  for (int i = 0; i < 64; ++i)
    squares[i / 8 * 16 + i % 8] = squares[i / 8 * 16 + 8 + i % 8] = i * i;
  auto keys = aie::bit_and(any<int32, 16>(), 255);
  v64int8 low, high;
  load_lut_2x_int8(squares, squares, keys, low, high);
  LANES(shuffle(v32int16(low), v32int16(high), T16_16x4_lo).extract<16>(0),
        (keys[i] / 4) * (keys[i] / 4));

  auto signedKeys = any<int16, 16>();
  aie::parallel_lookup<uint16, aie::lut<4, int16>, aie::lut_oor_policy::truncate> lookup({64, squares, squares});
  LANES(lookup.fetch(signedKeys), (signedKeys[i] & 63) * (signedKeys[i] & 63));

  // The line of step s has the slope s and the offset 10 s.
  alignas(32) float lines[2 * 16 * 2];
  for (int i = 0; i < 32; ++i) {
    lines[2 * i] = i / 4 * 2 + i % 2;
    lines[2 * i + 1] = 10 * lines[2 * i];
  }
  aie::linear_approx<bfloat16, aie::lut<4, float, bfloat16>> curve({16, lines, lines}, 1, 6);
  auto x = any<bfloat16, 16>();
  LANES(curve.compute(x).to_vector(), std::max(floorf(x[i] / 2) + 6, 0.0F) * (float(x[i]) + 10));
}

void test() {
  flags();
  channels();
  shuffles();
  tables();
}
