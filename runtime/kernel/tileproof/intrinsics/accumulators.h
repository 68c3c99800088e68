// The bare intrinsics that go between vectors and accumulators.

#ifndef TILEPROOF_INTRINSICS_ACCUMULATORS_H
#define TILEPROOF_INTRINSICS_ACCUMULATORS_H

#include "types.h"

namespace aie::detail {

/// The letter `s` or `l` picks the shorter or the longer of the two widths that
/// can stand opposite an accumulator, or opposite a vector.
template <typename Acc, bool Long, bool Signed>
using srs_element = integer<(Acc::accum_bits() > 32 ? 16 : 8) << Long, Signed>;

} // namespace aie::detail

#define TILEPROOF_SRS(name, ...)                                               \
  template <aie::Accum Acc>                                                    \
  TILEPROOF_INLINE auto name(const Acc &acc, int shift) {                      \
    return acc.template to_vector<                                             \
        aie::detail::complex_if<Acc::is_complex(), __VA_ARGS__>>(shift);       \
  }                                                                            \
  template <aie::Accum Acc>                                                    \
  TILEPROOF_INLINE auto name(const Acc &acc, int shift, int sign) {            \
    return acc.template to_vector_sign<__VA_ARGS__>(sign, shift);              \
  }
#define TILEPROOF_UPS(name, ...)                                               \
  template <aie::Vector V>                                                     \
  TILEPROOF_INLINE auto name(const V &v, int shift = 0) {                      \
    return aie::from_vector<                                                   \
        aie::detail::complex_if<V::is_complex(), __VA_ARGS__>>(v, shift);      \
  }                                                                            \
  template <aie::Vector V>                                                     \
  TILEPROOF_INLINE auto name(const V &v, int shift, int sign) {                \
    auto acc = aie::zeros<__VA_ARGS__, V::size()>();                           \
    acc.from_vector_sign(v, sign, shift);                                      \
    return acc;                                                                \
  }

#if __AIE_ARCH__ == 10

TILEPROOF_SRS(srs, std::conditional_t<Acc::accum_bits() == 48, int16, int32>)
TILEPROOF_SRS(lsrs, int32)
TILEPROOF_SRS(bsrs, int8)
TILEPROOF_SRS(ubsrs, uint8)
TILEPROOF_UPS(ups, acc48)
TILEPROOF_UPS(lups, acc80)

#else

TILEPROOF_SRS(ssrs, aie::detail::srs_element<Acc, false, true>)
TILEPROOF_SRS(ussrs, aie::detail::srs_element<Acc, false, false>)
TILEPROOF_SRS(lsrs, aie::detail::srs_element<Acc, true, true>)
TILEPROOF_SRS(ulsrs, aie::detail::srs_element<Acc, true, false>)
TILEPROOF_UPS(sups, std::conditional_t<(V::type_bits() > 16), acc64, acc32>)
TILEPROOF_UPS(lups, std::conditional_t<(V::type_bits() > 8), acc64, acc32>)

#define TILEPROOF_SRS_TO(n, T)                                                 \
  TILEPROOF_SRS(srs_to_v##n##T, T) TILEPROOF_SRS(to_v##n##T, T)
TILEPROOF_VECTOR_TYPES(TILEPROOF_SRS_TO)
#undef TILEPROOF_SRS_TO

#define TILEPROOF_UPS_TO(n, Tag)                                               \
  TILEPROOF_UPS(ups_to_v##n##Tag, Tag) TILEPROOF_UPS(to_v##n##Tag, Tag)
TILEPROOF_ACCUM_TYPES(TILEPROOF_UPS_TO)
#undef TILEPROOF_UPS_TO

template <unsigned N>
TILEPROOF_INLINE auto ups(const aie::vector<bfloat16, N> &v) {
  return aie::from_vector<accfloat>(v);
}
template <unsigned N>
TILEPROOF_INLINE auto srs(const aie::accum<accfloat, N> &acc) {
  return acc.template to_vector<bfloat16>();
}
// The compilers pass a vector of floats for an accumulator.
template <aie::detail::one_of<v16accfloat, v16float> Acc>
TILEPROOF_INLINE auto to_v16bfloat16(const Acc &acc) {
  return v16bfloat16::from_values(acc.values());
}
template <aie::detail::one_of<v32accfloat, v32float> Acc>
TILEPROOF_INLINE auto to_v32bfloat16(const Acc &acc) {
  return v32bfloat16::from_values(acc.values());
}
template <typename Acc = v16accfloat>
TILEPROOF_INLINE Acc broadcast_to_v16accfloat(float element) {
  return Acc::from_values(element);
}

#endif

#if __AIE_ARCH__ == 21
template <aie::detail::one_of<v64accfloat> Acc>
TILEPROOF_INLINE auto to_v64bfp16ebs8(const Acc &acc) {
  return acc.template to_vector<bfp16ebs8>();
}
template <aie::detail::one_of<v64accfloat> Acc>
TILEPROOF_INLINE auto to_v64bfp16ebs16(const Acc &acc) {
  return acc.template to_vector<bfp16ebs16>();
}
#endif

#undef TILEPROOF_SRS
#undef TILEPROOF_UPS

#endif
