// Functions and conversions that work on all lanes at once, against the C
// library.

#include "harness.h"

[[gnu::noinline]] aie::vector<float, 16> spreadOut(int leastExponent, int exponents) {
  auto v = aie::zeros<float, 16>();
  for (int i = 0; i < 16; ++i)
    v[i] = ldexpf(int(engine()) >> (engine() % 2 ? 8 : 27), leastExponent + int(engine() % exponents));
  return v;
}

float flushed(float x) { return fabsf(x) < 0x1p-126F ? copysignf(0, x) : x; }
uint32 bitsOf(float x) { return __builtin_bit_cast(uint32, x); }

void functions() {
  auto x = spreadOut(-40, 42);
  x[0] = INFINITY;
  x[1] = -INFINITY;
  LANES(aie::exp2<float>(x), flushed(float(exp2(double(x[i])))));
  LANES(aie::tanh<float>(x), tanh(double(x[i])));
  auto whole = [&](int i) { return copysign(ceil(fabs(x[i] * 8.0) - 0.5), x[i]); };
  LANES(aie::to_fixed<int16>(x, 3), std::clamp(whole(i), -32768.0, 32767.0));
  x[0] = NAN;
  EXPECT(std::isnan(aie::exp2<float>(x).get(0)) && std::isnan(aie::tanh<float>(x).get(0)));
  EXPECT(aie::to_fixed<int32>(x).get(0) == 0);
}

/// One lane in turn is near a limit below which the quick way must not be taken.
void subnormals() {
  for (int round = 0; round < 200; ++round) {
    auto a = spreadOut(-30, 10), b = spreadOut(-30, 10), c = spreadOut(-30, 10);
    int lane = round % 16;
    a[lane] = spreadOut(-149, 110)[0];
    b[lane] = spreadOut(-149, 170)[0];
    c[lane] = round % 3 ? spreadOut(-149, 40)[0] : -nextafterf(a[lane] * b[lane], 0);
    aie::accum<accfloat, 16> old(c);
    LANES(aie::vector_cast<uint32>(aie::mac(old, a, b)),
          bitsOf(flushed(flushed(c[i]) + flushed(flushed(a[i]) * flushed(b[i])))));
    LANES(aie::vector_cast<uint32>(aie::sub(a, c)), bitsOf(flushed(flushed(a[i]) - flushed(c[i]))));
    if (round % 5 == 0)
      c[15 - lane] = __builtin_bit_cast(float, round % 2 ? 0xffffffff : 0x7f800001);
    // A scalar's cast is rounded by code of its own.
    LANES(aie::vector_cast<uint16>(aie::accum<accfloat, 16>(c).to_vector<bfloat16>()),
          __builtin_bit_cast(uint16, bfloat16(c[i])));
  }
}

void blocks() {
  aie::accum<accfloat, 64> all;
  for (int i = 0; i < 4; ++i)
    all.insert(i, aie::accum<accfloat, 16>(spreadOut(i == 0 ? -149 : -9, 12)));
  all.insert(3, aie::accum<accfloat, 16>(aie::add(aie::abs(spreadOut(-40, 4)), 1.995F)));
  auto x = all.to_vector<float>();
  for (bool nearest : {false, true}) {
    aie::set_rounding(nearest ? aie::rounding_mode::conv_even : aie::rounding_mode::floor);
    auto inUnits = [&](int i, int unit) { return (nearest ? rintl : floorl)(ldexpl(x[i], -unit)); };
    auto wanted = [&](int i) {
      int unit = -133;
      for (int j = i / 8 * 8; j < i / 8 * 8 + 8; ++j)
        if (x[j] != 0)
          unit = std::max(unit, ilogbf(x[j]) - 6);
      bool overflows = false;
      for (int j = i / 8 * 8; j < i / 8 * 8 + 8; ++j)
        overflows |= inUnits(j, unit) > 127;
      return ldexpl(inUnits(i, unit + overflows), unit + overflows);
    };
    LANES((aie::accum<accfloat, 64>(all.to_vector<bfp16ebs8>()).to_vector<float>()), wanted(i));
  }
  aie::set_rounding(aie::rounding_mode::floor);
}

void windows() {
  auto taps = any<int16, 16>();
  auto data = any<int16, 32>();
  LANES((aie::sliding_mul<32, 3>(taps, 1, data, 0).to_vector<int32>()),
        int64(taps[1]) * data[i] + int64(taps[2]) * data[(i + 1) % 32] + int64(taps[3]) * data[(i + 2) % 32]);
}

void test() {
  functions();
  subnormals();
  blocks();
  windows();
}
