// aie::vector, and its loads and stores. The compilers' own types, such as
// v16int32, are this class too.

#ifndef TILEPROOF_API_VECTOR_H
#define TILEPROOF_API_VECTOR_H

#include "register.h"

namespace aie {
namespace detail {

/// An element that has no address of its own.
template <typename V>
class nibble_ref {
public:
  using referred_nibble = V::value_type;

  nibble_ref(V &parent, unsigned index) : parent(parent), index(index) {}
  nibble_ref(const nibble_ref &) = default;

  operator int() const { return parent.get(index); }
  nibble_ref &operator=(int value) {
    parent.set(value, index);
    return *this;
  }
  nibble_ref &operator=(const nibble_ref &other) { return *this = int(other); }

private:
  V &parent;
  unsigned index;
};

/// The integer that is `Times / 2` as wide.
template <typename T, unsigned Times>
using resized = complex_if<
    complex_valued<T>,
    integer<type_bits_v<component_of<T>> * Times / 2, is_signed_v<T>>>;

} // namespace detail

template <typename T, unsigned N>
class vector : public detail::register_base<vector, T, N, detail::cell_of<T>,
                                            detail::half_byte<T> ? N / 2 : N> {
  static_assert(detail::element<T>,
                "aie::vector is not implemented for this element type");
  using cell = detail::cell_of<T>;
  using component = detail::component_of<T>;
  using value_lanes =
      detail::simd<detail::value_of<T>, N * detail::components<T>::count>;
  using float_accum =
      accum<detail::complex_if<detail::complex_valued<T>, accfloat>, N>;

public:
  static constexpr unsigned type_bits() { return detail::type_bits_v<T>; }
  static constexpr unsigned bits() { return N * type_bits(); }
  static constexpr unsigned bytes() { return bits() / 8; }
  static constexpr bool is_signed() { return detail::is_signed_v<T>; }
  static constexpr bool is_floating_point() {
    return detail::is_floating_point_v<T>;
  }
  static constexpr bool is_integral() { return !is_floating_point(); }

  vector() = default;

  /// Sets the first lanes, and leaves the others undefined.
  template <detail::scalar... Each>
    requires(sizeof...(Each) >= 1 && sizeof...(Each) <= N)
  TILEPROOF_INLINE explicit(sizeof...(Each) == 1) vector(Each... each) {
    unsigned next = 0;
    (set(T(each), next++), ...);
  }

  TILEPROOF_INLINE vector(const float_accum &source)
    requires(is_floating_point())
      : vector(from_values(source.values())) {}

  /// A cast between the compilers' own types keeps the bits.
  template <detail::in_register Other>
    requires(sizeof(Other) == bytes() && !std::is_same_v<Other, vector> &&
             !(is_floating_point() && std::is_same_v<Other, float_accum>))
  TILEPROOF_INLINE explicit vector(const Other &other)
      : vector(__builtin_bit_cast(vector, other)) {}

  /// The elements for moving about, one in each of the host's lanes.
  TILEPROOF_INLINE detail::simd<cell, N> cells() const {
    if constexpr (detail::half_byte<T>) {
      auto raised = detail::convert<cell>(detail::convert<uint8>(this->stored)
                                          << uint8(4));
      return detail::interleave(raised >> cell(4), this->stored >> cell(4));
    } else {
      return this->stored;
    }
  }
  static TILEPROOF_INLINE vector from_cells(detail::simd<cell, N> cells) {
    if constexpr (detail::half_byte<T>) {
      auto low = detail::convert<uint8>(cells) & uint8(15);
      return __builtin_bit_cast(vector, detail::even_lanes(low) |
                                            detail::odd_lanes(low) << uint8(4));
    } else {
      return __builtin_bit_cast(vector, cells);
    }
  }

  /// The elements for computing with; a complex one takes two lanes. Going
  /// back, bfloat16 is rounded as the core's mode says.
  TILEPROOF_INLINE value_lanes values() const {
    if constexpr (detail::complex_valued<T>)
      return cast_to<component>().values();
    else if constexpr (std::is_same_v<T, bfloat16>)
      return detail::widen_bfloat(cells());
    else
      return cells();
  }
  static TILEPROOF_INLINE vector from_values(value_lanes values) {
    if constexpr (std::is_same_v<component, bfloat16>)
      return __builtin_bit_cast(vector, detail::round_to_bfloat(values));
    else if constexpr (detail::complex_valued<T>)
      return __builtin_bit_cast(vector, values);
    else
      return from_cells(values);
  }
  /// The values as the vector unit takes them: none is subnormal.
  TILEPROOF_INLINE value_lanes operands() const {
    if constexpr (std::is_same_v<T, bfloat16>)
      return detail::widen_bfloat(detail::flush_bits(cells()));
    else
      return detail::flush(values());
  }

  TILEPROOF_INLINE T get(unsigned index) const {
    if constexpr (std::is_same_v<T, bfloat16> || detail::complex_valued<T>)
      return __builtin_bit_cast(T, cell(cells()[index % N]));
    else
      return cells()[index % N];
  }
  TILEPROOF_INLINE void set(T element, unsigned index) {
    detail::simd<cell, N> all = cells();
    all[index % N] = __builtin_bit_cast(cell, element);
    *this = from_cells(all);
  }
  TILEPROOF_INLINE T operator[](unsigned index) const { return get(index); }
  TILEPROOF_INLINE decltype(auto) operator[](unsigned index) {
    if constexpr (detail::half_byte<T>)
      return detail::nibble_ref<vector>(*this, index);
    else
      return reinterpret_cast<T *>(this)[index % N];
  }
  TILEPROOF_INLINE decltype(auto) elem_ref(unsigned index) {
    return (*this)[index];
  }
  TILEPROOF_INLINE T elem_ref(unsigned index) const { return get(index); }
  TILEPROOF_INLINE T elem_const_ref(unsigned index) const { return get(index); }

  /// Moves every element up a lane, and puts this one first.
  TILEPROOF_INLINE vector &push(T element) {
    *this = from_cells(detail::permute<N>(
        cells(), cells(), [](unsigned i) { return (i + N - 1) % N; }));
    set(element, 0);
    return *this;
  }

  template <typename To>
  TILEPROOF_INLINE auto cast_to() const {
    return __builtin_bit_cast(vector<To, bits() / detail::type_bits_v<To>>,
                              *this);
  }

  template <typename To = detail::resized<T, 4>>
  TILEPROOF_INLINE vector<To, N> unpack() const {
    return vector<To, N>::from_values(
        detail::convert<detail::value_of<To>>(values()));
  }
  template <typename To = detail::resized<T, 4>>
  TILEPROOF_INLINE vector<To, N> unpack_sign(bool sign) const {
    return sign ? cast_to<detail::integer<type_bits()>>().template unpack<To>()
                : cast_to<detail::integer<type_bits(), false>>()
                      .template unpack<To>();
  }

  template <typename To = detail::resized<T, 1>>
  TILEPROOF_INLINE vector<To, N> pack() const {
    return pack_sign<To>(is_signed());
  }
  template <typename To = detail::resized<T, 1>>
  TILEPROOF_INLINE vector<To, N> pack_sign(bool sign) const {
    constexpr unsigned width = detail::type_bits_v<component>;
    using Wide = detail::integer<2 * width>;
    auto wide = detail::convert<Wide>(values());
    if (sign != is_signed())
      wide = detail::convert<Wide>(
          cast_to<detail::integer<width, !is_signed()>>().values());
    return vector<To, N>::from_values(
        detail::shift_round_saturate<To>(wide, 0, sign));
  }

  template <aie_dm_resource = aie_dm_resource::none>
  TILEPROOF_INLINE void load(const T *from) {
    *this = *reinterpret_cast<const vector *>(from);
  }
  template <aie_dm_resource = aie_dm_resource::none>
  TILEPROOF_INLINE void store(T *to) const {
    *reinterpret_cast<vector *>(to) = *this;
  }
  template <aie_dm_resource = aie_dm_resource::none>
  TILEPROOF_INLINE void load_unaligned(const T *from, unsigned = 1) {
    __builtin_memcpy(static_cast<void *>(this), from, bytes());
  }
  template <aie_dm_resource = aie_dm_resource::none>
  TILEPROOF_INLINE void store_unaligned(T *to, unsigned = 1) const {
    __builtin_memcpy(to, this, bytes());
  }
};

template <detail::scalar T, unsigned N = native_vector_length_v<T>>
TILEPROOF_INLINE vector<T, N> broadcast(T element) {
  using cell = detail::cell_of<T>;
  return vector<T, N>::from_cells(
      detail::splat<cell, N>(__builtin_bit_cast(cell, element)));
}

template <detail::element T, unsigned N = native_vector_length_v<T>>
TILEPROOF_INLINE vector<T, N> zeros() {
  return vector<T, N>::cleared();
}

template <unsigned N, aie_dm_resource = aie_dm_resource::none, typename T>
TILEPROOF_INLINE vector<T, N> load_v(const T *from) {
  return *reinterpret_cast<const vector<T, N> *>(from);
}
template <aie_dm_resource = aie_dm_resource::none, typename T>
TILEPROOF_INLINE vector<T> load_v(const T *from) {
  return load_v<native_vector_length_v<T>>(from);
}

template <unsigned N, aie_dm_resource = aie_dm_resource::none, typename T>
TILEPROOF_INLINE vector<T, N> load_unaligned_v(const T *from, unsigned = 1) {
  auto result = vector<T, N>::cleared();
  result.load_unaligned(from);
  return result;
}
template <aie_dm_resource = aie_dm_resource::none, typename T>
TILEPROOF_INLINE vector<T> load_unaligned_v(const T *from, unsigned = 1) {
  return load_unaligned_v<native_vector_length_v<T>>(from);
}

template <aie_dm_resource = aie_dm_resource::none, typename T, unsigned N>
TILEPROOF_INLINE T *store_v(T *to, const vector<T, N> &v) {
  v.store(to);
  return to;
}
template <unsigned N, aie_dm_resource = aie_dm_resource::none, typename T>
TILEPROOF_INLINE T *store_unaligned_v(T *to, const vector<T, N> &v,
                                      unsigned = 1) {
  v.store_unaligned(to);
  return to;
}

template <unsigned N, aie_dm_resource = aie_dm_resource::none, typename T>
TILEPROOF_INLINE vector<T, N> load_floor_bytes_v(const T *from, size_t bytes) {
  return load_unaligned_v<N>(__builtin_align_down(from, bytes));
}
template <unsigned N, aie_dm_resource = aie_dm_resource::none, typename T>
TILEPROOF_INLINE vector<T, N> load_floor_v(const T *from, unsigned step = N) {
  return load_floor_bytes_v<N>(from, step * detail::type_bits_v<T> / 8);
}
template <aie_dm_resource = aie_dm_resource::none, typename T, unsigned N>
TILEPROOF_INLINE T *store_floor_bytes_v(T *to, const vector<T, N> &v,
                                        size_t bytes) {
  return store_unaligned_v(__builtin_align_down(to, bytes), v);
}
template <aie_dm_resource = aie_dm_resource::none, typename T, unsigned N>
TILEPROOF_INLINE T *store_floor_v(T *to, const vector<T, N> &v,
                                  unsigned step = N) {
  return store_floor_bytes_v(to, v, step * detail::type_bits_v<T> / 8);
}

template <typename T, unsigned N>
TILEPROOF_INLINE auto unpack(const vector<T, N> &v) {
  return v.unpack();
}
template <typename T, unsigned N>
TILEPROOF_INLINE auto pack(const vector<T, N> &v) {
  return v.pack();
}

} // namespace aie

#endif
