// The API's functions of scalars whose names also have forms for vectors.

#ifndef TILEPROOF_API_SCALARS_H
#define TILEPROOF_API_SCALARS_H

#include "elementary.h"

namespace aie {

template <detail::element T>
constexpr T neg(T a) {
  if constexpr (detail::floating<T> || detail::complex_valued<T>)
    return -a;
  else
    return detail::is_signed_v<T> ? T(0U - a) : a;
}
template <detail::element T>
constexpr T abs(const T &a) {
  if constexpr (detail::floating<T>)
    return __builtin_fabsf(a);
  else
    return a < 0 ? neg(a) : a;
}

template <detail::floating T>
constexpr T add(T a, T b) {
  return a + b;
}
template <detail::floating T>
constexpr T sub(T a, T b) {
  return a - b;
}
template <detail::complex_valued T>
constexpr T add(T a, T b) {
  return a + b;
}
template <detail::complex_valued T>
constexpr T sub(T a, T b) {
  return a - b;
}

template <typename A, typename B>
  requires detail::is_floating_point_v<A> && detail::is_floating_point_v<B>
constexpr auto mul(A a, B b) {
  if constexpr (detail::complex_valued<A>)
    return a * A(b);
  else if constexpr (detail::complex_valued<B>)
    return B(a) * b;
  else
    return a * b;
}
template <detail::element A, detail::element B>
constexpr auto mac(decltype(mul(A(), B())) sum, A a, B b) {
  return add(sum, mul(a, b));
}
template <detail::element A, detail::element B>
constexpr auto msc(decltype(mul(A(), B())) sum, A a, B b) {
  return sub(sum, mul(a, b));
}
template <detail::scalar A, detail::scalar B>
constexpr float div(A a, B b) {
  if constexpr (arch::is(arch::AIE))
    return float(a) * inv(float(b));
  else
    return float(a) / float(b);
}

template <detail::floating T>
constexpr T max(T a, T b) {
  return a < b ? b : a;
}
template <detail::floating T>
constexpr T min(T a, T b) {
  return a < b ? a : b;
}

#define TILEPROOF_COMPARISON(name, sign)                                       \
  template <detail::floating T>                                                \
  constexpr bool name(T a, T b) {                                              \
    return a sign b;                                                           \
  }
TILEPROOF_COMPARISON(lt, <)
TILEPROOF_COMPARISON(le, <=)
TILEPROOF_COMPARISON(gt, >)
TILEPROOF_COMPARISON(ge, >=)
TILEPROOF_COMPARISON(eq, ==)
TILEPROOF_COMPARISON(neq, !=)
#undef TILEPROOF_COMPARISON

} // namespace aie

#endif
