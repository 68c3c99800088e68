// Products, lane by lane, into accumulators.

#ifndef TILEPROOF_API_MULTIPLY_H
#define TILEPROOF_API_MULTIPLY_H

#include "operands.h"

#include <array>

namespace aie {
namespace detail {

/// The element type that a factor counts as.
template <typename F>
struct factor_type {
  using type = std::conditional_t<
      element<F>, F,
      std::conditional_t<std::is_floating_point_v<F>, float, int32>>;
};
template <vector_operand F>
struct factor_type<F> {
  using type = F::value_type;
};

template <typename A, typename B>
concept factors =
    (vector_operand<A> && vector_operand<B> && A::size() == B::size() &&
     A::is_floating_point() == B::is_floating_point()) ||
    (vector_operand<A> && scalar<B>) || (scalar<A> && vector_operand<B>);

template <typename A, typename B, typename Tag>
using product_accum = accum<product_tag<typename factor_type<A>::type,
                                        typename factor_type<B>::type, Tag>,
                            std::conditional_t<scalar<A>, B, A>::size()>;

/// Multiplies in the narrowest lanes that hold every product.
template <typename Lane, typename A, typename B, unsigned N>
TILEPROOF_INLINE simd<Lane, N> product(simd<A, N> a, simd<B, N> b) {
  static_assert(floating<Lane> == floating<A> && floating<A> == floating<B>,
                "integers and floats cannot meet in one product");
  constexpr unsigned bits = 8 * (sizeof(A) + sizeof(B));
  using Exact =
      std::conditional_t<floating<Lane> || bits >= sizeof(Lane) * 8, Lane,
                         integer<bits, is_signed_v<A> || is_signed_v<B>>>;
  return convert<Lane>(times(convert<Exact>(a), convert<Exact>(b)));
}

template <typename Acc, typename F>
TILEPROOF_INLINE auto factor_lanes(const F &factor) {
  using T = std::conditional_t<Acc::is_floating_point(), float,
                               value_of<typename factor_type<F>::type>>;
  if constexpr (vector_operand<F>)
    return factor.operands();
  else if constexpr (complex_valued<F>)
    return broadcast<F, Acc::size()>(factor).operands();
  else
    return flush(splat<T, Acc::size()>(T(factor)));
}

template <typename Acc, typename A, typename B>
TILEPROOF_INLINE Acc flushed_product(const A &a, const B &b) {
  using Lane = Acc::lane;
  using TA = factor_type<A>::type;
  using TB = factor_type<B>::type;
  static_assert(Acc::is_complex() == (complex_valued<TA> || complex_valued<TB>),
                "complex products, and only those, need a complex accumulator");
  auto x = factor_lanes<Acc>(a);
  auto y = factor_lanes<Acc>(b);
  if constexpr (complex_valued<TA> && complex_valued<TB>)
    return Acc::from_values(
        interleave(minus(product<Lane>(even_lanes(x), even_lanes(y)),
                         product<Lane>(odd_lanes(x), odd_lanes(y))),
                   plus(product<Lane>(even_lanes(x), odd_lanes(y)),
                        product<Lane>(odd_lanes(x), even_lanes(y)))));
  else if constexpr (complex_valued<TA>)
    return Acc::from_values(product<Lane>(x, interleave(y, y)));
  else if constexpr (complex_valued<TB>)
    return Acc::from_values(product<Lane>(interleave(x, x), y));
  else
    return Acc::from_values(product<Lane>(x, y));
}

template <typename F>
concept float_lanes =
    !scalar<F> && one_of<typename F::value_type, float, cfloat>;

/// Adds the product to `acc` with a `Sign` of 1 or -1, or gives it alone.
template <int Sign, typename Acc, typename A, typename B>
TILEPROOF_INLINE Acc multiply(const Acc &acc, const A &a, const B &b) {
  if constexpr (!arch::is(arch::AIE) && (float_lanes<A> || float_lanes<B>))
    approximate(tileproofFloatProduct);
  if constexpr (long_and_float<Acc>)
    if (none_below<least_factor>(a, b) &&
        (Sign == 0 || none_below<least_addend>(acc))) {
      auto plain = plain_floats<Acc::size()>(a) * plain_floats<Acc::size()>(b);
      if constexpr (Sign == 0)
        return Acc::from_values(plain);
      else
        return Acc::from_values(Sign > 0 ? acc.values() + plain
                                         : acc.values() - plain);
    }
  Acc result = flushed_product<Acc>(a, b);
  if constexpr (Sign == 0)
    return result;
  else if constexpr (Sign > 0)
    return Acc::from_values(plus(acc.operands(), result.values()));
  else
    return Acc::from_values(minus(acc.operands(), result.values()));
}

} // namespace detail

template <typename Tag = accauto, typename A, typename B>
  requires detail::factors<A, B>
TILEPROOF_INLINE auto mul(const A &a, const B &b) {
  return detail::multiply<0>(detail::product_accum<A, B, Tag>::cleared(), a, b);
}
template <typename Tag = accauto, typename A, typename B>
  requires detail::factors<A, B>
TILEPROOF_INLINE auto negmul(const A &a, const B &b) {
  return neg(mul<Tag>(a, b));
}
template <Accum Acc, typename A, typename B>
  requires detail::factors<A, B>
TILEPROOF_INLINE Acc mac(const Acc &acc, const A &a, const B &b) {
  return detail::multiply<1>(acc, a, b);
}
template <Accum Acc, typename A, typename B>
  requires detail::factors<A, B>
TILEPROOF_INLINE Acc msc(const Acc &acc, const A &a, const B &b) {
  return detail::multiply<-1>(acc, a, b);
}
template <Accum Acc, typename A, typename B>
TILEPROOF_INLINE Acc mac(const detail::minuend<Acc> &from, const A &a,
                         const B &b) {
  return msc(from.acc, a, b);
}

template <typename Tag = accauto, Vector V>
TILEPROOF_INLINE auto mul_square(const V &v) {
  return mul<Tag>(v, v);
}
template <Accum Acc, Vector V>
TILEPROOF_INLINE Acc mac_square(const Acc &acc, const V &v) {
  return mac(acc, v, v);
}
template <Accum Acc, Vector V>
TILEPROOF_INLINE Acc msc_square(const Acc &acc, const V &v) {
  return msc(acc, v, v);
}

/// Adds each vector of data, times the next of the weights from `first` on.
template <unsigned Lanes, Accum Acc, Vector Weights, Vector... Data>
TILEPROOF_INLINE Acc accumulate(Acc acc, const Weights &weights, unsigned first,
                                const Data &...data) {
  ((acc = mac(acc, weights.get(first++), data.template extract<Lanes>(0))),
   ...);
  return acc;
}
template <unsigned Lanes, typename Tag = accauto, Vector Weights, Vector Data,
          Vector... More>
TILEPROOF_INLINE auto accumulate(const Weights &weights, unsigned first,
                                 const Data &data, const More &...more) {
  using Acc = accum<detail::product_tag<typename Weights::value_type,
                                        typename Data::value_type, Tag>,
                    Lanes>;
  return accumulate<Lanes>(Acc::cleared(), weights, first, data, more...);
}
template <unsigned Lanes, Accum Acc, Vector Weights, Vector Data, size_t Count>
TILEPROOF_INLINE Acc accumulate(Acc acc, const Weights &weights, unsigned first,
                                const std::array<Data, Count> &data) {
  for (const Data &each : data)
    acc = accumulate<Lanes>(acc, weights, first++, each);
  return acc;
}
template <unsigned Lanes, typename Tag = accauto, Vector Weights, Vector Data,
          size_t Count>
TILEPROOF_INLINE auto accumulate(const Weights &weights, unsigned first,
                                 const std::array<Data, Count> &data) {
  using Acc = decltype(accumulate<Lanes, Tag>(weights, first, data[0]));
  return accumulate<Lanes>(Acc::cleared(), weights, first, data);
}

} // namespace aie

#endif
