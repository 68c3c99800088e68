// Elementary functions, and conversions between floats and fixed point. The
// hardware approximates the functions; these are the C library's.

#ifndef TILEPROOF_API_ELEMENTARY_H
#define TILEPROOF_API_ELEMENTARY_H

#include "multiply.h"

namespace aie {
namespace detail {

template <typename To, typename Source, typename Function>
TILEPROOF_INLINE To each_float(const Source &source, Function function) {
  static_assert(Source::is_floating_point() && To::is_floating_point(),
                "this function is implemented for floats only");
  simd<float, Source::size()> lanes = source.values();
#pragma clang loop unroll(disable)
  for (unsigned i = 0; i < Source::size(); ++i)
    lanes[i] = float(function(double(lanes[i])));
  return To::from_values(lanes);
}

/// Saturates, and takes NaN for zero.
template <typename To>
To fixed_from(float value, int shift, rounding_mode mode) {
  double whole = round_whole(__builtin_ldexp(value, shift), rounding(mode));
  double span = __builtin_ldexp(1, type_bits_v<To> - is_signed_v<To>);
  if (__builtin_isnan(whole))
    return 0;
  return To(value_of<To>(__builtin_fmin(
      __builtin_fmax(whole, is_signed_v<To> ? -span : 0), span - 1)));
}

} // namespace detail

#define TILEPROOF_ELEMENTARY(name, ...)                                        \
  template <detail::in_register V>                                             \
  TILEPROOF_INLINE V name(const V &v) {                                        \
    return detail::each_float<V>(v, [](double x) { return __VA_ARGS__; });     \
  }                                                                            \
  template <detail::floating T>                                                \
  TILEPROOF_INLINE T name(T x) {                                               \
    return name(vector<T, 1>(x)).get(0);                                       \
  }
TILEPROOF_ELEMENTARY(inv, 1 / x)
TILEPROOF_ELEMENTARY(sqrt, __builtin_sqrt(x))
TILEPROOF_ELEMENTARY(invsqrt, 1 / __builtin_sqrt(x))
TILEPROOF_ELEMENTARY(sin, __builtin_sin(x))
TILEPROOF_ELEMENTARY(cos, __builtin_cos(x))
#undef TILEPROOF_ELEMENTARY

template <typename T>
TILEPROOF_INLINE std::pair<T, T> sincos(const T &angle) {
  return {aie::sin(angle), aie::cos(angle)};
}

template <typename To = bfloat16, unsigned N>
TILEPROOF_INLINE vector<To, N> tanh(const vector<float, N> &v) {
  return detail::each_float<vector<To, N>>(
      v, [](double x) { return __builtin_tanh(x); });
}
template <typename To = bfloat16, unsigned N>
TILEPROOF_INLINE vector<To, N> exp2(const vector<float, N> &v) {
  return detail::each_float<vector<To, N>>(
      v, [](double x) { return __builtin_exp2(x); });
}

/// A product with the inverse, as on the hardware.
template <Vector V, typename Divisor>
  requires detail::factors<V, Divisor>
TILEPROOF_INLINE auto div(const V &v, const Divisor &divisor) {
  return mul(v, inv(divisor));
}

/// The one conversion that is an instruction rounds down, and the others to
/// nearest.
template <typename To = int32, detail::floating T, unsigned N>
TILEPROOF_INLINE vector<To, N> to_fixed(const vector<T, N> &v, int shift = 0) {
  constexpr bool instruction =
      std::is_same_v<T, bfloat16> && detail::one_of<To, int16, int32>;
  using Lane = std::conditional_t<instruction, int32, To>;
  detail::simd<float, N> floats = v.values();
  detail::simd<detail::value_of<To>, N> lanes = {};
#pragma clang loop unroll(disable)
  for (unsigned i = 0; i < N; ++i)
    lanes[i] = To(detail::fixed_from<Lane>(
        floats[i], shift,
        instruction ? rounding_mode::floor : rounding_mode::symmetric_zero));
  return vector<To, N>::from_values(lanes);
}
template <typename To = int32>
TILEPROOF_INLINE To to_fixed(float value, int shift = 0) {
  return detail::fixed_from<To>(value, shift, rounding_mode::symmetric_zero);
}

template <detail::floating To = float, detail::in_register V>
  requires(!V::is_floating_point())
TILEPROOF_INLINE vector<To, V::size()> to_float(const V &v, int shift = 0) {
  return vector<To, V::size()>::from_values(detail::convert<float>(v.values()) *
                                            __builtin_ldexpf(1, -shift));
}
template <detail::floating To = float>
TILEPROOF_INLINE To to_float(int value, int shift = 0) {
  return to_float<To>(vector<int32, 1>(value), shift).get(0);
}

} // namespace aie

#endif
