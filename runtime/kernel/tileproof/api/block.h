// aie::block_vector: signed 8-bit mantissas, in blocks that share an exponent.

#ifndef TILEPROOF_API_BLOCK_H
#define TILEPROOF_API_BLOCK_H

#include "register.h"

#include <array>

namespace aie {

/// Laid out as in memory, where each exponent stands before its mantissas.
template <typename T, unsigned N>
class block_vector {
  static_assert(detail::block_element<T> && arch::is(arch::XDNA_2),
                "block vectors are bfp16ebs8 or bfp16ebs16, on AIE2P");

public:
  using value_type = T;
  using native_type = block_vector;

  static constexpr unsigned size() { return N; }
  static constexpr unsigned block_size() { return T::block_size; }
  static constexpr unsigned blocks() { return N / block_size(); }
  static constexpr unsigned mantissa_bits() { return 8; }
  static constexpr unsigned exponent_bits() { return 8; }
  static constexpr unsigned memory_bytes() { return N + blocks(); }
  static constexpr unsigned memory_bits() { return 8 * memory_bytes(); }
  static constexpr unsigned bytes() { return memory_bytes(); }
  static constexpr unsigned bits() { return memory_bits(); }

  block_vector to_native() const { return *this; }

  /// Exact, short of overflow.
  detail::simd<float, N> values() const {
    detail::simd<float, N> result = {};
    for (unsigned i = 0; i < N; ++i) {
      const block &from = each[i / block_size()];
      result[i] = float(from.mantissas[i % block_size()] *
                        power_of_two(from.exponent - unit_exponent));
    }
    return result;
  }

  /// A block takes its largest value's exponent, or the next if a mantissa
  /// would round out of range.
  static block_vector from_values(detail::simd<float, N> values) {
    auto exponents = detail::reinterpret<uint32>(values) >> 23 & 255;
    detail::approximate(tileproofBlockFloat);
    block_vector result;
    result.each = {};
    for (unsigned first = 0; first < N; first += block_size()) {
      block &to = result.each[first / block_size()];
      std::array<float, block_size()> part = {};
      for (unsigned i = 0; i < block_size(); ++i) {
        part[i] = values[first + i];
        if (exponents[first + i] > to.exponent)
          to.exponent = uint8(exponents[first + i]);
      }
      if (!to.round(part) && to.exponent < 255) {
        ++to.exponent;
        to.round(part);
      }
    }
    return result;
  }

  template <unsigned Part>
  block_vector<T, Part> extract(unsigned index) const {
    block_vector<T, Part> part;
    __builtin_memcpy(static_cast<void *>(&part),
                     &each[index % (N / Part) * part.blocks()], sizeof(part));
    return part;
  }
  template <unsigned Part>
  block_vector &insert(unsigned index, const block_vector<T, Part> &part) {
    __builtin_memcpy(
        static_cast<void *>(&each[index % (N / Part) * part.blocks()]), &part,
        sizeof(part));
    return *this;
  }
  template <unsigned Out>
  block_vector<T, Out> grow(unsigned index = 0) const {
    return block_vector<T, Out>().insert(index, *this);
  }

private:
  /// The exponent at which mantissas count in ones: a float's bias, and six
  /// bits of fraction.
  static constexpr int unit_exponent = 127 + 6;

  static double power_of_two(int exponent) {
    return __builtin_bit_cast(double, uint64(1023 + exponent) << 52);
  }

  struct block {
    /// False if a value does not fit.
    bool round(const std::array<float, T::block_size> &values) {
      bool fits = true;
      for (unsigned i = 0; i < T::block_size; ++i) {
        double whole = detail::round_whole(
            values[i] * power_of_two(unit_exponent - exponent),
            detail::rounding());
        bool in_range = whole >= -128 && whole <= 127;
        mantissas[i] = in_range ? int8(whole) : int8(0);
        fits &= in_range;
      }
      return fits;
    }

    uint8 exponent;
    std::array<int8, T::block_size> mantissas;
  };

  using all_blocks = std::array<block, N / T::block_size>;
  all_blocks each = detail::undefined<all_blocks>();
};

} // namespace aie

#endif
