// aie::mmul, the product of two small row-major matrices.

#ifndef TILEPROOF_API_MMUL_H
#define TILEPROOF_API_MMUL_H

#include "matrix.h"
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

/// The second matrix is transposed. A block's products share an
/// exponent, so their sum is exact, and is rounded once as it joins `acc`.
template <unsigned M, unsigned K, unsigned N, typename T>
TILEPROOF_INLINE accum<accfloat, M * N>
add_block_product(const accum<accfloat, M * N> &acc,
                  const block_vector<T, M * K> &a,
                  const block_vector<T, K * N> &b) {
  product_sum<accum<accfloat, M * N>, M, K, N> sum(acc.cleared());
  sum.add(vector<float, M * K>::from_values(a.values()),
          vector<float, K * N>::from_values(flip<N, K>(b.values())));
  return acc.from_values(acc.values() + sum.raw_total().values());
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
      : sum(accum_type(v, shift)) {}

  TILEPROOF_INLINE accum_type to_accum() const { return sum.total(); }
  TILEPROOF_INLINE operator accum_type() const { return to_accum(); }
  template <typename T>
  TILEPROOF_INLINE auto to_vector(int shift = 0) const {
    return sum.template to_vector<T>(shift);
  }

  template <typename Left, typename Right>
  TILEPROOF_INLINE void mul(const Left &a, const Right &b) {
    *this = mmul();
    mac(a, b);
  }

  TILEPROOF_INLINE void mac(const vector<A, size_A> &a,
                            const vector<B, size_B> &b) {
    if constexpr (detail::multiplies_as_blocks<A> && K == 8 && N == 8)
      *this = detail::add_block_product<M, K, N>(
          sum.raw_total(),
          block_vector<bfp16ebs8, size_A>::from_values(a.values()),
          block_vector<bfp16ebs8, size_B>::from_values(
              detail::flip<K, N>(b.values())));
    else
      sum.add(a, b);
  }

  template <detail::block_element T>
  TILEPROOF_INLINE void
  mac(const block_vector<T, size_A> &a,
      const detail::transposed_blocks<block_vector<T, size_B>> &b) {
    *this = detail::add_block_product<M, K, N>(sum.raw_total(), a, b.blocks);
  }

private:
  /// Unlike an accumulator, a new product starts at zero.
  detail::product_sum<accum_type, M, K, N> sum{accum_type::cleared()};
};

} // namespace aie

#endif
