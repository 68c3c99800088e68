// The types of vectors' and accumulators' elements, and how each architecture
// holds them.

#ifndef TILEPROOF_API_ELEMENTS_H
#define TILEPROOF_API_ELEMENTS_H

#include "../bfloat16.h"
#include "../control.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

using int8 = int8_t;
using uint8 = uint8_t;
using int16 = int16_t;
using uint16 = uint16_t;
using int32 = int32_t;
using uint32 = uint32_t;
using int64 = int64_t;
using uint64 = uint64_t;
using bfloat16 = tileproof::bfloat16;

namespace aie::detail {

/// Alone it takes a byte, so a pointer to one steps over two of a vector's.
template <typename Byte>
class nibble {
public:
  nibble() = default;
  constexpr nibble(int value) : value(Byte(Byte(value * 16) >> 4)) {}
  constexpr operator Byte() const { return value; }

private:
  Byte value;
};

template <typename T>
struct alignas(2 * sizeof(T)) complex {
  using component = T;

  complex() = default;
  constexpr complex(auto real, auto imag) : real(T(real)), imag(T(imag)) {}
  template <typename Real>
    requires std::is_convertible_v<Real, float>
  constexpr explicit complex(Real real) : complex(real, 0) {}
  template <typename Other>
  constexpr explicit(sizeof(Other) >= sizeof(T)) complex(complex<Other> other)
      : complex(other.real, other.imag) {}

  constexpr bool operator==(const complex &) const = default;
  constexpr complex operator-() const { return {-real, -imag}; }
  constexpr complex operator+(complex z) const {
    return {real + z.real, imag + z.imag};
  }
  constexpr complex operator-(complex z) const {
    return {real - z.real, imag - z.imag};
  }
  constexpr complex operator*(complex z) const {
    return {real * z.real - imag * z.imag, real * z.imag + imag * z.real};
  }

  T real, imag;
};

} // namespace aie::detail

using cint16 = aie::detail::complex<int16>;
using cint32 = aie::detail::complex<int32>;
using cfloat = aie::detail::complex<float>;
using cbfloat16 = aie::detail::complex<bfloat16>;
using cint16_t = cint16;
using cint32_t = cint32;

using int4 = aie::detail::nibble<int8>;
using uint4 = aie::detail::nibble<uint8>;
using int4_t = int4;
using uint4_t = uint4;

/// Blocks of 8 or 16 mantissas that share an exponent.
struct bfp16ebs8 {
  static constexpr unsigned block_size = 8;
};
struct bfp16ebs16 {
  static constexpr unsigned block_size = 16;
};

namespace aie::detail {

/// Asks for an integer accumulator of at least so many bits.
template <unsigned Bits>
struct integer_tag {
  static constexpr unsigned least_bits = Bits;
};

template <typename Tag>
struct complex_tag {
  using component = Tag;
  static constexpr unsigned least_bits = Tag::least_bits;
};

} // namespace aie::detail

using acc32 = aie::detail::integer_tag<32>;
using acc40 = aie::detail::integer_tag<40>;
using acc48 = aie::detail::integer_tag<48>;
using acc56 = aie::detail::integer_tag<56>;
using acc64 = aie::detail::integer_tag<64>;
using acc72 = aie::detail::integer_tag<72>;
using acc80 = aie::detail::integer_tag<80>;
struct accfloat {
  static constexpr unsigned least_bits = 32;
};
using cacc32 = aie::detail::complex_tag<acc32>;
using cacc40 = aie::detail::complex_tag<acc40>;
using cacc48 = aie::detail::complex_tag<acc48>;
using cacc56 = aie::detail::complex_tag<acc56>;
using cacc64 = aie::detail::complex_tag<acc64>;
using cacc72 = aie::detail::complex_tag<acc72>;
using cacc80 = aie::detail::complex_tag<acc80>;
using caccfloat = aie::detail::complex_tag<accfloat>;
/// Leaves the choice to the factors' types.
struct accauto {};

enum class aie_dm_resource { none, a, b, c, d, stack };

#ifndef __STDCPP_BFLOAT16_T__
template <>
struct std::numeric_limits<bfloat16> : std::numeric_limits<float> {
  static constexpr int digits = 8;
  static constexpr int digits10 = 2;
  static constexpr int max_digits10 = 4;
  static constexpr bool is_iec559 = false;

  static constexpr bfloat16 min() { return 0x1p-126F; }
  static constexpr bfloat16 max() { return 0x1.fep127F; }
  static constexpr bfloat16 lowest() { return -max(); }
  static constexpr bfloat16 epsilon() { return 0x1p-7F; }
  static constexpr bfloat16 round_error() { return 0.5F; }
  static constexpr bfloat16 denorm_min() { return 0x1p-133F; }
  static constexpr bfloat16 infinity() { return bfloat16(__builtin_inff()); }
  static constexpr bfloat16 quiet_NaN() { return __builtin_nanf(""); }
  static constexpr bfloat16 signaling_NaN() { return __builtin_nansf(""); }
};
#endif

namespace aie {

struct arch {
  enum ArchVersion : unsigned { AIE = 10, AIE_ML = 20, XDNA_2 = 21 };
  enum ArchGeneration : unsigned { Gen1 = 1, Gen2 = 2 };

  static constexpr auto version = ArchVersion(__AIE_ARCH__);
  static constexpr auto generation = ArchGeneration(__AIE_ARCH__ / 10);

  template <typename... Each>
  static constexpr bool is(Each... each) {
    return ((unsigned(each) == version || unsigned(each) == generation) || ...);
  }
};

/// The widest access to memory, in bytes. Any access is aligned to its size.
inline constexpr unsigned vector_decl_align = TILEPROOF_VECTOR_ALIGNMENT;

namespace detail {

template <typename T, typename... Each>
concept one_of = (std::is_same_v<T, Each> || ...);

template <typename T>
concept floating = one_of<T, float, bfloat16>;
template <typename T>
concept half_byte = one_of<T, int4, uint4>;
/// An element, or an accumulator's tag.
template <typename T>
concept complex_valued = one_of<T, complex<typename T::component>,
                                complex_tag<typename T::component>>;
template <typename T>
concept element = floating<T> || half_byte<T> ||
                  one_of<T, cint16, cint32, cfloat, cbfloat16> ||
                  one_of<T, int8, uint8, int16, uint16, int32, uint32>;
template <typename T>
concept block_element = one_of<T, bfp16ebs8, bfp16ebs16>;
template <typename T>
concept accum_tag = requires { T::least_bits; };

/// What can stand beside a vector, for all of its lanes.
template <typename T>
concept scalar = element<T> || std::is_arithmetic_v<T> || std::is_enum_v<T> ||
                 requires { typename T::referred_nibble; };

template <typename T>
struct components {
  using type = T;
  static constexpr unsigned count = 1;
};
template <complex_valued T>
struct components<T> {
  using type = T::component;
  static constexpr unsigned count = 2;
};
template <typename T>
using component_of = components<T>::type;

/// The element or the tag `T`, made complex if asked.
template <bool Complex, typename T>
using complex_if = std::conditional_t<
    !Complex || complex_valued<T>, T,
    std::conditional_t<accum_tag<T>, complex_tag<T>, complex<T>>>;

template <typename T>
inline constexpr unsigned type_bits_v = half_byte<T> ? 4 : sizeof(T) * 8;
template <accum_tag T>
inline constexpr unsigned type_bits_v<T> =
    (T::least_bits <= 32 ? 32 : 64) * components<T>::count;

template <typename T>
inline constexpr bool is_signed_v = std::is_signed_v<component_of<T>> ||
                                    one_of<component_of<T>, int4, bfloat16>;
template <typename T>
inline constexpr bool is_floating_point_v = floating<component_of<T>>;

template <unsigned Bits, typename T4, typename T8, typename T16, typename T32,
          typename T64, typename T128>
using by_width = std::conditional_t<
    Bits <= 16,
    std::conditional_t<Bits <= 4, T4, std::conditional_t<Bits <= 8, T8, T16>>,
    std::conditional_t<Bits <= 32, T32,
                       std::conditional_t<Bits <= 64, T64, T128>>>;

/// The narrowest integer of at least so many bits.
template <unsigned Bits, bool Signed = true>
using integer = std::conditional_t<
    Signed, by_width<Bits, int4, int8, int16, int32, int64, __int128>,
    by_width<Bits, uint4, uint8, uint16, uint32, uint64, unsigned __int128>>;

/// The host's type for computing with an element, or with each of its parts.
template <typename T>
using value_of = std::conditional_t<
    is_floating_point_v<T>, float,
    std::conditional_t<half_byte<T>, integer<8, is_signed_v<T>>,
                       component_of<T>>>;

/// The host's type for moving one unchanged.
template <typename T>
using cell_of = std::conditional_t<one_of<T, bfloat16> || complex_valued<T>,
                                   integer<type_bits_v<T>, false>, value_of<T>>;

/// The bits that an accumulator really has.
template <typename Tag>
constexpr unsigned accum_bits() {
  if (one_of<Tag, accfloat, caccfloat>)
    return 32;
  if (arch::is(arch::AIE))
    return Tag::least_bits <= 48 ? 48 : 80;
  return Tag::least_bits <= 32 && !complex_valued<Tag> ? 32 : 64;
}

template <typename A, typename B, bool Complex>
using default_tag = std::conditional_t<
    floating<A> || floating<B> || block_element<A>, accfloat,
    std::conditional_t<
        arch::is(arch::AIE),
        std::conditional_t<(sizeof(A) > 2 && sizeof(B) > 2), acc80, acc48>,
        std::conditional_t<(sizeof(A) > 2 || sizeof(B) > 2 || Complex), acc64,
                           acc32>>>;

/// The accumulator for products of these types, unless `Tag` chooses one.
template <typename A, typename B, typename Tag = accauto,
          bool Complex = complex_valued<A> || complex_valued<B>>
using product_tag = complex_if<
    Complex, std::conditional_t<
                 one_of<Tag, accauto>,
                 default_tag<component_of<A>, component_of<B>, Complex>, Tag>>;

constexpr unsigned alignment_for(unsigned bytes) {
  return bytes < vector_decl_align ? bytes : vector_decl_align;
}

} // namespace detail

template <typename T>
inline constexpr unsigned native_vector_length_v = 512 / detail::type_bits_v<T>;

template <typename T, unsigned N>
inline constexpr unsigned vector_ldst_align_v =
    detail::alignment_for(N * detail::type_bits_v<T> / 8);

template <typename T>
constexpr T zero() {
  return T(0);
}

} // namespace aie

#endif
