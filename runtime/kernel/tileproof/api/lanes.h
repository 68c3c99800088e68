// The host's SIMD values, on which every vector operation is written.

#ifndef TILEPROOF_API_LANES_H
#define TILEPROOF_API_LANES_H

#include "elements.h"

#include <utility>

namespace aie::detail {

template <typename T, unsigned N>
using simd = T __attribute__((ext_vector_type(N)));

template <typename Lanes>
using lane_of = std::remove_cvref_t<decltype(std::declval<Lanes>()[0])>;

template <typename T, unsigned N>
TILEPROOF_INLINE simd<T, N> splat(T value) {
  return value;
}

/// Converts each lane as a cast would.
template <typename To, typename From, unsigned N>
TILEPROOF_INLINE simd<To, N> convert(simd<From, N> lanes) {
  return __builtin_convertvector(lanes, simd<To, N>);
}

/// Takes the bits of each lane for another type.
template <typename To, typename From, unsigned N>
TILEPROOF_INLINE simd<To, N> reinterpret(simd<From, N> lanes) {
  return __builtin_bit_cast(simd<To, N>, lanes);
}

/// Stands for whatever a register held. A variable with static storage is in
/// cleared memory, and is initialised as a constant.
template <typename T>
constexpr TILEPROOF_INLINE T undefined() {
  if (std::is_constant_evaluated())
    return T();
  T value;
  __builtin_memset(static_cast<void *>(&value), tileproofUndefined, sizeof(T));
  return value;
}

/// Lane i is `make(i)`.
template <typename T, unsigned N, typename Make>
TILEPROOF_INLINE simd<T, N> generate(Make make) {
  simd<T, N> lanes = {};
#pragma clang loop unroll(full)
  for (unsigned i = 0; i < N; ++i)
    lanes[i] = make(i);
  return lanes;
}

template <typename Source, typename T, unsigned N, unsigned... Lane>
TILEPROOF_INLINE simd<T, sizeof...(Lane)>
permute(simd<T, N> low, simd<T, N> high,
        std::integer_sequence<unsigned, Lane...>) {
  return __builtin_shufflevector(low, high, Source()(Lane)...);
}

/// Lane i is lane `Source()(i)` of `low` followed by `high`.
template <unsigned Out, typename T, unsigned N, typename Source>
TILEPROOF_INLINE simd<T, Out> permute(simd<T, N> low, simd<T, N> high, Source) {
  return permute<Source>(low, high,
                         std::make_integer_sequence<unsigned, Out>());
}

template <typename T, unsigned N>
TILEPROOF_INLINE simd<T, 2 * N> join(simd<T, N> low, simd<T, N> high) {
  return permute<2 * N>(low, high, [](unsigned i) { return i; });
}

template <typename T, unsigned N>
TILEPROOF_INLINE simd<T, N / 2> low_half(simd<T, N> lanes) {
  return permute<N / 2>(lanes, lanes, [](unsigned i) { return i; });
}
template <typename T, unsigned N>
TILEPROOF_INLINE simd<T, N / 2> high_half(simd<T, N> lanes) {
  return permute<N / 2>(lanes, lanes, [](unsigned i) { return N / 2 + i; });
}
template <typename T, unsigned N>
TILEPROOF_INLINE simd<T, N / 2> even_lanes(simd<T, N> lanes) {
  return permute<N / 2>(lanes, lanes, [](unsigned i) { return 2 * i; });
}
template <typename T, unsigned N>
TILEPROOF_INLINE simd<T, N / 2> odd_lanes(simd<T, N> lanes) {
  return permute<N / 2>(lanes, lanes, [](unsigned i) { return 2 * i + 1; });
}
template <typename T, unsigned N>
TILEPROOF_INLINE simd<T, 2 * N> interleave(simd<T, N> even, simd<T, N> odd) {
  return permute<2 * N>(even, odd,
                        [](unsigned i) { return i / 2 + i % 2 * N; });
}

/// Lane i is lane `source(i)`, counted round and round. The optimiser makes one
/// shuffle of this if the sources turn out to be constant.
template <unsigned Out, typename T, unsigned N, typename Source>
TILEPROOF_INLINE simd<T, Out> gather(simd<T, N> lanes, Source source) {
  return generate<T, Out>([&](unsigned i) __attribute__((always_inline)) {
    return lanes[unsigned(source(i)) % N];
  });
}

/// Integers wrap, which in C++ only the unsigned ones do.
template <typename T>
using wrapping = std::conditional_t<std::is_same_v<T, float>, float,
                                    integer<sizeof(T) * 8, false>>;

/// The vector unit takes a subnormal number for zero, and gives none. `Bits`
/// are those of a float or a bfloat16.
template <typename Bits, unsigned N>
TILEPROOF_INLINE simd<Bits, N> flush_bits(simd<Bits, N> bits) {
  constexpr Bits sign = Bits(1) << (sizeof(Bits) * 8 - 1);
  auto is_tiny = (bits & Bits(sign - (sign >> 8))) == Bits(0);
  return bits & ~(reinterpret<Bits>(is_tiny) >> Bits(1));
}

/// The same for values. Integers stay as they are.
template <typename T, unsigned N>
TILEPROOF_INLINE simd<T, N> flush(simd<T, N> lanes) {
  if constexpr (floating<T>) {
    // Without its fraction, a subnormal number is the zero that it becomes.
    auto power = reinterpret<T>(reinterpret<uint32>(lanes) & 0xff800000);
    return power == 0 ? power : lanes;
  } else {
    return lanes;
  }
}

// Floats come to these flushed, and leave so.
#define TILEPROOF_ARITHMETIC(name, sign)                                       \
  template <typename T, unsigned N>                                            \
  TILEPROOF_INLINE simd<T, N> name(simd<T, N> a, simd<T, N> b) {               \
    if constexpr (floating<T>)                                                 \
      return flush(a sign b);                                                  \
    else                                                                       \
      return convert<T>(convert<wrapping<T>>(a) sign convert<wrapping<T>>(b)); \
  }
TILEPROOF_ARITHMETIC(plus, +)
TILEPROOF_ARITHMETIC(minus, -)
TILEPROOF_ARITHMETIC(times, *)
#undef TILEPROOF_ARITHMETIC

template <typename T, unsigned N>
TILEPROOF_INLINE simd<T, N> negate(simd<T, N> a) {
  return convert<T>(-convert<wrapping<T>>(a));
}

template <typename T, unsigned N>
TILEPROOF_INLINE simd<T, N> larger(simd<T, N> a, simd<T, N> b) {
  return a < b ? b : a;
}

template <typename T, unsigned N>
TILEPROOF_INLINE simd<T, N> smaller(simd<T, N> a, simd<T, N> b) {
  return a < b ? a : b;
}

/// Combines the two halves until no more than `Out` lanes are left.
template <unsigned Out, typename T, unsigned N, typename Combine>
TILEPROOF_INLINE auto narrow_to(simd<T, N> lanes, Combine combine) {
  if constexpr (N <= Out)
    return lanes;
  else
    return narrow_to<Out>(combine(low_half(lanes), high_half(lanes)), combine);
}

template <unsigned N>
TILEPROOF_INLINE simd<int32, N> is_nan(simd<float, N> lanes) {
  return lanes != lanes; // NOLINT(misc-redundant-expression)
}

template <typename T, unsigned N>
TILEPROOF_INLINE bool is_any(simd<T, N> truths) {
  return __builtin_reduce_or(truths) != 0;
}

} // namespace aie::detail

#endif
