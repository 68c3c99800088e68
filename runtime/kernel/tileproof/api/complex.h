// The parts of complex numbers, and the functions that only they have.

#ifndef TILEPROOF_API_COMPLEX_H
#define TILEPROOF_API_COMPLEX_H

#include "elementary.h"

namespace aie {
namespace detail {

template <typename T, unsigned N>
TILEPROOF_INLINE vector<complex<T>, N> from_parts(const vector<T, N> &real,
                                                  const vector<T, N> &imag) {
  return __builtin_bit_cast(vector<complex<T>, N>,
                            interleave(real.cells(), imag.cells()));
}

} // namespace detail

template <typename T, unsigned N>
TILEPROOF_INLINE vector<T, N> real(const vector<detail::complex<T>, N> &v) {
  return vector<T, N>::from_cells(
      detail::even_lanes(detail::components_of(v).cells()));
}
template <typename T, unsigned N>
TILEPROOF_INLINE vector<T, N> imag(const vector<detail::complex<T>, N> &v) {
  return vector<T, N>::from_cells(
      detail::odd_lanes(detail::components_of(v).cells()));
}
template <typename T>
constexpr T real(detail::complex<T> z) {
  return z.real;
}
template <typename T>
constexpr T imag(detail::complex<T> z) {
  return z.imag;
}

template <Vector V>
TILEPROOF_INLINE V conj(const V &v) {
  if constexpr (V::is_complex())
    return detail::from_parts(real(v), neg(imag(v)));
  else
    return v;
}
template <detail::element T>
constexpr T conj(T z) {
  if constexpr (detail::complex_valued<T>)
    return {z.real, -z.imag};
  else
    return z;
}

template <typename To = int32, typename T, unsigned N>
TILEPROOF_INLINE auto abs_square(const vector<detail::complex<T>, N> &v,
                                 int shift = 0) {
  using Tag = detail::component_of<
      detail::product_tag<detail::complex<T>, detail::complex<T>>>;
  return mac_square(mul_square<Tag>(real(v)), imag(v))
      .template to_vector<std::conditional_t<detail::floating<T>, T, To>>(
          shift);
}
template <typename T>
constexpr T abs_square(detail::complex<T> z) {
  return T(z.real * z.real + z.imag * z.imag);
}

template <unsigned N>
TILEPROOF_INLINE vector<cfloat, N> sincos_complex(const vector<float, N> &v) {
  return detail::from_parts(aie::cos(v), aie::sin(v));
}
template <detail::one_of<float> T>
TILEPROOF_INLINE cfloat sincos_complex(T angle) {
  return {aie::cos(angle), aie::sin(angle)};
}

/// The conjugate, times the inverse of the square of the size.
template <unsigned N>
TILEPROOF_INLINE vector<cfloat, N> inv(const vector<cfloat, N> &v) {
  return mul(conj(v), inv(abs_square(v)));
}
template <unsigned N>
TILEPROOF_INLINE auto div(const vector<cfloat, N> &v,
                          const vector<cfloat, N> &divisor) {
  return mul(mul(op_conj(divisor), v).to_vector(), inv(abs_square(divisor)));
}
template <detail::one_of<cfloat> T>
TILEPROOF_INLINE T inv(T z) {
  return inv(vector<T, 2>(z, z)).get(0);
}

} // namespace aie

#endif
