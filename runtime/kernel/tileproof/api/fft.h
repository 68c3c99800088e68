// The stages of a Fourier transform by decimation in time.

#ifndef TILEPROOF_API_FFT_H
#define TILEPROOF_API_FFT_H

#include "complex.h"

#include <array>

namespace aie {
namespace detail {

/// Each butterfly takes `Radix` neighbouring runs of the input, turns all but
/// the first by their twiddles, and gives a run to each part of the output.
template <unsigned Radix, typename In, typename Twiddle, typename Out>
class fft_stage {
  static constexpr bool in_floats = is_floating_point_v<In>;
  using lane = accum_lane<std::conditional_t<in_floats, accfloat, acc64>>;
  /// The real and the imaginary part.
  using number = simd<lane, 2>;

public:
  void run(const In *in, Out *out) const {
    if constexpr (in_floats || Radix % 2 != 0)
      approximate(tileproofFourierStage);
    for (unsigned group = 0; group < points / Radix / length; ++group)
      for (unsigned i = 0; i < length; ++i) {
        const In *first = in + size_t{group} * Radix * length + i;
        std::array<number, Radix> terms = {times(load(*first), one())};
#pragma clang loop unroll(full)
        for (unsigned r = 1; r < Radix; ++r)
          terms[r] = turned(load(first[size_t{r} * length]),
                            load(twiddles[r - 1][group]));
#pragma clang loop unroll(full)
        for (unsigned part = 0; part < Radix; ++part)
          out[part * (points / Radix) + group * length + i] =
              butterfly(terms, part);
      }
  }

  /// By rising power.
  std::array<const Twiddle *, Radix - 1> twiddles;
  unsigned points;
  unsigned length;
  unsigned twiddle_shift;
  unsigned shift;
  bool is_inverse;

private:
  template <typename T>
  static TILEPROOF_INLINE number load(complex<T> z) {
    return flush(number{lane(z.real), lane(z.imag)});
  }
  TILEPROOF_INLINE number one() const {
    return lane(int64(1) << twiddle_shift);
  }

  /// The inverse transform turns the other way.
  TILEPROOF_INLINE number turned(number z, number by) const {
    number across = times(number{-z.y, z.x}, by.yy);
    return plus(times(z, by.xx), is_inverse ? negate(across) : across);
  }

  /// Turns by so many `Radix`ths of a circle. Quarters are exact.
  TILEPROOF_INLINE number by_root(number z, unsigned steps) const {
    if (steps * 4 % Radix == 0) {
      constexpr number quarters[] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};
      return turned(z, quarters[steps * 4 / Radix]);
    }
    double angle = -2 * std::numbers::pi * steps / Radix;
    simd<double, 2> root = {__builtin_cos(angle), __builtin_sin(angle)};
    if constexpr (in_floats)
      return turned(z, convert<lane>(root));
    else
      return turned(
          twiddle_shift > 0 ? shift_rounding(z, twiddle_shift) : z,
          convert<lane>(generate<int64, 2>([&](unsigned i) TILEPROOF_LAMBDA {
            return int64(
                __builtin_round(root[i] * double(int64(1) << twiddle_shift)));
          })));
  }

  TILEPROOF_INLINE Out butterfly(const std::array<number, Radix> &terms,
                                 unsigned part) const {
    number sum = terms[0];
#pragma clang loop unroll(full)
    for (unsigned r = 1; r < Radix; ++r)
      sum = plus(sum, by_root(terms[r], r * part % Radix));
    if constexpr (in_floats)
      return vector<Out, 1>::from_values(sum).get(0);
    else
      return vector<Out, 1>::from_values(shift_round_saturate<Out>(sum, shift))
          .get(0);
  }
};

/// After the twiddles come the number of points, the length of a run unless it
/// is `Length`, two shifts unless the data are floats, and the direction.
template <unsigned Radix, unsigned Length, typename In, typename Twiddle,
          typename... Rest>
TILEPROOF_INLINE void
run_fft_stage(const In *in, std::array<const Twiddle *, Radix - 1> twiddles,
              unsigned points, Rest... rest) {
  constexpr bool has_shifts = !is_floating_point_v<In>;
  static_assert(sizeof...(Rest) == (Length == 0) + 2 * has_shifts + 2,
                "wrong number of arguments for a stage of an FFT");
  std::tuple all(rest...);
  auto *out = std::get<sizeof...(Rest) - 1>(all);
  fft_stage<Radix, In, Twiddle, std::remove_cvref_t<decltype(*out)>> stage = {
      twiddles, points, Length, 0, 0, bool(std::get<sizeof...(Rest) - 2>(all))};
  if constexpr (Length == 0)
    stage.length = std::get<0>(all);
  if constexpr (has_shifts) {
    stage.twiddle_shift = std::get<Length == 0>(all);
    stage.shift = std::get<(Length == 0) + 1>(all);
  }
  stage.run(in, out);
}

} // namespace detail

template <unsigned Length = 0, typename In, typename T, typename... Rest>
TILEPROOF_INLINE void fft_dit_r2_stage(const In *in, const T *once,
                                       Rest... rest) {
  detail::run_fft_stage<2, Length, In, T>(in, {once}, rest...);
}
template <unsigned Length = 0, typename In, typename T, typename... Rest>
TILEPROOF_INLINE void fft_dit_r3_stage(const In *in, const T *once,
                                       const T *twice, Rest... rest) {
  detail::run_fft_stage<3, Length, In, T>(in, {once, twice}, rest...);
}
template <unsigned Length = 0, typename In, typename T, typename... Rest>
TILEPROOF_INLINE void fft_dit_r4_stage(const In *in, const T *twice,
                                       const T *once, const T *thrice,
                                       Rest... rest) {
  detail::run_fft_stage<4, Length, In, T>(in, {once, twice, thrice}, rest...);
}
template <unsigned Length = 0, typename In, typename T, typename... Rest>
TILEPROOF_INLINE void fft_dit_r5_stage(const In *in, const T *once,
                                       const T *twice, const T *thrice,
                                       const T *four_times, Rest... rest) {
  detail::run_fft_stage<5, Length, In, T>(in, {once, twice, thrice, four_times},
                                          rest...);
}

} // namespace aie

#endif
