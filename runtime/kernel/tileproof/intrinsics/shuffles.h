// The second generation's `shuffle`, and the numbers of its modes.

#ifndef TILEPROOF_INTRINSICS_SHUFFLES_H
#define TILEPROOF_INTRINSICS_SHUFFLES_H

#include "../api/reshape.h"
#include "types.h"

/// Each mode has a number, the bits of an element, and the shape of the
/// matrices that it transposes one after another. Those of two vectors have a
/// second number, for the result's second half. A flip reverses rows.
// clang-format off
#define TILEPROOF_SHUFFLES(one, two, flip) \
  two(0, 8, 64, 2) two(2, 16, 32, 2) two(4, 32, 16, 2) \
  two(6, 64, 8, 2) two(8, 128, 4, 2) two(10, 256, 2, 2) \
  two(12, 128, 2, 4) two(14, 64, 2, 8) two(16, 32, 2, 16) \
  two(18, 16, 2, 32) two(20, 8, 2, 64) two(22, 512, 1, 2) \
  two(24, 16, 16, 4) two(26, 16, 4, 16) one(28, 16, 8, 4) \
  one(29, 16, 4, 8) two(30, 32, 8, 4) two(32, 32, 4, 8) \
  one(34, 32, 4, 4) one(35, 8, 8, 8) one(36, 8, 16, 4) \
  one(37, 8, 4, 16) one(39, 16, 4, 4) one(40, 16, 4, 2) \
  one(41, 16, 2, 4) one(42, 16, 8, 2) one(43, 16, 2, 8) \
  one(44, 16, 16, 2) one(45, 16, 2, 16) one(46, 8, 8, 4) \
  one(47, 8, 4, 8) one(48, 32, 8, 2) one(49, 32, 2, 8) \
  one(50, 64, 4, 2) one(51, 64, 2, 4) two(52, 16, 8, 8) \
  flip(38, 16, 2) flip(54, 32, 16) flip(55, 8, 4)
// clang-format on

#define TILEPROOF_MODE(name, number) name = number, shuffle_##name = number,
#define TILEPROOF_OF_ONE(number, bits, rows, columns)                          \
  TILEPROOF_MODE(T##bits##_##rows##x##columns, number)
#define TILEPROOF_OF_TWO(number, bits, rows, columns)                          \
  TILEPROOF_OF_ONE(number, bits, rows, columns)                                \
  TILEPROOF_MODE(T##bits##_##rows##x##columns##_lo, number)                    \
  TILEPROOF_MODE(T##bits##_##rows##x##columns##_hi, number + 1)
#define TILEPROOF_FLIP(number, bits, columns)                                  \
  TILEPROOF_MODE(T##bits##_1x##columns##_flip, number)
#define TILEPROOF_OLDER(bits, twice, count)                                    \
  DINTLV_lo_##bits##o##twice = T##bits##_##count##x2_lo,                       \
  DINTLV_hi_##bits##o##twice = T##bits##_##count##x2_hi,                       \
  INTLV_lo_##bits##o##twice = T##bits##_2x##count##_lo,                        \
  INTLV_hi_##bits##o##twice = T##bits##_2x##count##_hi,
// clang-format off
enum eShuffleMode {
  TILEPROOF_SHUFFLES(TILEPROOF_OF_ONE, TILEPROOF_OF_TWO, TILEPROOF_FLIP)
  TILEPROOF_OLDER(8, 16, 64) TILEPROOF_OLDER(16, 32, 32)
  TILEPROOF_OLDER(32, 64, 16) TILEPROOF_OLDER(64, 128, 8)
  TILEPROOF_OLDER(128, 256, 4) TILEPROOF_OLDER(256, 512, 2)
};
// clang-format on
#undef TILEPROOF_MODE
#undef TILEPROOF_OF_ONE
#undef TILEPROOF_OF_TWO
#undef TILEPROOF_FLIP
#undef TILEPROOF_OLDER

namespace aie::detail {

/// Moves elements of so many bits, in lanes as wide as they allow.
template <unsigned Bits, typename Bytes, typename Source>
TILEPROOF_INLINE Bytes move_elements(Bytes low, Bytes high, Source) {
  constexpr unsigned lane_bits = Bits < 64 ? Bits : 64;
  constexpr unsigned width = Bits / lane_bits;
  using Lanes = simd<integer<lane_bits, false>, 512 / lane_bits>;
  return __builtin_bit_cast(
      Bytes,
      permute<512 / lane_bits>(
          __builtin_bit_cast(Lanes, low), __builtin_bit_cast(Lanes, high),
          [](unsigned i) { return Source()(i / width) * width + i % width; }));
}

template <typename Bytes>
TILEPROOF_INLINE Bytes shuffle_bytes(Bytes low, Bytes high, unsigned mode) {
#define TILEPROOF_HALF(number, bits, rows, columns, first)                     \
  case number:                                                                 \
    return move_elements<bits>(low, high, [](unsigned lane) {                  \
      unsigned i = first + lane;                                               \
      return i - i % (rows * columns) +                                        \
             transposed(i % (rows * columns), rows, columns);                  \
    });
#define TILEPROOF_OF_ONE(number, ...) TILEPROOF_HALF(number, __VA_ARGS__, 0)
#define TILEPROOF_OF_TWO(number, bits, ...)                                    \
  TILEPROOF_HALF(number, bits, __VA_ARGS__, 0)                                 \
  TILEPROOF_HALF(number + 1, bits, __VA_ARGS__, 512 / bits)
#define TILEPROOF_FLIP(number, bits, columns)                                  \
  case number:                                                                 \
    return move_elements<bits>(low, high,                                      \
                               [](unsigned i) { return i ^ (columns - 1); });
  switch (mode) {
    TILEPROOF_SHUFFLES(TILEPROOF_OF_ONE, TILEPROOF_OF_TWO, TILEPROOF_FLIP)
  default:
    __builtin_trap();
  }
#undef TILEPROOF_HALF
#undef TILEPROOF_OF_ONE
#undef TILEPROOF_OF_TWO
#undef TILEPROOF_FLIP
}
#undef TILEPROOF_SHUFFLES

} // namespace aie::detail

template <aie::Vector V>
  requires(V::bits() == 512)
TILEPROOF_INLINE V shuffle(const V &low, const V &high, unsigned mode) {
  using Bytes = aie::detail::simd<uint8, 64>;
  return __builtin_bit_cast(
      V, aie::detail::shuffle_bytes(__builtin_bit_cast(Bytes, low),
                                    __builtin_bit_cast(Bytes, high), mode));
}
template <aie::Vector V>
TILEPROOF_INLINE V shuffle(const V &v, unsigned mode) {
  return shuffle(v, V(), mode);
}

#endif
