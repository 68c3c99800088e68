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
    else if constexpr (std::is_same_v<decltype(+printed.values()[i]), float>)
      std::printf("%f ", double(printed.values()[i]));
    else
      std::printf("%lld ", static_cast<long long>(printed.values()[i]));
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

/// The body may take the index, which is a constant.
template <typename T, T First, T End, T Step = 1, typename Body>
TILEPROOF_INLINE void unroll_for(Body &&body) {
  if constexpr (Step > 0 ? First < End : First > End) {
    if constexpr (std::is_invocable_v<Body>)
      body();
    else
      body(std::integral_constant<T, First>());
    unroll_for<T, T(First + Step), End, Step>(body);
  }
}

template <unsigned Times, typename Body>
TILEPROOF_INLINE void unroll_times(Body &&body) {
  unroll_for<unsigned, 0, Times>(body);
}

template <unsigned Rows, unsigned Columns, typename Body>
TILEPROOF_INLINE void unroll_times_2d(Body &&body) {
  unroll_times<Rows>([&](auto row) {
    unroll_times<Columns>([&](auto column) {
      if constexpr (std::is_invocable_v<Body>)
        body();
      else
        body(row, column);
    });
  });
}

/// These steer the compiler's scheduling, and change no result.
struct LoopOptions {
  unsigned peel_front = 0;
  unsigned peel_back = 0;
  int preamble_offset = 0;
};

template <unsigned LeastCount, LoopOptions = {}, typename Body>
TILEPROOF_INLINE void pipelined_loop(unsigned count, Body &&body) {
  for (unsigned i = 0; i < count; ++i)
    body(i);
}

} // namespace aie

#endif
