// From all of a vector's lanes to one value.

#ifndef TILEPROOF_API_REDUCE_H
#define TILEPROOF_API_REDUCE_H

#include "multiply.h"

namespace aie {
namespace detail {

/// bfloat16 is combined as floats, and rounded once.
template <typename T, unsigned N, typename Combine>
TILEPROOF_INLINE T reduce(const vector<T, N> &v, Combine combine) {
  using V = vector<T, 2>;
  return V::from_values(fold(v.values(), combine)).get(0);
}

} // namespace detail

#define TILEPROOF_REDUCTION(name, combine)                                     \
  template <typename T, unsigned N>                                            \
  TILEPROOF_INLINE T name(const vector<T, N> &v) {                             \
    return detail::reduce(                                                     \
        v, [](auto a, auto b) { return detail::combine(a, b); });              \
  }
TILEPROOF_REDUCTION(reduce_add, plus)
TILEPROOF_REDUCTION(reduce_mul, times)
TILEPROOF_REDUCTION(reduce_max, larger)
TILEPROOF_REDUCTION(reduce_min, smaller)
#undef TILEPROOF_REDUCTION

/// Lane i is the sum of the i-th vector.
template <Vector V, detail::one_of<V>... Rest>
TILEPROOF_INLINE V reduce_add_v(const V &first, const Rest &...rest) {
  return V(reduce_add(first), reduce_add(rest)...);
}

} // namespace aie

#endif
