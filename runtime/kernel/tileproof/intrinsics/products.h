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
  using result =
      accum<std::conditional_t<!floating<A> && Terms == 2 && Lanes == 16, acc64,
                               product_tag<A, B>>,
            Lanes>;

  template <typename Acc, typename A, typename B>
  static TILEPROOF_INLINE Acc add(Acc acc, const vector<A, Lanes * Terms> &a,
                                  const vector<B, Lanes * Terms> &b) {
    for (unsigned i = 0; i < Terms; ++i)
      acc =
          mac(acc, a.template extract<Lanes>(i), b.template extract<Lanes>(i));
    return acc;
  }
};

/// The matrices stand at the start of their vectors.
template <unsigned M, unsigned K, unsigned N>
struct matrix_shape {
  template <typename A, typename B>
  using result = mmul<M, K, N, A, B>::accum_type;

  template <typename Acc, Vector A, Vector B>
  static TILEPROOF_INLINE Acc add(const Acc &acc, const A &a, const B &b) {
    product_sum<Acc, M, K, N> sum(acc);
    sum.add(a.template extract<M * K>(0), b.template extract<K * N>(0));
    return sum.total();
  }
};

struct block_shape {
  template <typename, typename>
  using result = accum<accfloat, 64>;

  template <typename Acc, typename Blocks>
  static TILEPROOF_INLINE Acc add(const Acc &acc, const Blocks &a,
                                  const Blocks &b) {
    return add_block_product<8, 8, 8>(acc, a, b);
  }
};

/// The data come first, and the coefficients second.
template <unsigned Lanes, unsigned Points>
struct convolution_shape {
  template <typename A, typename>
  using result = accum<std::conditional_t<sizeof(A) == 1, acc32, acc64>, Lanes>;

  template <typename Acc, Vector A, Vector B>
  static TILEPROOF_INLINE Acc add(const Acc &acc, const A &a, const B &b) {
    return sliding_mac<Lanes, Points>(acc, b, 0, a, 0);
  }
};

} // namespace aie::detail

#define TILEPROOF_PRODUCTS(suffix, ...)                                        \
  template <typename A, typename B, aie::Accum Acc>                            \
  TILEPROOF_INLINE Acc mac_##suffix(const A &a, const B &b, const Acc &acc) {  \
    return aie::detail::__VA_ARGS__::add(acc, a, b);                           \
  }                                                                            \
  template <typename A, typename B, aie::Accum Acc>                            \
  TILEPROOF_INLINE Acc msc_##suffix(const A &a, const B &b, const Acc &acc) {  \
    return aie::sub(acc, mac_##suffix(a, b, Acc::cleared()));                  \
  }                                                                            \
  template <typename A, typename B>                                            \
  TILEPROOF_INLINE auto mul_##suffix(const A &a, const B &b) {                 \
    using Acc = aie::detail::__VA_ARGS__::result<typename A::value_type,       \
                                                 typename B::value_type>;      \
    return mac_##suffix(a, b, Acc::cleared());                                 \
  }                                                                            \
  template <typename A, typename B>                                            \
  TILEPROOF_INLINE auto negmul_##suffix(const A &a, const B &b) {              \
    return aie::neg(mul_##suffix(a, b));                                       \
  }
#define TILEPROOF_MATRICES(m, k, n)                                            \
  TILEPROOF_PRODUCTS(m##x##k##_##k##x##n, matrix_shape<m, k, n>)

TILEPROOF_PRODUCTS(elem_16, elementwise_shape<16, 1>)
TILEPROOF_PRODUCTS(elem_32, elementwise_shape<32, 1>)
TILEPROOF_PRODUCTS(elem_16_2, elementwise_shape<16, 2>)
TILEPROOF_PRODUCTS(elem_32_2, elementwise_shape<32, 2>)
TILEPROOF_PRODUCTS(conv_16x4, convolution_shape<16, 4>)
TILEPROOF_PRODUCTS(conv_32x8, convolution_shape<32, 8>)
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
TILEPROOF_PRODUCTS(8x8_8x8T, block_shape)
TILEPROOF_MATRICES(8, 2, 8)
TILEPROOF_MATRICES(8, 8, 8)
#endif

#undef TILEPROOF_PRODUCTS
#undef TILEPROOF_MATRICES

#endif

#endif
