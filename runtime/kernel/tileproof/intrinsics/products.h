// The bare multiplications of the second generation.

#ifndef TILEPROOF_INTRINSICS_PRODUCTS_H
#define TILEPROOF_INTRINSICS_PRODUCTS_H

#include "../api/mmul.h"
#include "../api/sliding.h"
#include "types.h"

#if __AIE_ARCH__ >= 20

namespace aie::detail {

/// Lane i is the sum of the products in lanes i, i + Lanes and so on.
template <unsigned Lanes, unsigned Terms>
struct elementwise_shape {
  template <typename A, typename B>
  using result = accum<std::conditional_t<!floating<A> && Terms == 2 &&
                                              sizeof(A) == 2 && sizeof(B) == 2,
                                          acc64, product_tag<A, B>>,
                       Lanes>;

  template <typename Acc, typename A, typename B>
  static TILEPROOF_INLINE Acc add(const Acc &acc, const A &a, const B &b) {
    return add_points<Terms>(
        acc, [&](unsigned i) TILEPROOF_LAMBDA { return part_of<Lanes>(a, i); },
        [&](unsigned i) TILEPROOF_LAMBDA { return part_of<Lanes>(b, i); });
  }
};

/// The matrices stand at the start of their vectors.
template <unsigned M, unsigned K, unsigned N>
struct matrix_shape {
  template <typename A, typename B>
  using result = mmul<M, K, N, A, B>::accum_type;

  template <typename Acc, typename A, typename B>
  static TILEPROOF_INLINE Acc add(const Acc &acc, const A &a, const B &b) {
    product_sum<Acc, M, K, N> sum(acc);
    sum.add(part_of<M * K>(a, 0), part_of<K * N>(b, 0));
    return sum.total();
  }
};

struct block_shape {
  template <typename, typename>
  using result = accum<accfloat, 64>;

  template <typename Acc, typename Blocks>
  static TILEPROOF_INLINE Acc add(const Acc &acc, const Blocks &a,
                                  const Blocks &b) {
    return add_block_product<8, 8, 8>(acc, a.values(), b.values());
  }
};

/// The data come first, and the coefficients second.
template <unsigned Lanes, unsigned Points>
struct convolution_shape {
  template <typename A, typename>
  using result = accum<std::conditional_t<sizeof(A) == 1, acc32, acc64>, Lanes>;

  template <typename Acc, typename A, typename B>
  static TILEPROOF_INLINE Acc add(const Acc &acc, const A &a, const B &b) {
    return sliding_mac<Lanes, Points>(acc, b, 0, a, 0);
  }
};

template <unsigned Outputs, unsigned Points, unsigned Channels>
struct channels_shape {
  template <typename, typename>
  using result = accum<acc32, Outputs * Channels>;

  template <typename Acc, typename A, typename B>
  static TILEPROOF_INLINE Acc add(const Acc &acc, const A &a, const B &b) {
    return sliding_mac_ch<Outputs, Channels, Points>(acc, b, 0, a, 0);
  }
};

/// One instruction, which gives a product and up to two accumulators each a
/// sign. The sign is zero for an accumulator that it does not take.
template <typename Shape, int Product, int First, int Second>
struct bare_product {
  /// A flag may follow each factor, and says whether it is signed.
  template <typename A, typename B>
    requires(!scalar<B>)
  static TILEPROOF_INLINE auto run(const A &a, int a_is_signed, const B &b,
                                   int b_is_signed, const auto &...rest) {
    return run(op_sign(a, a_is_signed), op_sign(b, b_is_signed), rest...);
  }
  template <typename A, typename B>
    requires(!scalar<B>)
  static TILEPROOF_INLINE auto run(const A &a, const B &b,
                                   const auto &...rest) {
    using Acc =
        Shape::template result<typename A::value_type, typename B::value_type>;
    if constexpr (First == 0)
      return with_flags(a, b, Acc::cleared(), Acc::cleared(), rest...);
    else
      return [&](const auto &first, const auto &...more) TILEPROOF_LAMBDA {
        auto own = as_accum<Acc>(first);
        if constexpr (Second == 0)
          return with_flags(a, b, own, own.cleared(), more...);
        else
          return with_flags(a, b, own, more...);
      }(rest...);
  }

private:
  /// The compilers pass a vector of floats for an accumulator.
  template <typename Usual, typename Given>
  static TILEPROOF_INLINE auto as_accum(const Given &given) {
    if constexpr (Accum<Given>)
      return given;
    else
      return __builtin_bit_cast(Usual, given);
  }

  /// The flags of a `_conf` form clear the first accumulator, shift it up by 16
  /// bits, and negate the product and each accumulator. Only some integer forms
  /// have the shift, and a form has no flag for what it does not take.
  template <typename Acc, typename... Flags>
  static TILEPROOF_INLINE Acc with_flags(const auto &a, const auto &b,
                                         Acc first, Acc second,
                                         const Flags &...given) {
    constexpr unsigned count = sizeof...(Flags);
    constexpr unsigned unshifted = First == 0 ? 1 : 3 + (Second != 0);
    constexpr bool has_shift = First != 0 && count == unshifted + 1;
    static_assert(count == 0 || Acc::is_real(),
                  "the flags of complex products are not implemented");
    static_assert(count == 0 || count == unshifted ||
                      (has_shift && !Acc::is_floating_point()),
                  "wrong number of flags for this product");
    const bool flags[5] = {bool(given)...};
    constexpr unsigned negations = First == 0 ? 0 : 1 + has_shift;

    if constexpr (First != 0) {
      first = op_zero(first, flags[0]);
      if constexpr (has_shift)
        if (flags[1])
          first = first.from_values(
              times(first.values(), decltype(first.values())(65536)));
      if (flags[negations + 1] != (First < 0))
        first = neg(first);
    }
    if constexpr (Second != 0)
      first = flags[negations + 2] != (Second < 0) ? sub(first, second)
                                                   : aie::add(first, second);
    if (flags[negations] != (Product < 0))
      return sub(first, Shape::add(Acc::cleared(), a, b));
    return Shape::add(first, a, b);
  }
};

} // namespace aie::detail

#define TILEPROOF_PRODUCT(name, product, first, second, ...)                   \
  TILEPROOF_INLINE auto name(const auto &...operands) {                        \
    return aie::detail::bare_product<aie::detail::__VA_ARGS__, product, first, \
                                     second>::run(operands...);                \
  }
#define TILEPROOF_KINDS(suffix, ...)                                           \
  TILEPROOF_PRODUCT(mul_##suffix, 1, 0, 0, __VA_ARGS__)                        \
  TILEPROOF_PRODUCT(negmul_##suffix, -1, 0, 0, __VA_ARGS__)                    \
  TILEPROOF_PRODUCT(mac_##suffix, 1, 1, 0, __VA_ARGS__)                        \
  TILEPROOF_PRODUCT(msc_##suffix, -1, 1, 0, __VA_ARGS__)                       \
  TILEPROOF_PRODUCT(negmac_##suffix, -1, -1, 0, __VA_ARGS__)                   \
  TILEPROOF_PRODUCT(negmsc_##suffix, 1, -1, 0, __VA_ARGS__)                    \
  TILEPROOF_PRODUCT(addmac_##suffix, 1, 1, 1, __VA_ARGS__)                     \
  TILEPROOF_PRODUCT(addmsc_##suffix, -1, 1, 1, __VA_ARGS__)                    \
  TILEPROOF_PRODUCT(submac_##suffix, 1, 1, -1, __VA_ARGS__)                    \
  TILEPROOF_PRODUCT(submsc_##suffix, -1, 1, -1, __VA_ARGS__)
#define TILEPROOF_PRODUCTS(suffix, ...)                                        \
  TILEPROOF_KINDS(suffix, __VA_ARGS__)                                         \
  TILEPROOF_KINDS(suffix##_conf, __VA_ARGS__)
// These choose how many bfloat16 parts make a product of floats.
#define TILEPROOF_ACCURACIES(lanes)                                            \
  TILEPROOF_KINDS(elem_##lanes##_accuracy_safe, elementwise_shape<lanes, 1>)   \
  TILEPROOF_KINDS(elem_##lanes##_accuracy_fast, elementwise_shape<lanes, 1>)   \
  TILEPROOF_KINDS(elem_##lanes##_accuracy_low, elementwise_shape<lanes, 1>)
#define TILEPROOF_MATRICES(m, k, n)                                            \
  TILEPROOF_PRODUCTS(m##x##k##_##k##x##n, matrix_shape<m, k, n>)

TILEPROOF_ACCURACIES(16)
TILEPROOF_PRODUCTS(elem_8, elementwise_shape<8, 1>)
TILEPROOF_PRODUCTS(elem_8_2, elementwise_shape<8, 2>)
TILEPROOF_PRODUCTS(elem_16, elementwise_shape<16, 1>)
TILEPROOF_PRODUCTS(elem_32, elementwise_shape<32, 1>)
TILEPROOF_PRODUCTS(elem_16_2, elementwise_shape<16, 2>)
TILEPROOF_PRODUCTS(elem_32_2, elementwise_shape<32, 2>)
TILEPROOF_PRODUCTS(conv_16x4, convolution_shape<16, 4>)
TILEPROOF_PRODUCTS(conv_32x8, convolution_shape<32, 8>)
TILEPROOF_PRODUCTS(conv_4x4_8ch, channels_shape<4, 4, 8>)
TILEPROOF_PRODUCTS(conv_8x8_4ch, channels_shape<8, 8, 4>)
TILEPROOF_MATRICES(2, 4, 8)
TILEPROOF_MATRICES(2, 8, 8)
TILEPROOF_MATRICES(4, 2, 4)
TILEPROOF_MATRICES(4, 2, 8)
TILEPROOF_MATRICES(4, 4, 4)
TILEPROOF_MATRICES(4, 4, 8)
TILEPROOF_MATRICES(4, 8, 4)
TILEPROOF_MATRICES(4, 8, 8)
TILEPROOF_MATRICES(4, 16, 8)

#if __AIE_ARCH__ == 21
TILEPROOF_PRODUCTS(elem_64, elementwise_shape<64, 1>)
TILEPROOF_PRODUCTS(elem_64_2, elementwise_shape<64, 2>)
TILEPROOF_ACCURACIES(32)
TILEPROOF_ACCURACIES(64)
TILEPROOF_PRODUCTS(conv_32x4, convolution_shape<32, 4>)
TILEPROOF_PRODUCTS(conv_64x8, convolution_shape<64, 8>)
TILEPROOF_PRODUCTS(conv_8x8_8ch, channels_shape<8, 8, 8>)
TILEPROOF_MATRICES(4, 16, 16)
TILEPROOF_MATRICES(8, 4, 8)
TILEPROOF_PRODUCTS(8x8_8x8T, block_shape)
TILEPROOF_MATRICES(8, 2, 8)
TILEPROOF_MATRICES(8, 8, 8)
#endif

#undef TILEPROOF_PRODUCT
#undef TILEPROOF_KINDS
#undef TILEPROOF_PRODUCTS
#undef TILEPROOF_ACCURACIES
#undef TILEPROOF_MATRICES

#endif

#endif
