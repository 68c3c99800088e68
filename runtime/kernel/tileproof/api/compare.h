// Comparisons, and choosing between lanes.

#ifndef TILEPROOF_API_COMPARE_H
#define TILEPROOF_API_COMPARE_H

#include "arithmetic.h"
#include "mask.h"

namespace aie {

#define TILEPROOF_COMPARISON(name, sign)                                       \
  template <typename A, typename B>                                            \
    requires detail::operands<A, B> && (detail::vector_among<A, B>::is_real()) \
  TILEPROOF_INLINE auto name(const A &a, const B &b) {                         \
    return mask<detail::vector_among<A, B>::size()>::from_lanes(               \
        detail::left(a, b) sign detail::right(a, b));                          \
  }
TILEPROOF_COMPARISON(lt, <)
TILEPROOF_COMPARISON(le, <=)
TILEPROOF_COMPARISON(gt, >)
TILEPROOF_COMPARISON(ge, >=)
#undef TILEPROOF_COMPARISON

template <typename A, typename B>
  requires detail::operands<A, B>
TILEPROOF_INLINE auto eq(const A &a, const B &b) {
  using V = detail::vector_among<A, B>;
  auto same = detail::left(a, b) == detail::right(a, b);
  if constexpr (V::is_complex())
    return mask<V::size()>::from_lanes(detail::even_lanes(same) &
                                       detail::odd_lanes(same));
  else
    return mask<V::size()>::from_lanes(same);
}
template <typename A, typename B>
  requires detail::operands<A, B>
TILEPROOF_INLINE auto neq(const A &a, const B &b) {
  return ~eq(a, b);
}

template <detail::scalar T, Vector V>
TILEPROOF_INLINE bool contains(const T &element, const V &v) {
  return !eq(element, v).empty();
}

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

// `sign` says how the bits are read.
#define TILEPROOF_WITH_SIGN(name)                                              \
  template <typename A, typename B>                                            \
    requires detail::operands<A, B>                                            \
  TILEPROOF_INLINE auto name(const A &a, const B &b, bool sign) {              \
    using V = detail::vector_among<A, B>;                                      \
    auto as = [&]<bool Signed>() TILEPROOF_LAMBDA {                            \
      using T = detail::integer<V::type_bits(), Signed>;                       \
      return V(aie::name(detail::spread<V>(a).template cast_to<T>(),           \
                         detail::spread<V>(b).template cast_to<T>()));         \
    };                                                                         \
    if constexpr (V::is_floating_point())                                      \
      return aie::name(a, b);                                                  \
    else                                                                       \
      return sign ? as.template operator()<true>()                             \
                  : as.template operator()<false>();                           \
  }
TILEPROOF_WITH_SIGN(max)
TILEPROOF_WITH_SIGN(min)
TILEPROOF_WITH_SIGN(maxdiff)
#undef TILEPROOF_WITH_SIGN

template <Vector V, typename Low, typename High>
TILEPROOF_INLINE V clamp(const V &v, const Low &low, const High &high) {
  return aie::min(aie::max(v, low), high);
}

} // namespace aie

#endif
