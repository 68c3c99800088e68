// The compilers' own vector types, and the intrinsics that have one in their
// name.

#ifndef TILEPROOF_INTRINSICS_TYPES_H
#define TILEPROOF_INTRINSICS_TYPES_H

#include "../api/accum.h"

/// Applies `each(lanes, element)` to every vector type.
#define TILEPROOF_SIZES(each, element, a, b, c, d, e, f, g)                    \
  each(a, element) each(b, element) each(c, element) each(d, element)          \
      each(e, element) each(f, element) each(g, element)
#define TILEPROOF_COMPLEX_SIZES(each, element)                                 \
  each(2, element) each(4, element) each(8, element) each(16, element)         \
      each(32, element)
#define TILEPROOF_VECTOR_TYPES(each)                                           \
  TILEPROOF_SIZES(each, int4, 4, 8, 16, 32, 64, 128, 256)                      \
  TILEPROOF_SIZES(each, uint4, 4, 8, 16, 32, 64, 128, 256)                     \
  TILEPROOF_SIZES(each, int8, 2, 4, 8, 16, 32, 64, 128)                        \
  TILEPROOF_SIZES(each, uint8, 2, 4, 8, 16, 32, 64, 128)                       \
  TILEPROOF_SIZES(each, int16, 2, 4, 8, 16, 32, 64, 128)                       \
  TILEPROOF_SIZES(each, uint16, 2, 4, 8, 16, 32, 64, 128)                      \
  TILEPROOF_SIZES(each, bfloat16, 2, 4, 8, 16, 32, 64, 128)                    \
  TILEPROOF_SIZES(each, int32, 1, 2, 4, 8, 16, 32, 64)                         \
  TILEPROOF_SIZES(each, uint32, 1, 2, 4, 8, 16, 32, 64)                        \
  TILEPROOF_SIZES(each, float, 1, 2, 4, 8, 16, 32, 64)                         \
  TILEPROOF_COMPLEX_SIZES(each, cint16)                                        \
  TILEPROOF_COMPLEX_SIZES(each, cint32)                                        \
  TILEPROOF_COMPLEX_SIZES(each, cfloat)

#if __AIE_ARCH__ == 10
#define TILEPROOF_ACCUM_TYPES(each)                                            \
  each(8, acc48) each(16, acc48) each(4, acc80) each(8, acc80) each(4, cacc48) \
      each(8, cacc48) each(2, cacc80) each(4, cacc80)
#else
#define TILEPROOF_ACCUM_TYPES(each)                                            \
  TILEPROOF_SIZES(each, acc32, 1, 2, 4, 8, 16, 32, 64)                         \
  TILEPROOF_SIZES(each, acc64, 1, 2, 4, 8, 16, 32, 64)                         \
  TILEPROOF_SIZES(each, accfloat, 1, 2, 4, 8, 16, 32, 64)                      \
  TILEPROOF_COMPLEX_SIZES(each, cacc64)                                        \
  TILEPROOF_COMPLEX_SIZES(each, caccfloat)
#endif

// Each of these is a template, so that only those in use cost any time.
#define TILEPROOF_NAMED(Family, n, T)                                          \
  using v##n##T = aie::Family<T, n>;                                           \
  template <typename V = v##n##T>                                              \
  TILEPROOF_INLINE V undef_v##n##T() {                                         \
    return {};                                                                 \
  }                                                                            \
  template <typename V = v##n##T>                                              \
  TILEPROOF_INLINE V null_v##n##T() {                                          \
    return V::cleared();                                                       \
  }                                                                            \
  template <typename V = v##n##T>                                              \
  TILEPROOF_INLINE V broadcast_zero_to_v##n##T() {                             \
    return V::cleared();                                                       \
  }                                                                            \
  template <typename V = v##n##T, aie::detail::in_register From>               \
  TILEPROOF_INLINE V as_v##n##T(const From &from) {                            \
    return __builtin_bit_cast(V, from);                                        \
  }                                                                            \
  template <unsigned Whole>                                                    \
  TILEPROOF_INLINE auto extract_v##n##T(const aie::Family<T, Whole> &whole,    \
                                        int index) {                           \
    return whole.template extract<n>(index);                                   \
  }                                                                            \
  template <unsigned Part>                                                     \
  TILEPROOF_INLINE auto set_v##n##T(int index,                                 \
                                    const aie::Family<T, Part> &part) {        \
    return part.template grow<n>(index);                                       \
  }

#define TILEPROOF_VECTOR(n, T)                                                 \
  TILEPROOF_NAMED(vector, n, T)                                                \
  template <unsigned N = n>                                                    \
  TILEPROOF_INLINE auto broadcast_to_v##n##T(T element) {                      \
    return aie::broadcast<T, N>(element);                                      \
  }                                                                            \
  template <unsigned Part>                                                     \
  TILEPROOF_INLINE auto broadcast_to_v##n##T(                                  \
      const aie::vector<T, Part> &part) {                                      \
    return part.template grow_replicate<n>();                                  \
  }                                                                            \
  template <unsigned N = n>                                                    \
  TILEPROOF_INLINE auto broadcast_one_to_v##n##T() {                           \
    return aie::broadcast<T, N>(T(1));                                         \
  }
TILEPROOF_VECTOR_TYPES(TILEPROOF_VECTOR)
#undef TILEPROOF_VECTOR

#define TILEPROOF_ACCUM(n, Tag) TILEPROOF_NAMED(accum, n, Tag)
TILEPROOF_ACCUM_TYPES(TILEPROOF_ACCUM)
#undef TILEPROOF_ACCUM
#undef TILEPROOF_NAMED

/// These fill 512 bits.
#define TILEPROOF_BROADCASTS(suffix, T)                                        \
  template <typename E = T>                                                    \
  TILEPROOF_INLINE auto broadcast_##suffix(T element) {                        \
    return aie::broadcast<E>(element);                                         \
  }                                                                            \
  template <typename E = T>                                                    \
  TILEPROOF_INLINE auto broadcast_zero_##suffix() {                            \
    return aie::zeros<E>();                                                    \
  }                                                                            \
  template <typename E = T>                                                    \
  TILEPROOF_INLINE auto broadcast_one_##suffix() {                             \
    return aie::broadcast<E>(1);                                               \
  }
TILEPROOF_BROADCASTS(s8, int8)
TILEPROOF_BROADCASTS(u8, uint8)
TILEPROOF_BROADCASTS(s16, int16)
TILEPROOF_BROADCASTS(u16, uint16)
TILEPROOF_BROADCASTS(s32, int32)
TILEPROOF_BROADCASTS(u32, uint32)
TILEPROOF_BROADCASTS(bfloat16, bfloat16)
TILEPROOF_BROADCASTS(float, float)
#undef TILEPROOF_BROADCASTS

#if __AIE_ARCH__ == 21
using v64bfp16ebs8 = aie::block_vector<bfp16ebs8, 64>;
using v128bfp16ebs8 = aie::block_vector<bfp16ebs8, 128>;
using v64bfp16ebs16 = aie::block_vector<bfp16ebs16, 64>;
using v128bfp16ebs16 = aie::block_vector<bfp16ebs16, 128>;
#endif

#endif
