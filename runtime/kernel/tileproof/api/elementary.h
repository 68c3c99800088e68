// Elementary functions, and conversions between floats and fixed point. Where
// the chip's method is not public, the value is the true one, rounded.

#ifndef TILEPROOF_API_ELEMENTARY_H
#define TILEPROOF_API_ELEMENTARY_H

#include "multiply.h"

#include <numbers>

namespace aie {
namespace detail {

template <typename To, typename Source, typename Function>
TILEPROOF_INLINE To each_float(const Source &source, Function function) {
  static_assert(Source::is_floating_point() && Source::is_real(),
                "this function is implemented for real floats only");
  return To::from_values(
      flush(convert<float>(function(convert<double>(source.operands())))));
}

/// Makes a function of all lanes from one of a single value.
template <typename Function>
TILEPROOF_INLINE auto lane_by_lane(Function function) {
  return [=]<unsigned N>(simd<double, N> lanes) TILEPROOF_LAMBDA {
#pragma clang loop unroll(disable)
    for (unsigned i = 0; i < N; ++i)
      lanes[i] = function(lanes[i]);
    return lanes;
  };
}

/// 2 to the `x`, as `scale * (1 + rest)`. Each is right to 12 digits, so the
/// nearest float is all but always the C library's.
template <unsigned N>
struct power_of_two {
  TILEPROOF_INLINE explicit power_of_two(simd<double, N> x) {
    // The order of the operands lets NaN through.
    x = smaller(splat<double, N>(200), larger(x, splat<double, N>(-200)));
    // This sum is rounded to a whole number, which stands in its lowest bits.
    constexpr double rounder = 0x1.8p52 + 1023;
    simd<double, N> whole = x + rounder;
    scale = reinterpret<double>(reinterpret<uint64>(whole) << 52);
    rest = series<1>((x - (whole - rounder)) * std::numbers::ln2);
  }

  simd<double, N> scale, rest;

private:
  /// Taylor's terms of the exponential, from this power on.
  template <int Power, int64 Factorial = 1>
  static TILEPROOF_INLINE simd<double, N> series(simd<double, N> x) {
    if constexpr (Power == 10)
      return x * (1.0 / Factorial);
    else
      return x *
             (1.0 / Factorial + series<Power + 1, Factorial *(Power + 1)>(x));
  }
};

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

/// Rounds down, or else to nearest with ties toward zero. It saturates, and
/// takes NaN for zero.
template <typename To, bool Down, unsigned N>
TILEPROOF_INLINE simd<value_of<To>, N> fixed_from(simd<float, N> floats,
                                                  int shift) {
  constexpr double span = uint64(1)
                          << (type_bits_v<component_of<To>> - is_signed_v<To>);
  auto x =
      convert<double>(is_nan(floats) ? 0 : floats) * __builtin_ldexp(1, shift);
  x = smaller(larger(x, splat<double, N>(is_signed_v<To> ? -span : 0)),
              splat<double, N>(span - 1));
  if constexpr (Down)
    x = __builtin_elementwise_floor(x);
  else
    x = __builtin_elementwise_copysign(
        __builtin_elementwise_ceil(__builtin_elementwise_abs(x) - 0.5), x);
  return convert<value_of<To>>(x);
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
          v, [](auto x) { return 1 / (divisor); });                            \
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
TILEPROOF_INVERSE(invsqrt, refined_inverse_root, detail::square_root(x))
#undef TILEPROOF_INVERSE

#define TILEPROOF_ELEMENTARY(name, is_exact, function)                         \
  template <detail::in_register V>                                             \
  TILEPROOF_INLINE V name(const V &v) {                                        \
    if constexpr (!(is_exact))                                                 \
      detail::approximate(tileproofFunction);                                  \
    return detail::each_float<V>(v, function);                                 \
  }                                                                            \
  template <detail::floating T>                                                \
  TILEPROOF_INLINE T name(T x) {                                               \
    return name(vector<T, 1>(x)).get(0);                                       \
  }
TILEPROOF_ELEMENTARY(sqrt, arch::is(arch::AIE_ML),
                     [](auto x) { return detail::square_root(x); })
TILEPROOF_ELEMENTARY(sin, false, detail::lane_by_lane([](double x) {
                       return __builtin_sin(x);
                     }))
TILEPROOF_ELEMENTARY(cos, false, detail::lane_by_lane([](double x) {
                       return __builtin_cos(x);
                     }))
#undef TILEPROOF_ELEMENTARY

template <typename T>
TILEPROOF_INLINE std::pair<T, T> sincos(const T &angle) {
  return {aie::sin(angle), aie::cos(angle)};
}

template <typename To = bfloat16, unsigned N>
TILEPROOF_INLINE vector<To, N> tanh(const vector<float, N> &v) {
  detail::approximate(tileproofTanh);
  return detail::each_float<vector<To, N>>(
      v, [](detail::simd<double, N> x) TILEPROOF_LAMBDA {
        // e to the 2x, less one.
        detail::power_of_two<N> power(x * (2 * std::numbers::log2e));
        auto grown = power.scale * power.rest + (power.scale - 1);
        return __builtin_elementwise_copysign(grown / (grown + 2), x);
      });
}
template <typename To = bfloat16, unsigned N>
TILEPROOF_INLINE vector<To, N> exp2(const vector<float, N> &v) {
  detail::approximate(tileproofExponential);
  return detail::each_float<vector<To, N>>(
      v, [](detail::simd<double, N> x) TILEPROOF_LAMBDA {
        detail::power_of_two<N> power(x);
        return power.scale * (power.rest + 1);
      });
}

/// A product with the inverse, as on the hardware.
template <Vector V, typename Divisor>
  requires detail::factors<V, Divisor>
TILEPROOF_INLINE auto div(const V &v, const Divisor &divisor) {
  return mul(v, inv(divisor));
}

/// The one conversion that is an instruction rounds down, and the others to
/// nearest.
template <typename To = int32, Vector V>
  requires(V::is_floating_point())
TILEPROOF_INLINE auto to_fixed(const V &v, int shift = 0) {
  constexpr bool instruction =
      detail::one_of<typename V::value_type, bfloat16> &&
      detail::one_of<To, int16, int32>;
  using Lane = std::conditional_t<instruction, int32, To>;
  return vector<detail::complex_if<V::is_complex(), To>, V::size()>::
      from_values(detail::convert<detail::value_of<To>>(
          detail::fixed_from<Lane, instruction>(v.values(), shift)));
}
template <typename To = int32>
TILEPROOF_INLINE To to_fixed(float value, int shift = 0) {
  return to_fixed<To>(broadcast<float, 2>(value), shift).get(0);
}
template <typename To = cint32>
TILEPROOF_INLINE To to_fixed(cfloat value, int shift = 0) {
  return to_fixed<To>(vector<cfloat, 1>(value), shift).get(0);
}

template <typename To = float, detail::in_register V>
  requires(!V::is_floating_point() && detail::is_floating_point_v<To>)
TILEPROOF_INLINE auto to_float(const V &v, int shift = 0) {
  return vector<detail::complex_if<V::is_complex(), To>,
                V::size()>::from_values(detail::convert<float>(v.values()) *
                                        __builtin_ldexpf(1, -shift));
}
template <detail::floating To = float>
TILEPROOF_INLINE To to_float(int value, int shift = 0) {
  return to_float<To>(vector<int32, 1>(value), shift).get(0);
}
template <typename To = cfloat, detail::one_of<cint16, cint32> T>
TILEPROOF_INLINE To to_float(T value, int shift = 0) {
  return to_float<To>(vector<T, 1>(value), shift).get(0);
}

} // namespace aie

#endif
