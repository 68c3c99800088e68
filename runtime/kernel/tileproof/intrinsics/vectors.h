// The bare intrinsics on vectors.

#ifndef TILEPROOF_INTRINSICS_VECTORS_H
#define TILEPROOF_INTRINSICS_VECTORS_H

#include "../api/elementary.h"
#include "../api/reshape.h"
#include "types.h"

using aie::abs;
using aie::add;
using aie::concat;
using aie::eq;
using aie::ge;
using aie::gt;
using aie::inv;
using aie::invsqrt;
using aie::le;
using aie::lt;
using aie::max;
using aie::maxdiff;
using aie::min;
using aie::neg;
using aie::pack;
using aie::sub;
using aie::unpack;

template <aie::Vector V>
TILEPROOF_INLINE auto ne(const V &a, const V &b) {
  return aie::neq(a, b);
}

/// Takes `b` where a bit is set.
template <aie::Vector V>
TILEPROOF_INLINE V sel(const V &a, const V &b, uint64 chosen) {
  return aie::select(a, b, aie::mask<V::size()>::from_uint64(chosen));
}

template <aie::Vector V>
TILEPROOF_INLINE V band(const V &a, const V &b) {
  return aie::bit_and(a, b);
}
template <aie::Vector V>
TILEPROOF_INLINE V bor(const V &a, const V &b) {
  return aie::bit_or(a, b);
}
template <aie::Vector V>
TILEPROOF_INLINE V bxor(const V &a, const V &b) {
  return aie::bit_xor(a, b);
}
template <aie::Vector V>
TILEPROOF_INLINE V bneg(const V &v) {
  return aie::bit_not(v);
}

template <aie::Vector V>
TILEPROOF_INLINE auto extract_elem(const V &v, int index) {
  return v.get(index);
}
template <aie::Vector V>
TILEPROOF_INLINE auto ext_elem(const V &v, int index) {
  return v.get(index);
}
/// `sign` says how the element's bits are read.
template <aie::Vector V>
  requires(V::is_integral())
TILEPROOF_INLINE int ext_elem(const V &v, int index, int sign) {
  using aie::detail::integer;
  return sign ? int(v.template cast_to<integer<V::type_bits()>>().get(index))
              : int(v.template cast_to<integer<V::type_bits(), false>>().get(
                    index));
}
template <aie::Vector V>
TILEPROOF_INLINE V upd_elem(V v, int index, typename V::value_type element) {
  v.set(element, index);
  return v;
}
template <aie::Vector V>
TILEPROOF_INLINE V broadcast_elem(const V &v, int index) {
  return aie::broadcast<typename V::value_type, V::size()>(v.get(index));
}

template <aie::detail::in_register V, typename Part>
TILEPROOF_INLINE V insert(V whole, int index, const Part &part) {
  if constexpr (aie::detail::scalar<Part>)
    return upd_elem(whole, index, part);
  else
    return whole.insert(index, part);
}

/// The first generation's names for parts of 128, 256 and 512 bits.
#define TILEPROOF_PARTS(letter, bits)                                          \
  template <aie::Vector V>                                                     \
  TILEPROOF_INLINE auto ext_##letter(const V &whole, int index) {              \
    return whole.template extract<(bits) / V::type_bits()>(index);             \
  }                                                                            \
  template <aie::Vector V>                                                     \
  TILEPROOF_INLINE V upd_##letter(V whole, int index,                          \
                                  decltype(ext_##letter(whole, 0)) part) {     \
    return whole.insert(index, part);                                          \
  }
TILEPROOF_PARTS(v, 128)
TILEPROOF_PARTS(w, 256)
TILEPROOF_PARTS(x, 512)
#undef TILEPROOF_PARTS

/// The part of `low` followed by `high` that starts so far in.
template <aie::detail::in_register V>
TILEPROOF_INLINE V shift_bytes(const V &low, const V &high, unsigned bytes) {
  using Bytes = aie::vector<uint8, sizeof(V)>;
  return __builtin_bit_cast(
      V, aie::shuffle_down_fill(Bytes(low), Bytes(high), bytes));
}
template <aie::detail::in_register V>
TILEPROOF_INLINE V shift(const V &low, const V &high, unsigned lanes) {
  return shift_bytes(low, high, lanes * sizeof(V) / V::size());
}

namespace aie::detail {

/// Transposes matrices of elements of so many bits, one after another, and
/// gives the first 512 bits of the result or the second.
struct shuffle_pattern {
  unsigned bits, rows, columns, half;
};

} // namespace aie::detail

#define TILEPROOF_SHUFFLE(bits, rows, columns, suffix, half)                   \
  inline constexpr aie::detail::shuffle_pattern                                \
      T##bits##_##rows##x##columns##suffix = {bits, rows, columns, half},      \
      shuffle_T##bits##_##rows##x##columns##suffix = {bits, rows, columns,     \
                                                      half};
#define TILEPROOF_OF_ONE(bits, rows, columns)                                  \
  TILEPROOF_SHUFFLE(bits, rows, columns, , 0)
#define TILEPROOF_OF_TWO(bits, rows, columns)                                  \
  TILEPROOF_SHUFFLE(bits, rows, columns, _lo, 0)                               \
  TILEPROOF_SHUFFLE(bits, rows, columns, _hi, 1)
#define TILEPROOF_BOTH_WAYS(define, bits, a, b)                                \
  define(bits, a, b) define(bits, b, a)
TILEPROOF_OF_ONE(8, 8, 8)
TILEPROOF_OF_ONE(16, 4, 4)
TILEPROOF_OF_ONE(32, 4, 4)
TILEPROOF_BOTH_WAYS(TILEPROOF_OF_ONE, 8, 4, 8)
TILEPROOF_BOTH_WAYS(TILEPROOF_OF_ONE, 8, 4, 16)
TILEPROOF_BOTH_WAYS(TILEPROOF_OF_ONE, 16, 2, 4)
TILEPROOF_BOTH_WAYS(TILEPROOF_OF_ONE, 16, 2, 8)
TILEPROOF_BOTH_WAYS(TILEPROOF_OF_ONE, 16, 2, 16)
TILEPROOF_BOTH_WAYS(TILEPROOF_OF_ONE, 16, 4, 8)
TILEPROOF_OF_TWO(256, 2, 2)
TILEPROOF_OF_TWO(512, 1, 2)
TILEPROOF_BOTH_WAYS(TILEPROOF_OF_TWO, 8, 2, 64)
TILEPROOF_BOTH_WAYS(TILEPROOF_OF_TWO, 16, 2, 32)
TILEPROOF_BOTH_WAYS(TILEPROOF_OF_TWO, 16, 4, 16)
TILEPROOF_BOTH_WAYS(TILEPROOF_OF_TWO, 32, 2, 16)
TILEPROOF_BOTH_WAYS(TILEPROOF_OF_TWO, 32, 4, 8)
TILEPROOF_BOTH_WAYS(TILEPROOF_OF_TWO, 64, 2, 8)
TILEPROOF_BOTH_WAYS(TILEPROOF_OF_TWO, 128, 2, 4)
#undef TILEPROOF_SHUFFLE
#undef TILEPROOF_OF_ONE
#undef TILEPROOF_OF_TWO
#undef TILEPROOF_BOTH_WAYS

template <aie::Vector V>
  requires(V::bits() == 512)
TILEPROOF_INLINE V shuffle(const V &low, const V &high,
                           aie::detail::shuffle_pattern pattern) {
  unsigned width = pattern.bits / 8;
  unsigned count = pattern.rows * pattern.columns;
  return V(aie::detail::rearrange<64>(
      concat(low, high).template cast_to<uint8>(),
      [=](unsigned byte) __attribute__((always_inline)) {
        unsigned lane = (byte + 64 * pattern.half) / width;
        unsigned within = aie::detail::transposed(lane % count, pattern.rows,
                                                  pattern.columns);
        return (lane / count * count + within) * width + byte % width;
      }));
}
template <aie::Vector V>
TILEPROOF_INLINE V shuffle(const V &v, aie::detail::shuffle_pattern pattern) {
  return shuffle(v, V(), pattern);
}

template <unsigned N>
TILEPROOF_INLINE auto bfloat16_to_int(const aie::vector<bfloat16, N> &v,
                                      int shift) {
  return aie::to_fixed<int32>(v, shift);
}

#endif
