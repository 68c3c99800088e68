// Elementary functions, and conversions between floats and fixed point. Where
// the chip's method is not public, the value is the C library's.

#ifndef TILEPROOF_API_ELEMENTARY_H
#define TILEPROOF_API_ELEMENTARY_H

#include "multiply.h"

namespace aie {
namespace detail {

template <typename To, typename Source, typename Function>
TILEPROOF_INLINE To each_float(const Source &source, Function function) {
  static_assert(Source::is_floating_point() && To::is_floating_point(),
                "this function is implemented for floats only");
  simd<float, Source::size()> lanes = flush(source.values());
#pragma clang loop unroll(disable)
  for (unsigned i = 0; i < Source::size(); ++i)
    lanes[i] = float(function(double(lanes[i])));
  return To::from_values(flush(lanes));
}

template <typename T, unsigned N>
TILEPROOF_INLINE vector<T, N> narrowed(const accum<accfloat, N> &acc) {
  return acc.template to_vector<T>();
}

template <unsigned N>
TILEPROOF_INLINE accum<accfloat, N> in_each_lane(float value) {
  return accum<accfloat, N>::from_values(splat<float, N>(value));
}

/// Taking a number's bits from a constant negates its exponent, which gives a
/// guess. A fitted step and then one of Newton's improve it. Each intermediate
/// value is narrowed under the core's mode, so even the signs matter.
template <typename T, unsigned N>
TILEPROOF_INLINE vector<T, N> refined_inverse(const vector<T, N> &x) {
  using Bits = integer<type_bits_v<T>, false>;
  constexpr Bits origin = 0x7eb53567 >> (32 - type_bits_v<T>);
  constexpr T gain = T(1.9395974F);
  vector<T, N> guess(sub(origin, x.template cast_to<Bits>()));
  auto fit = narrowed<T>(msc(in_each_lane<N>(1.436142F), x, guess));
  auto negated = narrowed<T>(negmul(narrowed<T>(mul(guess, fit)), gain));
  auto step = narrowed<T>(mac(in_each_lane<N>(2), negated, x));
  return narrowed<T>(negmul(negated, step));
}

/// The guess also halves the exponent, and has one fitted step.
template <typename T, unsigned N>
TILEPROOF_INLINE vector<T, N> refined_inverse_root(const vector<T, N> &x) {
  constexpr float scale = 0.703952253F;
  constexpr T gain = T(scale);
  auto halved = shift_rounding(reinterpret<int32>(x.values()), 1);
  auto guess = vector<T, N>::from_values(
      reinterpret<float>(minus(splat<int32, N>(0x5F1FFFF9), halved)));
  auto fit = msc(in_each_lane<N>(scale * 2.38924456F),
                 narrowed<T>(mul(x, gain)), narrowed<T>(mul(guess, guess)));
  return narrowed<T>(mul(guess, narrowed<T>(fit)));
}

/// Elsewhere, inverses are instructions.
template <typename T>
inline constexpr bool inverts_in_software =
    arch::is(arch::AIE_ML) || (arch::is(arch::XDNA_2) && one_of<T, bfloat16>);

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

// AIE2 has no instruction for a single float, and computes as C does.
#define TILEPROOF_INVERSE(name, method, divisor)                               \
  template <detail::floating T, unsigned N>                                    \
  TILEPROOF_INLINE vector<T, N> name(const vector<T, N> &v) {                  \
    if constexpr (detail::inverts_in_software<T>) {                            \
      return detail::method(v);                                                \
    } else {                                                                   \
      detail::approximate(tileproofInverse);                                   \
      return detail::each_float<vector<T, N>>(                                 \
          v, [](double x) { return 1 / (divisor); });                          \
    }                                                                          \
  }                                                                            \
  template <unsigned N>                                                        \
  TILEPROOF_INLINE accum<accfloat, N> name(const accum<accfloat, N> &acc) {    \
    return accum<accfloat, N>(name(acc.to_vector()));                          \
  }                                                                            \
  template <detail::floating T>                                                \
  TILEPROOF_INLINE T name(T x) {                                               \
    if constexpr (arch::is(arch::AIE_ML) && std::is_same_v<T, float>)          \
      return 1 / float(divisor);                                               \
    else                                                                       \
      return name(broadcast<T, 2>(x)).get(0);                                  \
  }
TILEPROOF_INVERSE(inv, refined_inverse, x)
TILEPROOF_INVERSE(invsqrt, refined_inverse_root, __builtin_sqrt(x))
#undef TILEPROOF_INVERSE

#define TILEPROOF_ELEMENTARY(name, is_exact)                                   \
  template <detail::in_register V>                                             \
  TILEPROOF_INLINE V name(const V &v) {                                        \
    if constexpr (!(is_exact))                                                 \
      detail::approximate(tileproofFunction);                                  \
    return detail::each_float<V>(                                              \
        v, [](double x) { return __builtin_##name(x); });                      \
  }                                                                            \
  template <detail::floating T>                                                \
  TILEPROOF_INLINE T name(T x) {                                               \
    return name(vector<T, 1>(x)).get(0);                                       \
  }
TILEPROOF_ELEMENTARY(sqrt, arch::is(arch::AIE_ML))
TILEPROOF_ELEMENTARY(sin, false)
TILEPROOF_ELEMENTARY(cos, false)
#undef TILEPROOF_ELEMENTARY

template <typename T>
TILEPROOF_INLINE std::pair<T, T> sincos(const T &angle) {
  return {aie::sin(angle), aie::cos(angle)};
}

template <typename To = bfloat16, unsigned N>
TILEPROOF_INLINE vector<To, N> tanh(const vector<float, N> &v) {
  detail::approximate(tileproofTanh);
  return detail::each_float<vector<To, N>>(
      v, [](double x) { return __builtin_tanh(x); });
}
template <typename To = bfloat16, unsigned N>
TILEPROOF_INLINE vector<To, N> exp2(const vector<float, N> &v) {
  detail::approximate(tileproofExponential);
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
