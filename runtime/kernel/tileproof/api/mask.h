// aie::mask, one truth value for each lane.

#ifndef TILEPROOF_API_MASK_H
#define TILEPROOF_API_MASK_H

#include "lanes.h"

#include <array>

namespace aie {

template <unsigned N>
class mask {
public:
  constexpr explicit mask(bool all = false) { flags.fill(all ? -1 : 0); }

  static constexpr unsigned size() { return N; }

  /// Takes the result of comparing the host's SIMD values.
  template <typename T>
  static TILEPROOF_INLINE mask from_lanes(detail::simd<T, N> truths) {
    return __builtin_bit_cast(mask, detail::convert<int8>(truths));
  }
  /// -1 for true, in lanes as wide as `T`.
  template <typename T = int8>
  TILEPROOF_INLINE auto lanes() const {
    return detail::convert<detail::integer<sizeof(T) * 8>>(
        __builtin_bit_cast(detail::simd<int8, N>, flags));
  }

  /// The first word holds the lowest lanes.
  template <typename... Words>
  static constexpr mask from_uint32(Words... words) {
    return from_words<32>({uint32(words)...});
  }
  template <typename... Words>
  static constexpr mask from_uint64(Words... words) {
    return from_words<64>({uint64(words)...});
  }
  template <unsigned Part, typename... Rest>
  static constexpr mask from_masks(const mask<Part> &first,
                                   const Rest &...rest) {
    static_assert(Part * (1 + sizeof...(Rest)) == N);
    mask whole;
    unsigned next = 0;
    whole.insert(next, first);
    (whole.insert(++next, rest), ...);
    return whole;
  }

  constexpr uint32 to_uint32(unsigned index = 0) const {
    return uint32(bits_from(index * 32));
  }
  constexpr uint64 to_uint64(unsigned index = 0) const {
    return bits_from(index * 64);
  }
  /// The bare comparisons give their result as bits.
  constexpr operator uint64() const
    requires(N <= 64)
  {
    return to_uint64();
  }

  constexpr bool test(unsigned lane) const { return flags[lane % N]; }
  constexpr void set(unsigned lane) { flags[lane % N] = -1; }
  constexpr void clear(unsigned lane) { flags[lane % N] = 0; }

  constexpr unsigned count() const {
    unsigned total = 0;
    for (int8 flag : flags)
      total += flag & 1;
    return total;
  }
  constexpr bool empty() const { return count() == 0; }
  constexpr bool full() const { return count() == N; }
  constexpr unsigned clz() const {
    unsigned zeros = 0;
    while (zeros < N && !test(N - 1 - zeros))
      ++zeros;
    return zeros;
  }

  template <unsigned Part>
  constexpr mask<Part> extract(unsigned index) const {
    return mask<Part>::where(
        [&](unsigned i) { return test(index * Part + i); });
  }
  template <unsigned Part>
  constexpr mask<Part> get_submask(unsigned index) const {
    return extract<Part>(index);
  }
  template <unsigned Part>
  constexpr mask &insert(unsigned index, const mask<Part> &part) {
    for (unsigned i = 0; i < Part; ++i)
      flags[(index * Part + i) % N] = part.flags[i];
    return *this;
  }

  constexpr bool operator==(const mask &) const = default;
  constexpr mask operator~() const {
    return where([&](unsigned i) { return !test(i); });
  }
  constexpr mask operator&(const mask &other) const {
    return where([&](unsigned i) { return flags[i] & other.flags[i]; });
  }
  constexpr mask operator|(const mask &other) const {
    return where([&](unsigned i) { return flags[i] | other.flags[i]; });
  }
  constexpr mask operator<<(detail::scalar auto by) const {
    return where([&](unsigned i) { return i >= unsigned(by) && test(i - by); });
  }
  constexpr mask operator>>(detail::scalar auto by) const {
    return where([&](unsigned i) { return i + by < N && test(i + by); });
  }
  constexpr mask &operator&=(const mask &other) {
    return *this = *this & other;
  }
  constexpr mask &operator|=(const mask &other) {
    return *this = *this | other;
  }
  constexpr mask &operator<<=(unsigned by) { return *this = *this << by; }
  constexpr mask &operator>>=(unsigned by) { return *this = *this >> by; }

private:
  template <unsigned>
  friend class mask;
  using word = detail::integer<N, false>;

  template <typename Holds>
  static constexpr mask where(Holds holds) {
    mask result;
    for (unsigned i = 0; i < N; ++i)
      result.flags[i] = holds(i) ? -1 : 0;
    return result;
  }
  template <unsigned Width>
  static constexpr mask
  from_words(std::array<uint64, (N + Width - 1) / Width> words) {
    if constexpr (N >= 8 && N <= Width)
      if (!std::is_constant_evaluated())
        return from_lanes(detail::convert<int8>(__builtin_bit_cast(
                              detail::simd<bool, N>, word(words[0]))) != 0);
    return where([&](unsigned i) { return words[i / Width] >> i % Width & 1; });
  }
  constexpr uint64 bits_from(unsigned first) const {
    if constexpr (N >= 8 && N <= 64)
      if (!std::is_constant_evaluated() && first == 0)
        return __builtin_bit_cast(word, detail::convert<bool>(lanes() < 0));
    uint64 bits = 0;
    for (unsigned i = 0; i < 64 && first + i < N; ++i)
      bits |= uint64(test(first + i)) << i;
    return bits;
  }

  std::array<int8, N> flags = {};
};

} // namespace aie

#endif
