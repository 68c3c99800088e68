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
TILEPROOF_INLINE auto pack(const V &v, int sign) {
  return v.pack_sign(sign);
}
template <aie::Vector V>
TILEPROOF_INLINE auto unpack(const V &v, bool sign) {
  return v.unpack_sign(sign);
}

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

/// Each moves all lanes by one, and puts the element in the lane that is left.
template <aie::Vector V>
TILEPROOF_INLINE V shiftl_elem(const V &v, typename V::value_type element) {
  return upd_elem(aie::shuffle_down_rotate(v, 1), V::size() - 1, element);
}
template <aie::Vector V>
TILEPROOF_INLINE V shiftr_elem(V v, typename V::value_type element) {
  return v.push(element);
}

template <unsigned N>
TILEPROOF_INLINE auto bfloat16_to_int(const aie::vector<bfloat16, N> &v,
                                      int shift) {
  return aie::to_fixed<int32>(v, shift);
}

#endif
