// aie::mmul, the product of two small row-major matrices.

#ifndef TILEPROOF_API_MMUL_H
#define TILEPROOF_API_MMUL_H

#include "multiply.h"
#include "reshape.h"

namespace aie {
namespace detail {

/// Whether the kernel has asked for its matrices to go through bfp16ebs8.
template <typename T>
inline constexpr bool multiplies_as_blocks = false;

/// The instructions that sum many 16-bit products have 64-bit lanes, whatever
/// the kernel asks for.
template <unsigned K, typename A, typename B>
constexpr bool sums_widely() {
  if (arch::is(arch::AIE) || floating<A> || block_element<A>)
    return false;
  return sizeof(A) > 2 || sizeof(B) > 2 || (sizeof(B) == 2 && K >= 4) ||
         (sizeof(A) == 2 && K >= 8);
}

template <unsigned Rows, unsigned Columns, typename T>
TILEPROOF_INLINE simd<T, Rows * Columns> flip(simd<T, Rows * Columns> matrix) {
  return permute<Rows * Columns>(
      matrix, matrix, [](unsigned i) { return transposed(i, Rows, Columns); });
}

/// For each element of the result, the products with index `Step` and the next.
/// Hosts have one instruction for this on signed 16-bit lanes, which the
/// optimiser recognises.
template <unsigned M, unsigned K, unsigned N, unsigned Step>
TILEPROOF_INLINE simd<int32, M * N> two_terms(simd<int16, M * K> a,
                                              simd<int16, K * N> b) {
  auto pairs =
      convert<int32>(permute<2 * M * N>(
          a, a, [](unsigned i) { return i / 2 / N * K + Step + i % 2; })) *
      convert<int32>(permute<2 * M * N>(
          b, b, [](unsigned i) { return (Step + i % 2) * N + i / 2 % N; }));
  return plus(
      permute<M * N>(pairs, pairs, [](unsigned i) { return 2 * i; }),
      permute<M * N>(pairs, pairs, [](unsigned i) { return 2 * i + 1; }));
}

/// Adds the products from index `Step` on. Floats are added in that order, with
/// no regard to subnormal numbers.
template <unsigned M, unsigned K, unsigned N, unsigned Step = 0, typename Lane,
          typename A, typename B>
TILEPROOF_INLINE simd<Lane, M * N>
add_product(simd<Lane, M * N> sum, simd<A, M * K> a, simd<B, K * N> b) {
  if constexpr (Step == K) {
    return sum;
  } else if constexpr (K % 2 == 0 && one_of<A, int8, uint8, int16> &&
                       one_of<B, int8, uint8, int16>) {
    // The one sum that overflows, 2^31, fits once it is negated.
    auto negated =
        negate(two_terms<M, K, N, Step>(convert<int16>(a), convert<int16>(b)));
    return add_product<M, K, N, Step + 2>(minus(sum, convert<Lane>(negated)), a,
                                          b);
  } else {
    auto column =
        permute<M * N>(a, a, [](unsigned i) { return i / N * K + Step; });
    auto row =
        permute<M * N>(b, b, [](unsigned i) { return Step * N + i % N; });
    if constexpr (floating<Lane>)
      sum += column * row;
    else
      sum = plus(sum, product<Lane>(column, row));
    return add_product<M, K, N, Step + 1>(sum, a, b);
  }
}

/// A matrix's values as the vector unit takes them.
template <typename T, unsigned N>
TILEPROOF_INLINE auto factors_of(const vector<T, N> &matrix) {
  if constexpr (floating<T>)
    approximate(tileproofMatrixSum);
  if constexpr (std::is_same_v<T, bfloat16>)
    return widen_bfloat(flush_bits(matrix.cells()));
  else
    return flush(matrix.values());
}

/// The same with the second matrix transposed. A block's products share an
/// exponent, so their sum is exact, and is rounded once as it joins `acc`.
template <unsigned M, unsigned K, unsigned N, typename T>
TILEPROOF_INLINE accum<accfloat, M * N>
add_block_product(const accum<accfloat, M * N> &acc,
                  const block_vector<T, M * K> &a,
                  const block_vector<T, K * N> &b) {
  approximate(tileproofMatrixSum);
  return acc.from_values(acc.values() +
                         add_product<M, K, N>(simd<float, M * N>(), a.values(),
                                              flip<N, K>(b.values())));
}

template <typename Blocks>
struct transposed_blocks {
  Blocks blocks;
};

} // namespace detail

template <typename T, unsigned N>
TILEPROOF_INLINE detail::transposed_blocks<block_vector<T, N>>
op_transpose(const block_vector<T, N> &blocks) {
  return {blocks};
}

template <unsigned Rows, unsigned Inner, unsigned Columns, typename A,
          typename B = A, typename Tag = accauto>
class mmul {
public:
  static constexpr unsigned M = Rows;
  static constexpr unsigned K = Inner;
  static constexpr unsigned N = Columns;
  static constexpr unsigned size_A = M * K;
  static constexpr unsigned size_B = K * N;
  static constexpr unsigned size_C = M * N;
  static constexpr unsigned size() { return size_C; }

  using accum_type =
      accum<std::conditional_t<detail::sums_widely<K, A, B>(), acc64,
                               detail::product_tag<A, B, Tag>>,
            size_C>;

  mmul() = default;
  TILEPROOF_INLINE mmul(const accum_type &acc) : sum(acc) {}
  template <typename T>
  TILEPROOF_INLINE mmul(const vector<T, size_C> &v, int shift = 0)
      : sum(v, shift) {}

  TILEPROOF_INLINE accum_type to_accum() const {
    return sum.from_values(detail::flush(sum.values()));
  }
  TILEPROOF_INLINE operator accum_type() const { return to_accum(); }
  template <typename T>
  TILEPROOF_INLINE auto to_vector(int shift = 0) const {
    if constexpr (std::is_same_v<T, bfloat16>)
      return sum.template to_vector<T>(shift);
    else
      return to_accum().template to_vector<T>(shift);
  }

  template <typename Left, typename Right>
  TILEPROOF_INLINE void mul(const Left &a, const Right &b) {
    sum = accum_type::cleared();
    mac(a, b);
  }

  TILEPROOF_INLINE void mac(const vector<A, size_A> &a,
                            const vector<B, size_B> &b) {
    if constexpr (detail::multiplies_as_blocks<A> && K == 8 && N == 8)
      sum = detail::add_block_product<M, K, N>(
          sum, block_vector<bfp16ebs8, size_A>::from_values(a.values()),
          block_vector<bfp16ebs8, size_B>::from_values(
              detail::flip<K, N>(b.values())));
    else
      sum = sum.from_values(detail::add_product<M, K, N>(
          sum.values(), detail::factors_of(a), detail::factors_of(b)));
  }

  template <detail::block_element T>
  TILEPROOF_INLINE void
  mac(const block_vector<T, size_A> &a,
      const detail::transposed_blocks<block_vector<T, size_B>> &b) {
    sum = detail::add_block_product<M, K, N>(sum, a, b.blocks);
  }

private:
  /// Unlike an accumulator, a new product starts at zero.
  accum_type sum = accum_type::cleared();
};

} // namespace aie

#endif
