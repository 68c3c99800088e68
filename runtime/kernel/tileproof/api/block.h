// aie::block_vector: signed 8-bit mantissas, in blocks that share an exponent.

#ifndef TILEPROOF_API_BLOCK_H
#define TILEPROOF_API_BLOCK_H

#include "register.h"

#include <array>

namespace aie {
namespace detail {

/// Each lane's mantissa, and the exponent of its block.
template <unsigned N>
struct block_lanes {
  /// A block takes its largest value's exponent, or the next if a mantissa
  /// would round out of range.
  template <unsigned Size>
  static TILEPROOF_INLINE block_lanes from_values(simd<float, N> values) {
    approximate(tileproofBlockFloat);
    simd<int32, N> bits = reinterpret<int32>(values);
    simd<int32, N> own = bits >> 23 & 255;
    simd<int32, N> digits = (bits & 0x7fffff) | ((own > 0) & 0x800000);
    digits = (bits < 0 ? -digits : digits) & (own < 255);
    // A subnormal number has the scale of the smallest normal one.
    simd<int32, N> finer = 23 - fraction_bits - larger(own, splat<int32, N>(1));

    simd<int32, N> shared = largest_among<Size>(own);
    shared -= largest_among<Size>(rounded(digits, shared + finer)) > 127;
    return {rounded(digits, shared + finer), shared};
  }

  /// Exact, short of overflow. No one float holds every power that is needed.
  TILEPROOF_INLINE simd<float, N> values() const {
    simd<int32, N> half = exponents >> 1;
    return convert<float>(mantissas) *
           reinterpret<float>((half + 64 - fraction_bits) << 23) *
           reinterpret<float>((exponents - half + 63) << 23);
  }

  simd<int32, N> mantissas, exponents;

private:
  static constexpr int fraction_bits = 6;

  template <unsigned Size>
  static TILEPROOF_INLINE simd<int32, N> largest_among(simd<int32, N> lanes) {
    if constexpr (Size == 1)
      return lanes;
    else
      return largest_among<Size / 2>(
          larger(lanes, permute<N>(lanes, lanes,
                                   [](unsigned i) { return i ^ Size / 2; })));
  }

  static TILEPROOF_INLINE simd<int32, N> rounded(simd<int32, N> digits,
                                                 simd<int32, N> shifts) {
    return shift_rounding(digits, smaller(shifts, splat<int32, N>(30)));
  }
};

/// The values that are left after a conversion to bfp16ebs8. Like the other
/// conversions it is long, and kernels have many, so it is compiled only once.
template <unsigned N>
[[gnu::noinline]] simd<float, N> through_blocks(simd<float, N> values) {
  return block_lanes<N>::template from_values<bfp16ebs8::block_size>(values)
      .values();
}

} // namespace detail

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

  TILEPROOF_INLINE detail::simd<float, N> values() const {
    return values_of(*this);
  }

  [[gnu::noinline]] static block_vector
  from_values(detail::simd<float, N> values) {
    auto lanes =
        detail::block_lanes<N>::template from_values<block_size()>(values);
    auto mantissas = __builtin_bit_cast(all_mantissas,
                                        detail::convert<int8>(lanes.mantissas));
    return [&]<unsigned... I>(std::integer_sequence<unsigned, I...>) {
      return __builtin_bit_cast(
          block_vector,
          all_blocks{block{uint8(lanes.exponents[I * block_size()]),
                           mantissas[I]}...});
    }(std::make_integer_sequence<unsigned, blocks()>());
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
  struct block {
    uint8 exponent;
    std::array<int8, T::block_size> mantissas;
  };

  using all_blocks = std::array<block, N / T::block_size>;
  using all_mantissas =
      std::array<decltype(block::mantissas), N / T::block_size>;

  [[gnu::noinline]] static detail::simd<float, N> values_of(block_vector v) {
    return [&]<unsigned... I>(std::integer_sequence<unsigned, I...>) {
      auto mantissas = __builtin_bit_cast(
          detail::simd<int8, N>, all_mantissas{v.each[I].mantissas...});
      detail::simd<int32, blocks()> exponents = {v.each[I].exponent...};
      return detail::block_lanes<N>{
          detail::convert<int32>(mantissas),
          detail::permute<N>(exponents, exponents,
                             [](unsigned i) { return i / block_size(); })}
          .values();
    }(std::make_integer_sequence<unsigned, blocks()>());
  }

  all_blocks each = detail::undefined<all_blocks>();
};

template <typename T, unsigned N>
using bfp_vector = block_vector<T, N>;

} // namespace aie

#endif
