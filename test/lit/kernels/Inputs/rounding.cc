#include "harness.h"

using aie::rounding_mode;
using aie::saturation_mode;

/// Every value here fits a long double exactly.
[[gnu::noinline]] long double rounded(long double x, rounding_mode mode) {
  long double down = floorl(x), up = ceill(x);
  long double inward = x < 0 ? up : down, outward = x < 0 ? down : up;
  bool downIsEven = fmodl(down, 2) == 0;
  auto nearest = [&](long double tie) {
    return x - down == up - x ? tie : roundl(x);
  };
  switch (mode) {
  case rounding_mode::floor:
    return down;
  case rounding_mode::ceil:
    return up;
  case rounding_mode::symmetric_floor:
    return inward;
  case rounding_mode::symmetric_ceil:
    return outward;
  case rounding_mode::negative_inf:
    return nearest(down);
  case rounding_mode::positive_inf:
    return nearest(up);
  case rounding_mode::symmetric_zero:
    return nearest(inward);
  case rounding_mode::symmetric_inf:
    return nearest(outward);
  case rounding_mode::conv_even:
    return nearest(downIsEven ? down : up);
  case rounding_mode::conv_odd:
    return nearest(downIsEven ? up : down);
  }
  abort();
}

template <typename T>
T narrowed(int64 value, int shift) {
  int64 whole = rounded(ldexpl(value, -shift), aie::get_rounding());
  int64 most = std::numeric_limits<T>::max(),
        least = std::numeric_limits<T>::min();
  if (aie::get_saturation() == saturation_mode::symmetric && least < 0)
    least = -most;
  return aie::get_saturation() == saturation_mode::none
             ? whole
             : std::clamp(whole, least, most);
}

float toBFloat(float x) {
  int last = x == 0 ? 0 : ilogbf(x) - 7;
  return ldexpl(rounded(ldexpl(x, -last), aie::get_rounding()), last);
}

void underOneMode() {
  auto a = any<int32, 16>(), b = any<int32, 16>();
  auto c = any<int16, 32>();
  for (int shift : {0, 1, 2, 9, 17, 31}) {
    aie::accum<acc32, 16> narrow(a);
    LANES(narrow.to_vector<int16>(shift), narrowed<int16>(a[i], shift));
    LANES(narrow.to_vector<uint8>(shift), narrowed<uint8>(a[i], shift));
    LANES(aie::mul(a, b).to_vector<int32>(2 * shift),
          narrowed<int32>(int64(a[i]) * b[i], 2 * shift));
    LANES(aie::downshift(c, shift), narrowed<int16>(c[i], shift));
  }
  LANES(aie::upshift(c, 3), narrowed<int16>(c[i] * 8, 0));
  LANES(c.pack(), narrowed<int8>(c[i], 0));
  LANES(aie::saturating_add(a, b), narrowed<int32>(int64(a[i]) + b[i], 0));
  LANES(aie::add(a, b), int64(a[i]) + b[i]);

  // Nine bits make ties of half of the large values.
  auto floats = aie::to_float(
      aie::from_vector<acc32>(c).to_vector<int16>(6 * (a[0] & 1)), 4);
  aie::accum<accfloat, 32> sum(floats);
  LANES(sum.to_vector<bfloat16>(), toBFloat(floats[i]));
  for (int i = 0; i < 32; ++i) {
    EXPECT(bfloat16(floats[i]) == toBFloat(floats[i]));
    EXPECT(bfloat16(c[i]) == toBFloat(c[i]));
  }
  // The compiler rounds a constant.
  float third = 1 / 3.0F;
  EXPECT(bfloat16(third) == 0x1.56p-2F);
}

void test() {
  static bool first = true;
  if (std::exchange(first, false))
    EXPECT(aie::get_rounding() == rounding_mode::floor &&
           aie::get_saturation() == saturation_mode::none);
  for (unsigned rounding : {0, 1, 2, 3, 8, 9, 10, 11, 12, 13})
    for (unsigned saturation : {0, 1, 3}) {
      aie::set_rounding(rounding_mode(rounding));
      aie::set_saturation(saturation_mode(saturation));
      underOneMode();
    }

  // An accumulator wraps at its own width.
  auto most = aie::broadcast<int16, 32>(32767);
  auto wrapped =
      aie::mac(aie::mac(aie::mul(most, most), most, most), most, most);
  LANES(wrapped.to_vector<int16>(16), -16386 - 1);
  auto wide =
      aie::mac(aie::mac(aie::mul<acc64>(most, most), most, most), most, most);
  LANES(wide.to_vector<int32>(16), 49149);
}
