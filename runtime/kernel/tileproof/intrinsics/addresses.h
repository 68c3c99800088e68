// The intrinsics that step pointers, and those that load from look-up tables.

#ifndef TILEPROOF_INTRINSICS_ADDRESSES_H
#define TILEPROOF_INTRINSICS_ADDRESSES_H

#include "../api/lookup.h"
#include "../api/tensors.h"
#include "types.h"

template <typename T>
TILEPROOF_INLINE T *byte_incr(T *from, int bytes) {
  return aie::detail::bytes_on(from, bytes);
}

/// `length` counts elements, and the ring starts at `first`.
template <typename T>
TILEPROOF_INLINE T *cyclic_add(T *at, int step, const T *first, int length) {
  int index = int(at - first);
  return at + (((index + step) % length + length) % length - index);
}

#if __AIE_ARCH__ >= 20

using addr_t = int;

/// As `aie::dim_2d` and `aie::dim_3d`, with their counters.
struct dims_2d_t {
  unsigned num1;
  int inc1, inc2;
  addr_t count1 = 0;
};
struct dims_3d_t {
  unsigned num1;
  int inc1;
  unsigned num2;
  int inc2, inc3;
  addr_t count1 = 0, count2 = 0;
};

inline dims_3d_t dims_3d_from_steps(unsigned size1, int step1, unsigned size2,
                                    int step2, int step3, addr_t count1 = 0,
                                    addr_t count2 = 0) {
  auto [walk] = aie::detail::walks_of<3>(
      {{{1, step3}, {size2, step2}, {size1, step1}}}, 1);
  return {walk.num1, walk.inc1, walk.num2, walk.inc2,
          walk.inc3, count1,    count2};
}
inline dims_2d_t dims_2d_from_steps(unsigned size1, int step1, int step2,
                                    addr_t count1 = 0) {
  dims_3d_t dims = dims_3d_from_steps(size1, step1, 1, 0, step2);
  return {dims.num1, dims.inc1, dims.inc3, count1};
}

// The outermost increment comes first.
#define TILEPROOF_WALKS(suffix, unit)                                          \
  template <typename T>                                                        \
  TILEPROOF_INLINE T *add_3d_##suffix(T *at, int inc3, unsigned num1,          \
                                      addr_t &count1, int inc1, unsigned num2, \
                                      addr_t &count2, int inc2) {              \
    return byte_incr(                                                          \
        at, int(unit) * aie::detail::next_increment(                           \
                            {num1, inc1, num2, inc2, inc3}, count1, count2));  \
  }                                                                            \
  template <typename T>                                                        \
  TILEPROOF_INLINE T *add_2d_##suffix(T *at, int inc2, unsigned num1,          \
                                      addr_t &count1, int inc1) {              \
    addr_t none = 0;                                                           \
    return add_3d_##suffix(at, inc2, num1, count1, inc1, 0, none, 0);          \
  }                                                                            \
  template <typename T>                                                        \
  TILEPROOF_INLINE T *add_3d_##suffix(T *at, dims_3d_t &dims) {                \
    return add_3d_##suffix(at, dims.inc3, dims.num1, dims.count1, dims.inc1,   \
                           dims.num2, dims.count2, dims.inc2);                 \
  }                                                                            \
  template <typename T>                                                        \
  TILEPROOF_INLINE T *add_2d_##suffix(T *at, dims_2d_t &dims) {                \
    return add_2d_##suffix(at, dims.inc2, dims.num1, dims.count1, dims.inc1);  \
  }
TILEPROOF_WALKS(ptr, sizeof(T))
TILEPROOF_WALKS(byte, 1)
#undef TILEPROOF_WALKS

namespace aie::detail {

/// Gives each of eight lanes 64 bits: its entry, and zeros. An offset counts
/// the bytes of the doubled table.
template <typename Entry, typename V, typename Offsets>
TILEPROOF_INLINE V load_entries(const void *first, const void *second,
                                const Offsets &offsets, unsigned half,
                                const char *file, unsigned line) {
  auto indices =
      reinterpret<int32>(offsets.template extract<8>(half).values()) >>
      __builtin_ctz(2 * sizeof(Entry));
  lut<4, Entry> table(__builtin_reduce_max(indices) + 1, first, second, file,
                      line);
  return __builtin_bit_cast(
      V, convert<uint64>(table.template read_all<Entry>(indices)));
}

} // namespace aie::detail

#define TILEPROOF_LOOKUPS(suffix, V, Entry)                                    \
  template <aie::detail::one_of<v16int32, v16uint32> Offsets>                  \
  TILEPROOF_INLINE void load_lut_##suffix(                                     \
      const void *first, const void *second, const Offsets &offsets, V &low,   \
      const char *file = __builtin_FILE(), unsigned line = __builtin_LINE()) { \
    low = aie::detail::load_entries<Entry, V>(first, second, offsets, 0, file, \
                                              line);                           \
  }                                                                            \
  template <aie::detail::one_of<v16int32, v16uint32> Offsets>                  \
  TILEPROOF_INLINE void load_lut_2x_##suffix(                                  \
      const void *first, const void *second, const Offsets &offsets, V &low,   \
      V &high, const char *file = __builtin_FILE(),                            \
      unsigned line = __builtin_LINE()) {                                      \
    load_lut_##suffix(first, second, offsets, low, file, line);                \
    high = aie::detail::load_entries<Entry, V>(first, second, offsets, 1,      \
                                               file, line);                    \
  }
TILEPROOF_LOOKUPS(int8, v64int8, uint16)
TILEPROOF_LOOKUPS(int16, v32int16, uint32)
TILEPROOF_LOOKUPS(int32, v16int32, uint64)
TILEPROOF_LOOKUPS(float, v32bfloat16, uint64)
#undef TILEPROOF_LOOKUPS

#endif

#endif
