// Comparisons, and choosing between lanes.

#ifndef TILEPROOF_API_COMPARE_H
#define TILEPROOF_API_COMPARE_H

#include "arithmetic.h"
#include "mask.h"

namespace aie {

#define TILEPROOF_COMPARISON(name, sign)                                       \
  template <typename A, typename B>                                            \
    requires detail::operands<A, B>                                            \
  TILEPROOF_INLINE auto name(const A &a, const B &b) {                         \
    return mask<detail::vector_among<A, B>::size()>::from_lanes(               \
        detail::left(a, b) sign detail::right(a, b));                          \
  }
TILEPROOF_COMPARISON(lt, <)
TILEPROOF_COMPARISON(le, <=)
TILEPROOF_COMPARISON(gt, >)
TILEPROOF_COMPARISON(ge, >=)
TILEPROOF_COMPARISON(eq, ==)
TILEPROOF_COMPARISON(neq, !=)
#undef TILEPROOF_COMPARISON

template <typename A, typename B>
  requires detail::operands<A, B>
TILEPROOF_INLINE bool equal(const A &a, const B &b) {
  return eq(a, b).full();
}
template <typename A, typename B>
  requires detail::operands<A, B>
TILEPROOF_INLINE bool not_equal(const A &a, const B &b) {
  return !equal(a, b);
}

/// Takes `b` where the mask is set.
template <typename A, typename B, unsigned N>
  requires detail::operands<A, B> || (detail::element<A> && detail::scalar<B>)
TILEPROOF_INLINE auto select(const A &a, const B &b, const mask<N> &chosen) {
  using V = std::conditional_t<detail::operands<A, B>,
                               detail::vector_among<A, B>, vector<A, N>>;
  static_assert(V::size() == N, "the mask must have a bit for each lane");
  return V::from_cells(
      chosen.template lanes<detail::cell_of<typename V::value_type>>()
          ? detail::spread<V>(b).cells()
          : detail::spread<V>(a).cells());
}

template <typename A, typename B>
  requires detail::operands<A, B>
TILEPROOF_INLINE auto max(const A &a, const B &b) {
  return select(a, b, lt(a, b));
}
template <typename A, typename B>
  requires detail::operands<A, B>
TILEPROOF_INLINE auto min(const A &a, const B &b) {
  return select(b, a, lt(a, b));
}

/// The mask says where `a` is the lesser.
template <Vector V>
TILEPROOF_INLINE auto max_cmp(const V &a, const V &b) {
  return std::tuple(aie::max(a, b), lt(a, b));
}
/// The mask says where `a` is not the lesser.
template <Vector V>
TILEPROOF_INLINE auto min_cmp(const V &a, const V &b) {
  return std::tuple(aie::min(a, b), ge(a, b));
}

/// The difference where it is positive, and else zero.
template <typename A, typename B>
  requires detail::operands<A, B>
TILEPROOF_INLINE auto maxdiff(const A &a, const B &b) {
  return select(0, sub(a, b), gt(a, b));
}

template <Vector V, typename Low, typename High>
TILEPROOF_INLINE V clamp(const V &v, const Low &low, const High &high) {
  return aie::min(aie::max(v, low), high);
}

} // namespace aie

#endif
