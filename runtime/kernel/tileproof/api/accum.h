// aie::accum, and the ways between it and vectors.

#ifndef TILEPROOF_API_ACCUM_H
#define TILEPROOF_API_ACCUM_H

#include "block.h"
#include "vector.h"

namespace aie {
namespace detail {

template <typename Tag>
using accum_lane = std::conditional_t<one_of<Tag, accfloat, caccfloat>, float,
                                      integer<accum_bits<Tag>()>>;

} // namespace detail

template <typename Tag, unsigned N>
class accum
    : public detail::register_base<accum, Tag, N, detail::accum_lane<Tag>,
                                   N * detail::components<Tag>::count> {
  static constexpr unsigned lanes = N * detail::components<Tag>::count;
  static_assert(Tag::least_bits <= detail::accum_bits<Tag>(),
                "this architecture has no accumulator that wide");

public:
  using lane = detail::accum_lane<Tag>;

  static constexpr unsigned accum_min_bits() { return Tag::least_bits; }
  static constexpr unsigned accum_bits() { return detail::accum_bits<Tag>(); }
  static constexpr unsigned value_bits() { return accum_bits(); }
  static constexpr unsigned memory_bits() { return sizeof(lane) * 8; }
  static constexpr unsigned bits() { return lanes * accum_bits(); }
  static constexpr bool is_floating_point() { return detail::floating<lane>; }

  accum() = default;

  /// Two tags may ask for the same register.
  template <typename Other>
    requires(std::is_same_v<detail::accum_lane<Other>, lane> &&
             detail::complex_valued<Other> == detail::complex_valued<Tag>)
  TILEPROOF_INLINE accum(const accum<Other, N> &other)
      : accum(from_values(other.values())) {}

  template <typename T>
  TILEPROOF_INLINE explicit accum(const vector<T, N> &v, int shift = 0)
      : accum(accum::cleared()) {
    from_vector(v, shift);
  }
  template <typename T>
  TILEPROOF_INLINE explicit accum(const block_vector<T, N> &v, int = 0)
      : accum(from_values(v.values())) {}

  /// A cast between the compilers' own types keeps the bits.
  template <detail::in_register Other>
    requires(sizeof(Other) == sizeof(lane) * lanes &&
             (Other::size() != N ||
              (Accum<Other> &&
               Other::is_floating_point() != is_floating_point())))
  TILEPROOF_INLINE explicit accum(const Other &other)
      : accum(__builtin_bit_cast(accum, other)) {}

  template <typename T>
  TILEPROOF_INLINE accum &operator=(const vector<T, N> &v) {
    from_vector(v);
    return *this;
  }

  TILEPROOF_INLINE detail::simd<lane, lanes> values() const {
    return this->stored;
  }
  TILEPROOF_INLINE detail::simd<lane, lanes> operands() const {
    return detail::flush(values());
  }
  /// Wraps to the accumulator's width.
  static TILEPROOF_INLINE accum from_values(detail::simd<lane, lanes> values) {
    if constexpr (constexpr unsigned spare = memory_bits() - accum_bits())
      values =
          detail::times(values, detail::splat<lane, lanes>(lane(1) << spare)) >>
          lane(spare);
    return __builtin_bit_cast(accum, values);
  }

  /// Between integers and floats only the bits pass, so both have 32.
  template <typename T>
  TILEPROOF_INLINE void from_vector(const vector<T, N> &v, int shift = 0) {
    if constexpr (detail::is_floating_point_v<T> != is_floating_point())
      *this = __builtin_bit_cast(accum, v);
    else if constexpr (is_floating_point())
      *this = from_values(v.values());
    else
      *this = from_values(detail::shift_up<accum_bits()>(v.values(), shift));
  }
  template <typename T>
    requires(is_floating_point())
  TILEPROOF_INLINE void from_vector(const block_vector<T, N> &v, int = 0) {
    *this = from_values(v.values());
  }
  template <typename T>
  TILEPROOF_INLINE void from_vector_sign(const vector<T, N> &v, bool sign,
                                         int shift = 0) {
    constexpr unsigned width = detail::type_bits_v<T>;
    if (sign)
      from_vector(v.template cast_to<detail::integer<width>>(), shift);
    else
      from_vector(v.template cast_to<detail::integer<width, false>>(), shift);
  }

  template <typename T = std::conditional_t<
                is_floating_point(),
                detail::complex_if<detail::complex_valued<Tag>, float>, void>>
  TILEPROOF_INLINE auto to_vector(int shift = 0) const {
    if constexpr (detail::block_element<T>)
      return block_vector<T, N>::from_values(values());
    else if constexpr (detail::is_floating_point_v<T> != is_floating_point())
      return __builtin_bit_cast(vector<T, N>, *this);
    else if constexpr (is_floating_point())
      return vector<T, N>::from_values(values());
    else
      return to_vector_sign<T>(detail::is_signed_v<T>, shift);
  }
  template <typename T>
  TILEPROOF_INLINE vector<T, N> to_vector_sign(bool sign, int shift = 0) const {
    return vector<T, N>::from_values(
        detail::shift_round_saturate<T>(values(), shift, sign));
  }

  template <typename To>
  TILEPROOF_INLINE auto cast_to() const {
    return __builtin_bit_cast(
        accum<To, sizeof(accum) / sizeof(detail::accum_lane<To>) /
                      detail::components<To>::count>,
        *this);
  }
};

template <detail::accum_tag Tag, unsigned N = native_vector_length_v<Tag>>
TILEPROOF_INLINE accum<Tag, N> zeros() {
  return accum<Tag, N>::cleared();
}

template <typename T, typename Source>
TILEPROOF_INLINE auto to_vector(const Source &source, int shift = 0) {
  return source.template to_vector<T>(shift);
}

template <typename Tag, typename T, unsigned N>
TILEPROOF_INLINE accum<Tag, N> from_vector(const vector<T, N> &v,
                                           int shift = 0) {
  return accum<Tag, N>(v, shift);
}

template <typename To, detail::in_register From>
TILEPROOF_INLINE auto vector_cast(const From &from) {
  constexpr unsigned lanes = sizeof(From) * 8 / detail::type_bits_v<To>;
  if constexpr (detail::accum_tag<To>)
    return __builtin_bit_cast(accum<To, lanes>, from);
  else
    return __builtin_bit_cast(vector<To, lanes>, from);
}

} // namespace aie

#endif
