// What vectors and accumulators have in common: they are bits that can be cut
// into parts and put together again.

#ifndef TILEPROOF_API_REGISTER_H
#define TILEPROOF_API_REGISTER_H

#include "rounding.h"

#include <tuple>

namespace aie {

template <typename T, unsigned N = native_vector_length_v<T>>
class vector;
template <typename Tag, unsigned N>
class accum;
template <typename T, unsigned N>
class block_vector;

namespace detail {

template <typename T>
inline constexpr bool is_vector_v = false;
template <typename T, unsigned N>
inline constexpr bool is_vector_v<vector<T, N>> = true;

template <typename T>
inline constexpr bool is_accum_v = false;
template <typename Tag, unsigned N>
inline constexpr bool is_accum_v<accum<Tag, N>> = true;

} // namespace detail

template <typename T>
concept Vector = detail::is_vector_v<std::remove_cvref_t<T>>;
template <typename T>
concept Accum = detail::is_accum_v<std::remove_cvref_t<T>>;
template <typename T>
concept Elem = detail::scalar<std::remove_cvref_t<T>>;
template <typename T>
concept ElemBaseType = detail::element<T>;
template <typename T>
concept AccumElemBaseType = detail::accum_tag<T> || std::is_same_v<T, accauto>;

namespace detail {

template <typename T>
concept in_register = Vector<T> || Accum<T>;

/// The base of `Family<T, N>`, which is `Count` lanes of `Stored` in memory.
/// Its alignment is the hardware's, and checked runs read that off each access.
/// Its lanes start undefined.
template <template <typename, unsigned> typename Family, typename T, unsigned N,
          typename Stored, unsigned Count>
class alignas(alignment_for(sizeof(Stored) * Count)) register_base {
  static_assert((N & (N - 1)) == 0 && Count > 0,
                "the number of lanes must be a power of two");
  using self = Family<T, N>;

public:
  using value_type = T;
  using native_type = self;
  using storage_t = self;

  static constexpr unsigned size() { return N; }
  static constexpr bool is_complex() { return complex_valued<T>; }
  static constexpr bool is_real() { return !is_complex(); }

  static TILEPROOF_INLINE self cleared() {
    return __builtin_bit_cast(self, simd<Stored, Count>());
  }

  TILEPROOF_INLINE self to_native() const { return whole(); }

  template <unsigned Part>
  TILEPROOF_INLINE Family<T, Part> extract(unsigned index) const {
    static_assert(Part <= N, "a part cannot be larger than the whole");
    return __builtin_bit_cast(parts<Part>, whole()).each[index % (N / Part)];
  }

  template <unsigned Part>
  TILEPROOF_INLINE self &insert(unsigned index, const Family<T, Part> &part) {
    static_assert(Part <= N, "a part cannot be larger than the whole");
    auto all = __builtin_bit_cast(parts<Part>, whole());
    all.each[index % (N / Part)] = part;
    return whole() = __builtin_bit_cast(self, all);
  }

  template <typename... Parts>
  TILEPROOF_INLINE self &upd_all(const Parts &...each) {
    static_assert((Parts::size() + ...) == N, "the parts must fill the whole");
    unsigned next = 0;
    (insert(next++, each), ...);
    return whole();
  }

  template <unsigned Out>
  TILEPROOF_INLINE Family<T, Out> grow(unsigned index = 0) const {
    return Family<T, Out>().insert(index, whole());
  }

  template <unsigned Out>
  TILEPROOF_INLINE Family<T, Out> grow_replicate() const {
    auto result = Family<T, Out>::cleared();
    for (unsigned i = 0; i < Out / N; ++i)
      result.insert(i, whole());
    return result;
  }

  template <unsigned Out>
  TILEPROOF_INLINE Family<T, Out> grow_extract(unsigned index) const {
    if constexpr (Out <= N)
      return extract<Out>(index);
    else
      return grow<Out>(Accum<self> ? 0 : index);
  }

  template <unsigned Part>
  TILEPROOF_INLINE auto split() const {
    return [&]<unsigned... Index>(std::integer_sequence<unsigned, Index...>) {
      return std::tuple(extract<Part>(Index)...);
    }(std::make_integer_sequence<unsigned, N / Part>());
  }

protected:
  [[gnu::packed]] simd<Stored, Count> stored = undefined<simd<Stored, Count>>();

private:
  template <unsigned Part>
  struct parts {
    Family<T, Part> each[N / Part];
  };

  self &whole() { return static_cast<self &>(*this); }
  const self &whole() const { return static_cast<const self &>(*this); }
};

} // namespace detail

template <detail::in_register First, detail::one_of<First>... Rest>
TILEPROOF_INLINE auto concat(const First &first, const Rest &...rest) {
  using Whole =
      decltype(first.template grow<First::size() * (1 + sizeof...(Rest))>());
  return Whole::cleared().upd_all(first, rest...);
}

template <typename Tuple>
  requires requires { typename std::tuple_size<Tuple>::type; }
TILEPROOF_INLINE auto concat(const Tuple &parts) {
  return std::apply([](const auto &...each) { return concat(each...); }, parts);
}

} // namespace aie

#endif
