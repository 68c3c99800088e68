// Printing and unrolling, and the standard headers that kernels expect the API
// to bring.

#ifndef TILEPROOF_API_UTILITIES_H
#define TILEPROOF_API_UTILITIES_H

#include "accum.h"
#include "mask.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace aie {

template <typename Printed>
void print(const Printed &printed, bool newline = false,
           const char *prefix = nullptr) {
  std::fputs(prefix ? prefix : "", stdout);
  for (unsigned i = 0; i < Printed::size(); ++i)
    if constexpr (requires { printed.test(i); })
      std::printf("%d", int(printed.test(i)));
    else if constexpr (detail::complex_valued<typename Printed::value_type>)
      std::printf("%.10g %+.10gi ", double(printed.values()[2 * i]),
                  double(printed.values()[2 * i + 1]));
    else if constexpr (std::is_same_v<decltype(+printed.values()[i]), float>)
      std::printf("%f ", double(printed.values()[i]));
    else
      std::printf("%lld ", static_cast<long long>(printed.values()[i]));
  std::fputs(newline ? "\n" : "", stdout);
}

/// `scale` is the number of fractional bits.
template <Vector V>
void print_fixed(const V &v, int scale, bool newline = false,
                 const char *prefix = nullptr) {
  std::fputs(prefix ? prefix : "", stdout);
  for (unsigned i = 0; i < V::size() * (1 + V::is_complex()); ++i)
    std::printf("%f ", std::ldexp(double(v.values()[i]), -scale));
  std::fputs(newline ? "\n" : "", stdout);
}

template <Vector V>
void print_matrix(const V &v, unsigned columns, const char *prefix = nullptr) {
  std::fputs(prefix ? prefix : "", stdout);
  for (unsigned i = 0; i < V::size(); ++i) {
    if constexpr (V::is_floating_point())
      std::printf("%f", double(v[i]));
    else
      std::printf("%lld", static_cast<long long>(v[i]));
    std::putchar((i + 1) % columns == 0 ? '\n' : ' ');
  }
}

namespace detail {

template <typename T, T First, T End, T Now>
struct unrolled_index : std::integral_constant<T, Now> {
  static constexpr T min() { return First; }
  static constexpr T max() { return End; }
  static constexpr T current() { return Now; }
};

} // namespace detail

/// The body may take the index, which is a constant.
template <typename T, T First, T End, T Step = 1, T Now = First, typename Body>
TILEPROOF_INLINE void unroll_for(Body &&body) {
  if constexpr (Step > 0 ? Now < End : Now > End) {
    if constexpr (std::is_invocable_v<Body>)
      body();
    else
      body(detail::unrolled_index<T, First, End, Now>());
    unroll_for<T, First, End, Step, T(Now + Step)>(body);
  }
}

template <unsigned Times, typename Body>
TILEPROOF_INLINE void unroll_times(Body &&body) {
  unroll_for<unsigned, 0, Times>(body);
}

template <typename T, T FirstRow, T EndRow, T RowStep, T FirstColumn,
          T EndColumn, T ColumnStep, typename Body>
TILEPROOF_INLINE void unroll_for_2d(Body &&body) {
  unroll_for<T, FirstRow, EndRow, RowStep>([&](auto row) {
    unroll_for<T, FirstColumn, EndColumn, ColumnStep>([&](auto column) {
      if constexpr (std::is_invocable_v<Body>)
        body();
      else
        body(row, column);
    });
  });
}

template <unsigned Rows, unsigned Columns, typename Body>
TILEPROOF_INLINE void unroll_times_2d(Body &&body) {
  unroll_for_2d<unsigned, 0, Rows, 1, 0, Columns, 1>(body);
}

enum class AIE_RegFile { Default, Vector, Accum, R, P, M };

/// The host chooses its own registers.
template <unsigned = ~0U, AIE_RegFile = AIE_RegFile::Default, typename T>
TILEPROOF_INLINE T locate_in_register(T &&value) {
  return std::forward<T>(value);
}

/// These steer the compiler's scheduling.
struct LoopOptions {
  unsigned peel_front = 0;
  unsigned peel_back = 0;
  int preamble_offset = 0;
};

template <unsigned LeastCount, LoopOptions = LoopOptions{}, typename Body>
TILEPROOF_INLINE void pipelined_loop(unsigned count, Body &&body) {
  for (unsigned i = 0; i < count; ++i)
    body(i);
}

/// The body with more trips peeled off its front runs so many ahead.
template <unsigned LeastCount, LoopOptions First = LoopOptions{},
          LoopOptions Second = LoopOptions{}>
TILEPROOF_INLINE void pipelined_loops(unsigned count, auto &&first,
                                      auto &&second) {
  constexpr unsigned ahead = std::max(First.peel_front, Second.peel_front);
  constexpr unsigned first_lag = ahead - First.peel_front;
  constexpr unsigned second_lag = ahead - Second.peel_front;
  for (unsigned i = 0; i < count + first_lag + second_lag; ++i) {
    if (i - first_lag < count)
      first(i - first_lag);
    if (i - second_lag < count)
      second(i - second_lag);
  }
}

} // namespace aie

#endif
