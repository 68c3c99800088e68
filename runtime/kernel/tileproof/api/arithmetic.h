// Sums, differences, bits and shifts, lane by lane.

#ifndef TILEPROOF_API_ARITHMETIC_H
#define TILEPROOF_API_ARITHMETIC_H

#include "accum.h"

namespace aie {
namespace detail {

/// Two like vectors, or a vector and a scalar for all of its lanes.
template <typename A, typename B>
concept operands = (Vector<A> && (std::is_same_v<A, B> || scalar<B>)) ||
                   (scalar<A> && Vector<B>);

template <typename A, typename B>
using vector_among = std::conditional_t<Vector<A>, A, B>;

template <typename V, typename Operand>
TILEPROOF_INLINE V spread(const Operand &operand) {
  using T = V::value_type;
  if constexpr (Vector<Operand>)
    return operand;
  else
    return broadcast<T, V::size()>(T(operand));
}

/// The values of the first operand and of the second.
template <typename A, typename B>
TILEPROOF_INLINE auto left(const A &a, const B &) {
  return spread<vector_among<A, B>>(a).values();
}
template <typename A, typename B>
TILEPROOF_INLINE auto right(const A &, const B &b) {
  return spread<vector_among<A, B>>(b).values();
}

/// What can be added to an accumulator.
template <typename B, typename Acc>
concept addend =
    scalar<B> || (in_register<B> && B::size() == Acc::size() &&
                  B::is_floating_point() == Acc::is_floating_point());

template <typename Acc, typename B>
TILEPROOF_INLINE auto as_lanes_of(const B &b) {
  if constexpr (complex_valued<B>)
    return as_lanes_of<Acc>(broadcast<B, Acc::size()>(b));
  else if constexpr (scalar<B>)
    return flush(splat<typename Acc::lane, Acc::size()>(b));
  else
    return convert<typename Acc::lane>(b.operands());
}

// No subnormal number comes of products and sums whose operands are zero or no
// smaller than these powers of two. To see that costs less than to flush.
inline constexpr int least_factor = -50;
inline constexpr int least_addend = -100;

/// Whether that test is worth making for a result of this type.
template <typename Result>
concept long_and_float =
    Result::is_floating_point() && Result::is_real() && Result::size() >= 16;

template <int Exponent, typename... Each>
TILEPROOF_INLINE bool none_below(const Each &...each) {
  auto is_tiny = []<typename T>(const T &operand) TILEPROOF_LAMBDA {
    if constexpr (scalar<T>)
      return has_tiny<Exponent>(
          reinterpret<uint32>(splat<float, 1>(float(operand))));
    else if constexpr (Vector<T> && sizeof(T) == 2 * T::size())
      return has_tiny<Exponent>(operand.cells());
    else
      return has_tiny<Exponent>(reinterpret<uint32>(operand.values()));
  };
  return __builtin_expect(!(is_tiny(each) || ...), true);
}

/// With nothing flushed.
template <unsigned N, typename T>
TILEPROOF_INLINE simd<float, N> plain_floats(const T &operand) {
  if constexpr (scalar<T>)
    return float(operand);
  else
    return operand.values();
}

/// The real and imaginary parts, as they lie.
template <typename T, unsigned N>
TILEPROOF_INLINE auto components_of(const vector<T, N> &v) {
  return v.template cast_to<component_of<T>>();
}

template <typename V, typename Operand>
TILEPROOF_INLINE auto bytes_of(const Operand &operand) {
  return spread<V>(operand).template cast_to<uint8>().cells();
}

template <typename T, unsigned N>
TILEPROOF_INLINE simd<integer<2 * sizeof(T) * 8>, N> widen(simd<T, N> lanes) {
  return convert<integer<2 * sizeof(T) * 8>>(lanes);
}

/// Shifts go through an accumulator, and so obey the core's modes.
template <typename T, unsigned N>
TILEPROOF_INLINE vector<T, N> shift_through_accum(const vector<T, N> &v,
                                                  unsigned up, unsigned down) {
  static_assert(!is_floating_point_v<T>, "only integers can be shifted");
  using Tag = complex_if<complex_valued<T>,
                         std::conditional_t<(sizeof(T) > 2), acc64, acc32>>;
  return accum<Tag, N>(v, up).template to_vector<T>(down);
}

} // namespace detail

#define TILEPROOF_SUMS(name, combine, sign)                                    \
  template <typename A, typename B>                                            \
    requires detail::operands<A, B>                                            \
  TILEPROOF_INLINE auto name(const A &a, const B &b) {                         \
    using V = detail::vector_among<A, B>;                                      \
    if constexpr (detail::long_and_float<V>)                                   \
      if (detail::none_below<detail::least_addend>(a, b))                      \
        return V::from_values(detail::left(a, b) sign detail::right(a, b));    \
    return V::from_values(detail::combine(detail::spread<V>(a).operands(),     \
                                          detail::spread<V>(b).operands()));   \
  }                                                                            \
  template <Accum Acc, detail::addend<Acc> B>                                  \
  TILEPROOF_INLINE Acc name(const Acc &acc, const B &b) {                      \
    if constexpr (detail::long_and_float<Acc>)                                 \
      if (detail::none_below<detail::least_addend>(acc, b))                    \
        return Acc::from_values(                                               \
            acc.values() sign detail::plain_floats<Acc::size()>(b));           \
    return Acc::from_values(                                                   \
        detail::combine(acc.operands(), detail::as_lanes_of<Acc>(b)));         \
  }                                                                            \
  template <typename A, typename B>                                            \
    requires detail::operands<A, B>                                            \
  TILEPROOF_INLINE auto saturating_##name(const A &a, const B &b) {            \
    using V = detail::vector_among<A, B>;                                      \
    if constexpr (V::is_floating_point())                                      \
      return name(a, b);                                                       \
    else                                                                       \
      return V::from_values(                                                   \
          detail::shift_round_saturate<typename V::value_type>(                \
              detail::widen(detail::left(a, b))                                \
                  sign detail::widen(detail::right(a, b)),                     \
              0));                                                             \
  }
TILEPROOF_SUMS(add, plus, +)
TILEPROOF_SUMS(sub, minus, -)
#undef TILEPROOF_SUMS

#define TILEPROOF_BITWISE(name, sign)                                          \
  template <typename A, typename B>                                            \
    requires detail::operands<A, B>                                            \
  TILEPROOF_INLINE auto name(const A &a, const B &b) {                         \
    using V = detail::vector_among<A, B>;                                      \
    return __builtin_bit_cast(V, detail::bytes_of<V>(a)                        \
                                     sign detail::bytes_of<V>(b));             \
  }
TILEPROOF_BITWISE(bit_and, &)
TILEPROOF_BITWISE(bit_or, |)
TILEPROOF_BITWISE(bit_xor, ^)
#undef TILEPROOF_BITWISE

template <Vector V>
TILEPROOF_INLINE V bit_not(const V &v) {
  return __builtin_bit_cast(V, ~detail::bytes_of<V>(v));
}

/// An unsigned vector stays as it is.
template <typename T, unsigned N>
TILEPROOF_INLINE vector<T, N> neg(const vector<T, N> &v) {
  if constexpr (detail::is_floating_point_v<T>)
    return vector<T, N>(bit_xor(detail::components_of(v), -0.0F));
  else if constexpr (detail::is_signed_v<T>)
    return v.from_values(detail::negate(v.values()));
  else
    return v;
}
template <Accum Acc>
TILEPROOF_INLINE Acc neg(const Acc &acc) {
  return Acc::from_values(detail::negate(acc.values()));
}

template <typename T, unsigned N>
TILEPROOF_INLINE vector<T, N> abs(const vector<T, N> &v) {
  static_assert(!detail::complex_valued<T>,
                "a complex vector has abs_square, and no abs");
  if constexpr (detail::floating<T>)
    return bit_and(v, bit_not(broadcast<T, N>(-0.0F)));
  else
    return v.from_values(detail::larger(v.values(), neg(v).values()));
}

inline constexpr int min_shift = arch::is(arch::AIE) ? -1 : -4;
inline constexpr int max_shift = arch::is(arch::AIE) ? 62 : 59;

template <Vector V>
TILEPROOF_INLINE V upshift(const V &v, unsigned shift) {
  return detail::shift_through_accum(v, shift, 0);
}
template <Vector V>
TILEPROOF_INLINE V downshift(const V &v, unsigned shift) {
  return detail::shift_through_accum(v, 0, shift);
}
template <Vector V>
TILEPROOF_INLINE V logical_downshift(const V &v, unsigned shift) {
  return V(downshift(
      v.template cast_to<detail::integer<V::type_bits(), false>>(), shift));
}

} // namespace aie

#endif
