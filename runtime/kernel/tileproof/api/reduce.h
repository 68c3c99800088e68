// From all of a vector's lanes to one value.

#ifndef TILEPROOF_API_REDUCE_H
#define TILEPROOF_API_REDUCE_H

#include "complex.h"

namespace aie {
namespace detail {

/// bfloat16 is combined as floats, and rounded once.
template <typename T, typename Lanes, typename Combine>
TILEPROOF_INLINE T reduce(Lanes lanes, Combine combine) {
  return vector<T, 2>::from_values(narrow_to<1>(lanes, combine)[0]).get(0);
}

} // namespace detail

#define TILEPROOF_REDUCTION(kind, combine, lanes)                              \
  template <typename T, unsigned N>                                            \
    requires(!detail::complex_valued<T>)                                       \
  TILEPROOF_INLINE T reduce_##kind(const vector<T, N> &v) {                    \
    return detail::reduce<T>(                                                  \
        v.lanes(), [](auto a, auto b) { return detail::combine(a, b); });      \
  }                                                                            \
  template <Vector V>                                                          \
  TILEPROOF_INLINE auto kind##_reduce(const V &v) {                            \
    return reduce_##kind(v);                                                   \
  }
TILEPROOF_REDUCTION(add, plus, operands)
TILEPROOF_REDUCTION(mul, times, operands)
TILEPROOF_REDUCTION(max, larger, values)
TILEPROOF_REDUCTION(min, smaller, values)
#undef TILEPROOF_REDUCTION

template <detail::complex_valued T, unsigned N>
TILEPROOF_INLINE T reduce_add(const vector<T, N> &v) {
  return {reduce_add(real(v)), reduce_add(imag(v))};
}

/// Lane i is the sum of the i-th vector.
template <Vector V, detail::one_of<V>... Rest>
TILEPROOF_INLINE V reduce_add_v(const V &first, const Rest &...rest) {
  return V(reduce_add(first), reduce_add(rest)...);
}

template <Vector... Each>
TILEPROOF_INLINE auto add_reduce_v(const Each &...each) {
  return reduce_add_v(each...);
}

} // namespace aie

#endif
