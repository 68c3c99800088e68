// aie::mmul, the product of two small row-major matrices.

#ifndef TILEPROOF_API_MMUL_H
#define TILEPROOF_API_MMUL_H

#include "matrix.h"
#include "sparse.h"

namespace aie {
namespace detail {

/// Whether the kernel has asked for its matrices to go through bfp16ebs8.
template <typename T>
inline constexpr bool multiplies_as_blocks = false;

/// The instructions that sum many 16-bit products have 64-bit lanes, whatever
/// the kernel asks for.
template <unsigned K, typename A, typename B>
constexpr bool sums_widely() {
  if (arch::is(arch::AIE) || is_floating_point_v<A> || block_element<A> ||
      complex_valued<A> || complex_valued<B>)
    return false;
  return sizeof(A) > 2 || sizeof(B) > 2 || (sizeof(B) == 2 && K >= 4) ||
         (sizeof(A) == 2 && K >= 8);
}

template <unsigned Rows, unsigned Columns, typename T>
TILEPROOF_INLINE simd<T, Rows * Columns> flip(simd<T, Rows * Columns> matrix) {
  return permute<Rows * Columns>(
      matrix, matrix, [](unsigned i) { return transposed(i, Rows, Columns); });
}

/// Takes the values of block floats, which are those of bfloat16, and the
/// second matrix transposed. A block's products share an exponent, so their sum
/// is exact, and is rounded once as it joins `acc`.
template <unsigned M, unsigned K, unsigned N>
TILEPROOF_INLINE accum<accfloat, M * N>
add_block_product(const accum<accfloat, M * N> &acc, simd<float, M * K> rows,
                  simd<float, K * N> columns) {
  auto narrowed = []<unsigned Count>(simd<float, Count> values)
                      TILEPROOF_LAMBDA {
                        return vector<bfloat16, Count>::from_cells(
                            convert<uint16>(reinterpret<uint32>(values) >> 16));
                      };
  product_sum<accum<accfloat, M * N>, M, K, N> sum(acc.cleared());
  sum.add(narrowed(rows), narrowed(flip<N, K>(columns)));
  return acc.from_values(acc.values() + sum.raw_total().values());
}

template <typename T, unsigned N>
struct transposed_blocks {
  using value_type = T;
  static constexpr unsigned size() { return N; }

  block_vector<T, N> blocks;
};

template <typename F, typename T, unsigned N>
concept holding = one_of<typename F::value_type, T> && F::size() == N;

} // namespace detail

template <typename T, unsigned N>
TILEPROOF_INLINE detail::transposed_blocks<T, N>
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

  TILEPROOF_INLINE mmul() : zero(true), sum(accum_type::cleared()) {}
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
    zero = true;
    mac(a, b);
  }

  template <detail::holding<A, size_A> Left, detail::holding<B, size_B> Right>
  TILEPROOF_INLINE void mac(const Left &a, const Right &b) {
    if (std::exchange(zero, false))
      sum = sum_type(accum_type::cleared());
    if constexpr (detail::one_of<Right, detail::transposed_blocks<B, size_B>>)
      add_blocks(a, b.blocks.values());
    else if constexpr (requires { b.columns; })
      sum.add(a, transpose(b.columns, N, K));
    else if constexpr (detail::multiplies_as_blocks<A> && K == 8 && N == 8)
      add_blocks(a, detail::through_blocks(detail::flip<K, N>(b.values())));
    else
      sum.add(a, b);
  }

  /// For what converts to a vector, as an accumulator of floats does.
  TILEPROOF_INLINE void mac(const vector<A, size_A> &a,
                            const vector<B, size_B> &b)
    requires detail::element<B>
  {
    mac<vector<A, size_A>, vector<B, size_B>>(a, b);
  }

  /// Makes the next product replace the sum.
  bool zero = false;

private:
  using sum_type = detail::product_sum<accum_type, M, K, N>;

  template <typename Left>
  TILEPROOF_INLINE void add_blocks(const Left &a,
                                   detail::simd<float, size_B> columns) {
    detail::simd<float, size_A> rows = a.values();
    if constexpr (Vector<Left>)
      rows = detail::through_blocks(rows);
    sum = sum_type(
        detail::add_block_product<M, K, N>(sum.raw_total(), rows, columns));
  }

  sum_type sum;
};

namespace detail {

/// An inner name of the API that kernels use.
template <unsigned M, unsigned K, unsigned N, typename A, typename B, unsigned>
using mmul_bfp16_bfp16 = mmul<M, K, N, A, B>;

} // namespace detail
} // namespace aie

#endif
