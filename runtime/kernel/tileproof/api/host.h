// The host's own instructions, where they beat what the optimiser makes of
// plain code. Each stands beside its portable form, and gives the same bits.

#ifndef TILEPROOF_API_HOST_H
#define TILEPROOF_API_HOST_H

#include "lanes.h"

namespace aie::detail {

/// The width of the host's vector registers.
#ifdef __AVX512BW__
inline constexpr unsigned host_bytes = 64;
#elif defined(__AVX2__)
inline constexpr unsigned host_bytes = 32;
#else
inline constexpr unsigned host_bytes = 16;
#endif

/// Where each lane of a shuffle's result comes from. Equal maps share one
/// instance of a template, which keeps compiling quick.
template <unsigned Out>
struct lane_map {
  static constexpr unsigned size = Out;

  template <typename Source>
  constexpr explicit lane_map(Source source) {
    for (unsigned i = 0; i < Out; ++i)
      from[i] = source(i);
  }

  int from[Out];
};

template <auto Map, typename Lanes, unsigned... Lane>
TILEPROOF_INLINE simd<lane_of<Lanes>, Map.size>
shuffle_by(Lanes low, Lanes high, std::integer_sequence<unsigned, Lane...>) {
  return __builtin_shufflevector(low, high, Map.from[Lane]...);
}

/// Hosts move whole blocks of 16 bytes cheaply, and lanes within a block, but
/// not both at once. So this first brings one or two blocks to each block of
/// the result, where other calls share them, and there applies `Prepare`. A map
/// may give zero with -1, if it does so in lane 0.
template <auto Map, auto Prepare, typename T, unsigned N>
TILEPROOF_INLINE simd<T, Map.size> permute_in_blocks(simd<T, N> lanes) {
  constexpr unsigned out = Map.size;
  constexpr int block = 16 / sizeof(T);
  constexpr auto each = std::make_integer_sequence<unsigned, out>();
  constexpr bool has_zeros = Map.from[0] < 0;
  constexpr bool suffices = sizeof(T) * N >= 16 && sizeof(T) * out >= 16 && [] {
    for (unsigned i = 0; i < out; ++i)
      if (int from = Map.from[i];
          from >= 0 && from / block != Map.from[i | (block - 1)] / block &&
          (has_zeros || from / block != Map.from[i & -block] / block))
        return false;
    return true;
  }();
  if constexpr (suffices) {
    // The blocks of each block's last lane, and of its first.
    constexpr auto blocks_of = [](unsigned lane) {
      return lane_map<out>([=](unsigned i) {
        return (Map.from[(i & -block) + lane] & -block) + i % block;
      });
    };
    constexpr lane_map<out> last = blocks_of(block - 1);
    constexpr lane_map<out> within([&](unsigned i) {
      int from = Map.from[i];
      return ((from ^ last.from[i]) & -block ? out : 0) + (i & -block) +
             (from < 0 ? i : from) % block;
    });
    simd<T, out> other = {};
    if constexpr (!has_zeros)
      other = Prepare(shuffle_by<blocks_of(0)>(lanes, lanes, each));
    return shuffle_by<within, simd<T, out>>(
        Prepare(shuffle_by<last>(lanes, lanes, each)), other, each);
  } else {
    constexpr lane_map<out> plain(
        [](unsigned i) { return Map.from[i] < 0 ? N : Map.from[i]; });
    return shuffle_by<plain, simd<T, N>>(Prepare(lanes), {}, each);
  }
}

/// Keeps the optimiser from merging the shuffles before and after, and so from
/// repeating work that several later ones share.
template <typename Lanes>
TILEPROOF_INLINE Lanes opaque(Lanes lanes) {
#ifdef __AVX2__
  if constexpr (sizeof(lanes) == host_bytes)
    __asm__("" : "+v"(lanes));
#endif
  return lanes;
}

inline constexpr auto unchanged = [](auto lanes)
                                      TILEPROOF_LAMBDA { return lanes; };

template <typename T>
concept fits_int16 = one_of<T, int8, uint8, int16>;

/// Each lane holds two signed 16-bit numbers, and becomes the sum of their two
/// products. It wraps.
template <unsigned N>
TILEPROOF_INLINE simd<int32, N> pair_products(simd<int32, N> a,
                                              simd<int32, N> b) {
  [[maybe_unused]] auto x = __builtin_bit_cast(simd<int16, 2 * N>, a);
  [[maybe_unused]] auto y = __builtin_bit_cast(simd<int16, 2 * N>, b);
#ifdef __AVX512BW__
  if constexpr (N == 16)
    return __builtin_ia32_pmaddwd512(x, y);
#endif
#ifdef __AVX2__
  if constexpr (N == 8)
    return __builtin_ia32_pmaddwd256(x, y);
#endif
#ifdef __SSSE3__
  if constexpr (N == 4)
    return __builtin_ia32_pmaddwd128(x, y);
#endif
  if constexpr (N * 4 > host_bytes)
    return join(pair_products(low_half(a), low_half(b)),
                pair_products(high_half(a), high_half(b)));
  auto lower = [](simd<int32, N> pairs) {
    return convert<int32>(convert<int16>(pairs));
  };
  return plus(lower(a) * lower(b), (a >> 16) * (b >> 16));
}

template <unsigned N>
TILEPROOF_INLINE simd<float, N> widen_bfloat(simd<uint16, N> cells) {
#if defined(__AVX2__) && !defined(__AVX512BW__)
  if constexpr (N > 16)
    return join(widen_bfloat(low_half(cells)), widen_bfloat(high_half(cells)));
  if constexpr (N == 16) {
    // One move between blocks serves both halves.
    auto dealt = __builtin_bit_cast(simd<uint64, 4>, cells).xzyw;
    simd<uint16, N> ordered =
        opaque(__builtin_bit_cast(simd<uint16, N>, dealt));
    return __builtin_bit_cast(
        simd<float, N>,
        permute<2 * N>(simd<uint16, N>(), ordered, [](unsigned i) {
          return i % 2 * N + i / 8 % 2 * 8 + i / 16 * 4 + i / 2 % 4;
        }));
  }
#endif
  return reinterpret<float>(convert<uint32>(cells) << 16);
}

/// Whether a float or a bfloat16, given by its bits, is not zero and yet
/// smaller than 2 to the `Exponent`.
template <int Exponent, typename Bits, unsigned N>
TILEPROOF_INLINE bool has_tiny(simd<Bits, N> bits) {
  constexpr Bits limit = Bits(Exponent + 127) << (sizeof(Bits) * 8 - 8);
  // Doubling drops the sign, and zero then wraps round.
  return is_any(narrow_to<host_bytes / sizeof(Bits)>(bits + bits - Bits(1),
                                                     [](auto a, auto b) {
                                                       return smaller(a, b);
                                                     }) < Bits(limit - 1));
}

/// Makes +0 of each bfloat16 that is subnormal or zero.
inline constexpr auto clear_tiny = []<unsigned N>(simd<uint16, N> cells)
                                       TILEPROOF_LAMBDA -> simd<uint16, N> {
  simd<uint16, N> exponents = cells & uint16(0x7f80);
#ifdef __AVX2__
  if constexpr (N == 16)
    return reinterpret<uint16>(simd<int16, N>(__builtin_ia32_psignw256(
        reinterpret<int16>(cells), reinterpret<int16>(exponents))));
#endif
  return cells & reinterpret<uint16>(exponents != uint16(0));
};

/// Rounds once. The factors were bfloat16, so without the instruction a double
/// holds their product, and is wide enough to round the sum twice unharmed.
template <unsigned N>
TILEPROOF_INLINE simd<float, N>
add_exact_product(simd<float, N> sum, simd<float, N> a, simd<float, N> b) {
#if (defined(__FMA__) || defined(__ARM_FEATURE_FMA)) &&                        \
    __has_builtin(__builtin_elementwise_fma)
  return __builtin_elementwise_fma(a, b, sum);
#else
#ifdef __FMA__
  if constexpr (N == 8)
    return __builtin_ia32_vfmaddps256(a, b, sum);
  if constexpr (N > 8)
    return join(add_exact_product(low_half(sum), low_half(a), low_half(b)),
                add_exact_product(high_half(sum), high_half(a), high_half(b)));
#endif
  return convert<float>(convert<double>(a) * convert<double>(b) +
                        convert<double>(sum));
#endif
}

/// Of a `float`, or of each lane.
template <typename Real>
TILEPROOF_INLINE Real square_root(Real x) {
#if __has_builtin(__builtin_elementwise_sqrt)
  return __builtin_elementwise_sqrt(x);
#else
  if constexpr (one_of<Real, float>)
    return __builtin_sqrtf(x);
  else
    return generate<lane_of<Real>, sizeof(x) / sizeof(x[0])>(
        [&](unsigned i) TILEPROOF_LAMBDA { return __builtin_sqrt(x[i]); });
#endif
}

} // namespace aie::detail

#endif
