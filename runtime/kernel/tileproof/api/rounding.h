// Shifting, rounding and saturating under the core's modes.

#ifndef TILEPROOF_API_ROUNDING_H
#define TILEPROOF_API_ROUNDING_H

#include "host.h"

namespace aie {

enum class rounding_mode : unsigned {
  floor = rnd_floor,
  ceil = rnd_ceil,
  symmetric_floor = rnd_sym_floor,
  symmetric_ceil = rnd_sym_ceil,
  negative_inf = rnd_neg_inf,
  positive_inf = rnd_pos_inf,
  symmetric_zero = rnd_sym_zero,
  symmetric_inf = rnd_sym_inf,
  conv_even = rnd_conv_even,
  conv_odd = rnd_conv_odd,
};

enum class saturation_mode : unsigned {
  none = 0,
  saturate = 1,
  truncate = saturate,
  symmetric = 3,
};

TILEPROOF_INLINE void set_rounding(rounding_mode mode) {
  tileproofCore.rounding = unsigned(mode);
}
TILEPROOF_INLINE rounding_mode get_rounding() {
  return rounding_mode(tileproofCore.rounding);
}
TILEPROOF_INLINE rounding_mode swap_rounding(rounding_mode mode) {
  return rounding_mode(std::exchange(tileproofCore.rounding, unsigned(mode)));
}

TILEPROOF_INLINE void set_saturation(saturation_mode mode) {
  tileproofCore.saturation = unsigned(mode);
}
TILEPROOF_INLINE saturation_mode get_saturation() {
  return saturation_mode(tileproofCore.saturation);
}
TILEPROOF_INLINE saturation_mode swap_saturation(saturation_mode mode) {
  return saturation_mode(
      std::exchange(tileproofCore.saturation, unsigned(mode)));
}

namespace detail {

/// Notes that the chip's bits may differ from those that follow.
TILEPROOF_INLINE void approximate(TileproofApproximation what) {
  tileproofCore.approximated[what] = tileproofCore.place;
}

/// The bits of a rounding mode, as core.h describes them.
struct rounding {
  explicit rounding(rounding_mode mode = get_rounding())
      : upward(unsigned(mode) & 1), by_sign(unsigned(mode) >> 1 & 1),
        by_parity(unsigned(mode) >> 2 & 1), nearest(unsigned(mode) >> 3 & 1) {}

  /// What to add to the `shift` bits that go, so that they carry when the value
  /// rounds up. `up` is 1 where an undecided value should.
  template <typename U, unsigned N>
  TILEPROOF_INLINE simd<U, N> bias(simd<U, N> up, simd<U, N> shift) const {
    simd<U, N> half = splat<U, N>(1) << (shift - U(1));
    return nearest ? up + half - U(1) : -up & (half + half - U(1));
  }

  unsigned upward, by_sign, by_parity, nearest;
};

/// The shift, for all lanes or for each, is from 1 to one less than their
/// width.
template <typename T, unsigned N, typename Shift>
TILEPROOF_INLINE simd<T, N> shift_rounding(simd<T, N> lanes, Shift by) {
  using U = wrapping<T>;
  rounding mode;
  auto shift = convert<U>(simd<T, N>(by));
  simd<U, N> bits = convert<U>(lanes);
  simd<U, N> kept = convert<U>(lanes >> convert<T>(shift));
  if (get_rounding() == rounding_mode::floor)
    return convert<T>(kept);
  simd<U, N> up = (bits >> U(sizeof(T) * 8 - 1) & U(mode.by_sign)) ^
                  (kept & U(mode.by_parity)) ^ U(mode.upward);
  simd<U, N> lost = bits & ((splat<U, N>(1) << shift) - U(1));
  return convert<T>(kept + ((lost + mode.bias(up, shift)) >> shift));
}

/// Brings signed lanes into the range of `Bits` bits, if the core saturates.
template <unsigned Bits, typename T, unsigned N>
TILEPROOF_INLINE simd<T, N> saturate(simd<T, N> lanes, bool is_signed) {
  saturation_mode mode = get_saturation();
  if (mode == saturation_mode::none)
    return lanes;
  constexpr unsigned usable = sizeof(T) * 8 - 1;
  unsigned magnitude = Bits - is_signed < usable ? Bits - is_signed : usable;
  T most = T((wrapping<T>(1) << magnitude) - 1);
  T least = is_signed ? -most - (mode != saturation_mode::symmetric) : 0;
  return smaller(larger(lanes, splat<T, N>(least)), splat<T, N>(most));
}

/// Multiplies by a power of two and saturates to `Bits` bits, in lanes that are
/// wide enough for any such product.
template <unsigned Bits, typename T, unsigned N>
[[gnu::noinline, gnu::cold]] simd<T, N> scale_widely(simd<T, N> lanes, int up,
                                                     bool is_signed) {
  using Wide = __int128;
  constexpr int most = sizeof(T) <= 8 ? 63 : 47;
  simd<T, N> result = {};
#pragma clang loop unroll(disable)
  for (unsigned i = 0; i < N; ++i) {
    simd<Wide, 1> lane = Wide(lanes[i]);
    if (up < 0)
      lane = shift_rounding(lane, -up < 127 ? -up : 127);
    else
      lane *= Wide(1) << (up < most ? up : most);
    result[i] = T(saturate<Bits>(lane, is_signed)[0]);
  }
  return result;
}

/// From an accumulator's lanes to those of a vector of `To`.
template <typename To, typename T, unsigned N>
TILEPROOF_INLINE simd<value_of<To>, N>
shift_round_saturate(simd<T, N> lanes, int shift,
                     bool is_signed = is_signed_v<To>) {
  constexpr unsigned bits = type_bits_v<component_of<To>>;
  if (unsigned(shift) >= sizeof(T) * 8)
    return convert<value_of<To>>(scale_widely<bits>(lanes, -shift, is_signed));
  if (shift > 0)
    lanes = shift_rounding(lanes, shift);
  return convert<value_of<To>>(saturate<bits>(lanes, is_signed));
}

/// From a vector's lanes to those of an accumulator of `Bits` bits.
template <unsigned Bits, typename T, unsigned N>
TILEPROOF_INLINE simd<integer<Bits>, N> shift_up(simd<T, N> lanes, int shift) {
  using To = integer<Bits>;
  simd<To, N> wide = convert<To>(lanes);
  if (shift == 0)
    return wide;
  if (shift < 0 || shift + sizeof(T) * 8 + !is_signed_v<T> > Bits)
    return scale_widely<Bits>(wide, shift, true);
  return convert<To>(convert<wrapping<To>>(wide) << wrapping<To>(shift));
}

/// Is right for all but subnormal numbers and NaN. A float's bits are a sign
/// and a magnitude, so up and down change places for a negative one.
template <unsigned N>
TILEPROOF_INLINE simd<uint16, N> round_usual(simd<float, N> lanes) {
  rounding mode;
  simd<uint32, N> bits = reinterpret<uint32>(lanes);
  simd<uint32, N> up = (bits >> 31 & !(mode.by_sign | mode.by_parity)) ^
                       (bits >> 16 & mode.by_parity) ^ mode.upward;
  return convert<uint16>((bits + mode.bias(up, splat<uint32, N>(16))) >> 16);
}

template <unsigned N>
TILEPROOF_INLINE simd<uint16, N> round_any(simd<float, N> lanes) {
  auto quiet = (reinterpret<uint32>(lanes) | 0x400000) & 0xffff0000;
  return round_usual(is_nan(lanes) ? reinterpret<float>(quiet) : flush(lanes));
}

/// To see that no lane is unusual costs less than to mend every one.
template <unsigned N>
TILEPROOF_INLINE simd<uint16, N> round_to_bfloat(simd<float, N> lanes) {
  if constexpr (N >= 16) {
    simd<uint16, N> rounded = round_usual(lanes);
    auto sums =
        narrow_to<host_bytes / 4>(lanes, [](auto a, auto b) { return a + b; });
    // A subnormal number may have been rounded to the least normal one.
    if (__builtin_expect(!is_any(is_nan(sums)) && !has_tiny<-125>(rounded),
                         true))
      return rounded;
  }
  return round_any(lanes);
}

} // namespace detail
} // namespace aie

#endif
