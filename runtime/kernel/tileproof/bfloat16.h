// The type of bfloat16, for kernels and for XRT programs. It is the compiler's
// own, except in clang 16, which can only store one. There a class computes as
// later compilers do: each operator works in `float`, and a result is rounded
// unless it is itself the operand of such an operator.

#ifndef TILEPROOF_BFLOAT16_H
#define TILEPROOF_BFLOAT16_H

#include <cstdint>
#include <type_traits>

namespace tileproof {

/// The bits of the nearest bfloat16, with ties to even.
constexpr std::uint16_t nearest_bfloat(double value) {
  auto single = static_cast<float>(value);
  auto bits = __builtin_bit_cast(std::uint32_t, single);
  if (__builtin_isnan(value))
    return bits >> 16 | 0x40;
  // Rounding to odd first keeps the second rounding right.
  if (single != value)
    bits = (bits - (__builtin_fabs(single) > __builtin_fabs(value))) | 1;
  return (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

#if __clang_major__ != 16

using bfloat16 = __bf16;

#else

#define TILEPROOF_BUILT_IN __attribute__((always_inline, nodebug)) constexpr

#ifdef __AIECC__
// lib/Exec/Kernel/BFloatClass.cpp turns these into instructions.
using bfloat_bits = __bf16;
template <typename To, typename From>
To cast_mark(From value, bool is_signed);
bfloat_bits result_mark(float unrounded);
float unrounded_mark(bfloat_bits result);
#else
using bfloat_bits = std::uint16_t;
#endif

template <typename T>
TILEPROOF_BUILT_IN bfloat_bits narrow(T value) {
#ifdef __AIECC__
  if (!__builtin_is_constant_evaluated())
    return cast_mark<bfloat_bits>(value,
                                  std::is_signed_v<T> || std::is_enum_v<T>);
#endif
  return __builtin_bit_cast(bfloat_bits, nearest_bfloat(value));
}

TILEPROOF_BUILT_IN float widen(bfloat_bits bits) {
#ifdef __AIECC__
  if (!__builtin_is_constant_evaluated())
    return cast_mark<float>(bits, true);
#endif
  return __builtin_bit_cast(
      float, std::uint32_t(__builtin_bit_cast(std::uint16_t, bits)) << 16);
}

struct bfloat16;

template <typename T>
concept is_bfloat = std::is_same_v<std::remove_cvref_t<T>, bfloat16> ||
                    requires { typename std::remove_cvref_t<T>::rounded; };
template <typename T>
concept is_whole =
    std::is_integral_v<std::remove_cvref_t<T>> ||
    (std::is_enum_v<std::remove_cvref_t<T>> && std::is_convertible_v<T, int>);
template <typename T>
concept is_number =
    is_whole<T> || std::is_floating_point_v<std::remove_cvref_t<T>>;
/// With a `float` or a `double`, the built-in operators apply.
template <typename A, typename B>
concept bfloat_operands = (is_bfloat<A> && (is_bfloat<B> || is_whole<B>)) ||
                          (is_whole<A> && is_bfloat<B>);

struct bfloat16 {
  bfloat16() = default;
  template <is_number T>
  TILEPROOF_BUILT_IN bfloat16(T value) : bits(narrow(value)) {}
  template <typename T>
    requires(std::is_class_v<T> && !is_bfloat<T> &&
             std::is_convertible_v<T, float>)
  TILEPROOF_BUILT_IN explicit bfloat16(const T &value)
      : bfloat16(static_cast<float>(value)) {}

  // As templates, these two leave the class trivial.
  template <typename = void>
  TILEPROOF_BUILT_IN bfloat16(const volatile bfloat16 &other)
      : bits(other.bits) {}
  template <typename = void>
  TILEPROOF_BUILT_IN void operator=(bfloat16 other) volatile {
    bits = other.bits;
  }

  TILEPROOF_BUILT_IN operator float() const { return widen(bits); }
  TILEPROOF_BUILT_IN operator float() const volatile { return widen(bits); }

  bfloat_bits bits;
};

#ifdef __AIECC__
/// A cast drops the `const`, and so rounds. Templates deduce the plain type.
using bfloat_result = const bfloat16;

TILEPROOF_BUILT_IN bfloat_result result_of(float value) {
  if (__builtin_is_constant_evaluated())
    return value;
  bfloat16 result;
  result.bits = result_mark(value);
  return result;
}
TILEPROOF_BUILT_IN float unrounded(bfloat_result &result) {
  return unrounded_mark(result.bits);
}
#else
/// An XRT program's code is not rewritten, so a result carries both values.
struct bfloat_result : bfloat16 {
  using rounded = bfloat16;
  using bfloat16::operator=;
  float value;
};

TILEPROOF_BUILT_IN bfloat_result result_of(float value) {
  return {value, value};
}
TILEPROOF_BUILT_IN float unrounded(const bfloat_result &result) {
  return result.value;
}
#endif

/// `T` is as a forwarding reference deduces it. Constant expressions round
/// after every operator.
template <typename T>
TILEPROOF_BUILT_IN float operand_of(std::remove_reference_t<T> &operand) {
  if constexpr (std::is_same_v<T, bfloat_result>)
    if (!__builtin_is_constant_evaluated())
      return unrounded(operand);
  if constexpr (is_bfloat<T>)
    return operand;
  else
    return bfloat16(operand);
}

#define TILEPROOF_ARITHMETIC(sign)                                             \
  template <typename A, typename B>                                            \
    requires bfloat_operands<A, B>                                             \
  TILEPROOF_BUILT_IN bfloat_result operator sign(A &&a, B &&b) {               \
    return result_of(operand_of<A>(a) sign operand_of<B>(b));                  \
  }                                                                            \
  template <typename A, typename B>                                            \
    requires bfloat_operands<A, B> || (is_bfloat<A> && is_number<B>)           \
  TILEPROOF_BUILT_IN A &operator sign## = (A & a, B && b) {                    \
    if constexpr (is_whole<A>)                                                 \
      a = float(a) sign operand_of<B>(b);                                      \
    else                                                                       \
      a = a sign static_cast<B &&>(b);                                         \
    return a;                                                                  \
  }
TILEPROOF_ARITHMETIC(+)
TILEPROOF_ARITHMETIC(-)
TILEPROOF_ARITHMETIC(*)
TILEPROOF_ARITHMETIC(/)
#undef TILEPROOF_ARITHMETIC

template <is_bfloat A>
TILEPROOF_BUILT_IN bfloat_result operator+(A &&a) {
  return result_of(operand_of<A>(a));
}
template <is_bfloat A>
TILEPROOF_BUILT_IN bfloat_result operator-(A &&a) {
  return result_of(-operand_of<A>(a));
}

/// For lib/Exec/Kernel/BFloatChoices.cpp. A template may give it any number.
template <typename T>
TILEPROOF_BUILT_IN std::conditional_t<is_bfloat<T>, float, T> widened(T value) {
  return value;
}

#define TILEPROOF_COMPARISON(sign)                                             \
  template <typename A, typename B>                                            \
    requires bfloat_operands<A, B>                                             \
  TILEPROOF_BUILT_IN bool operator sign(const A &a, const B &b) {              \
    return operand_of<const A &>(a) sign operand_of<const B &>(b);             \
  }
TILEPROOF_COMPARISON(<)
TILEPROOF_COMPARISON(<=)
TILEPROOF_COMPARISON(>)
TILEPROOF_COMPARISON(>=)
TILEPROOF_COMPARISON(==)
TILEPROOF_COMPARISON(!=)
#undef TILEPROOF_COMPARISON
#undef TILEPROOF_BUILT_IN

#endif

} // namespace tileproof

#endif
