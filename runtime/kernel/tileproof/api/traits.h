// The concepts and traits that generic kernels are written with.

#ifndef TILEPROOF_API_TRAITS_H
#define TILEPROOF_API_TRAITS_H

#include "operands.h"
#include "sparse.h"
#include "utilities.h"

namespace aie {
namespace detail {

template <typename T>
inline constexpr bool is_complex_v = complex_valued<T>;
template <typename T>
inline constexpr bool is_real_v = !complex_valued<T>;
template <typename T>
inline constexpr bool is_integral_v = element<T> && !is_floating_point_v<T>;
template <typename T>
inline constexpr bool is_unsigned_v = !is_signed_v<T>;

template <typename A, typename B>
using default_accum_tag_t = product_tag<A, B>;
template <typename A, typename B>
using accum_tag_for_mul_types = product_tag<A, B>;

namespace utils {

using aie::unroll_for;
using aie::unroll_times;
template <typename T, typename... Each>
inline constexpr bool is_one_of_v = one_of<T, Each...>;

} // namespace utils
} // namespace detail

namespace Utils = detail::utils;

template <typename T>
concept ComplexElem = Elem<T> && detail::complex_valued<T>;
template <typename T>
concept RealElem = Elem<T> && !detail::complex_valued<T>;
template <typename T>
concept ElemOrOp = Elem<T>;
template <typename T>
concept ComplexVector = Vector<T> && T::is_complex();
template <typename T>
concept RealVector = Vector<T> && T::is_real();
template <typename T>
concept VectorOrOp = detail::vector_operand<T>;
template <typename T>
concept AccumOrOp = Accum<T> || Accum<decltype(T::acc)>;
template <typename T>
concept Mask = detail::one_of<T, mask<T::size()>>;
template <typename T>
concept SparseVector =
    detail::one_of<T, sparse_vector<typename T::value_type, T::size()>>;
template <typename T>
concept BlockType = detail::block_element<T>;
template <typename T>
concept BlockVector =
    detail::one_of<T, block_vector<typename T::value_type, T::size()>>;
template <typename T>
concept ElemBaseOrBlockType = ElemBaseType<T> || BlockType<T>;
template <typename T>
concept DecoratedElemBaseType = ElemBaseType<std::remove_const_t<T>>;
template <typename T>
concept ArithmeticType = Elem<T> || Vector<T> || Accum<T>;

} // namespace aie

/// A pointer's bank changes no result, and is no part of its type here.
template <typename T>
using aie_dm_resource_remove_t = T;
template <typename T, aie_dm_resource>
using aie_dm_resource_set_t = T;

#endif
