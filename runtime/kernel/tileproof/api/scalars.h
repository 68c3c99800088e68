// The API's functions of scalars whose names also have forms for vectors.

#ifndef TILEPROOF_API_SCALARS_H
#define TILEPROOF_API_SCALARS_H

#include "elements.h"

namespace aie {

template <detail::element T>
constexpr T neg(T a) {
  if constexpr (detail::floating<T>)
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
