// The changes to an operand that the hardware folds into an instruction.

#ifndef TILEPROOF_API_OPERANDS_H
#define TILEPROOF_API_OPERANDS_H

#include "compare.h"
#include "reshape.h"

namespace aie {
namespace detail {

/// An accumulator from which the next products are taken away.
template <typename Acc>
struct minuend {
  Acc acc;
};

/// A factor whose values do not fit its vector's type: a conjugate, or bits
/// that are signed or not as a flag says.
template <typename V>
struct changed_factor {
  using value_type = V::value_type;

  static constexpr unsigned size() { return V::size(); }
  static constexpr bool is_floating_point() { return V::is_floating_point(); }

  TILEPROOF_INLINE auto operands() const {
    if constexpr (V::is_complex()) {
      using Wide = std::conditional_t<is_floating_point(), float,
                                      integer<V::type_bits()>>;
      auto lanes = convert<Wide>(source.operands());
      return interleave(even_lanes(lanes), -odd_lanes(lanes));
    } else {
      constexpr unsigned bits = V::type_bits();
      using Wide = integer<2 * bits>;
      return is_signed
                 ? convert<Wide>(
                       source.template cast_to<integer<bits>>().values())
                 : convert<Wide>(source.template cast_to<integer<bits, false>>()
                                     .values());
    }
  }

  V source;
  bool is_signed;
};

template <typename F>
concept vector_operand =
    Vector<F> || one_of<F, changed_factor<decltype(F::source)>>;

/// Passes a factor's vector through a function that only moves its elements.
template <vector_operand F, typename Move>
TILEPROOF_INLINE auto moved(const F &factor, Move move) {
  if constexpr (Vector<F>)
    return move(factor);
  else
    return changed_factor<decltype(move(factor.source))>{move(factor.source),
                                                         factor.is_signed};
}

/// Lane i is the factor's lane `source(i)`.
template <unsigned Out, vector_operand F, typename Source>
TILEPROOF_INLINE auto lanes_of(const F &factor, Source source) {
  return moved(factor, [&](const auto &v) TILEPROOF_LAMBDA {
    return rearrange<Out>(v, source);
  });
}

/// Part `index` of a factor.
template <unsigned Out, vector_operand F>
TILEPROOF_INLINE auto part_of(const F &factor, unsigned index) {
  return moved(factor, [&](const auto &v) TILEPROOF_LAMBDA {
    return v.template extract<Out>(index);
  });
}

} // namespace detail

template <typename V>
TILEPROOF_INLINE auto op_sign(const V &v, bool is_signed) {
  if constexpr (requires { requires V::is_integral() && V::is_real(); })
    return detail::changed_factor<V>{v, is_signed};
  else
    return v;
}
template <Vector V>
TILEPROOF_INLINE auto op_conj(const V &v) {
  if constexpr (V::is_complex())
    return detail::changed_factor<V>{v, true};
  else
    return v;
}
template <detail::complex_valued T>
constexpr T op_conj(const T &z) {
  return {z.real, -z.imag};
}

// These act at once.

template <typename T>
TILEPROOF_INLINE T op_none(const T &operand) {
  return operand;
}
template <Accum Acc>
TILEPROOF_INLINE Acc op_add(const Acc &acc) {
  return acc;
}
template <Accum Acc>
TILEPROOF_INLINE detail::minuend<Acc> op_sub(const Acc &acc) {
  return {acc};
}
template <Accum Acc>
TILEPROOF_INLINE Acc op_zero(const Acc &acc, bool zero) {
  return zero ? Acc::cleared() : acc;
}
template <Vector V>
TILEPROOF_INLINE V op_abs(const V &v) {
  return abs(v);
}
template <Vector V>
TILEPROOF_INLINE V op_min(const V &a, const V &b) {
  return aie::min(a, b);
}
template <Vector V>
TILEPROOF_INLINE V op_max(const V &a, const V &b) {
  return aie::max(a, b);
}

} // namespace aie

#endif
