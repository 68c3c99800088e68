// Look-up tables, and linear approximation from them.

#ifndef TILEPROOF_API_LOOKUP_H
#define TILEPROOF_API_LOOKUP_H

#include "elementary.h"

namespace aie {

enum class lut_oor_policy { saturate, truncate };

/// For parallel accesses, each bank's width of entries is stored twice in a
/// row. Four accesses need a second such table.
template <unsigned Accesses, typename Offset, typename Slope = Offset>
class lut {
public:
  using offset_type = Offset;
  using slope_type = Slope;

  lut(unsigned entries, const void *first, const void *second,
      const char *file = __builtin_FILE(), unsigned line = __builtin_LINE())
    requires(Accesses == 4)
      : entries(entries), first(static_cast<const char *>(first)),
        second(static_cast<const char *>(second)), file(file), line(line) {}
  lut(unsigned entries, const void *first, const char *file = __builtin_FILE(),
      unsigned line = __builtin_LINE())
    requires(Accesses <= 2)
      : entries(entries), first(static_cast<const char *>(first)), file(file),
        line(line) {}

  template <typename Entry>
  TILEPROOF_INLINE void announce() const {
    if constexpr (Accesses == 4) {
      TileproofTable table = describe<Entry>();
      tileproofUseTables(&tileproofCore, &table);
    }
  }

  /// Brings indices into the table.
  template <unsigned N>
  TILEPROOF_INLINE detail::simd<int32, N>
  confine(detail::simd<int64, N> indices, lut_oor_policy policy) const {
    if (policy == lut_oor_policy::saturate)
      indices = detail::smaller(detail::larger(indices, {}),
                                detail::splat<int64, N>(entries - 1));
    else if ((entries & (entries - 1)) == 0)
      indices &= entries - 1;
    else
      indices = (indices % entries + entries) % entries;
    return detail::convert<int32>(indices);
  }

  /// Unrolled, this loop would take long to compile, and be little faster.
  template <typename Entry, unsigned N>
  TILEPROOF_INLINE detail::simd<Entry, N>
  read_all(detail::simd<int32, N> indices) const {
    auto places = __builtin_bit_cast(std::array<int32, N>, indices);
    std::array<Entry, N> found;
#pragma clang loop unroll(disable)
    for (unsigned i = 0; i < N; ++i)
      found[i] = read<Entry>(places[i]);
    return __builtin_bit_cast(detail::simd<Entry, N>, found);
  }

private:
  /// Which copy serves which lane is not public, so all must agree.
  template <typename Entry>
  TILEPROOF_INLINE Entry read(int index) const {
    ptrdiff_t at = index * ptrdiff_t(sizeof(Entry));
    if (Accesses > 1)
      at += at & -ptrdiff_t(bank_bytes);
    auto bits = [&](const char *copy) __attribute__((always_inline)) {
      Entry found;
      __builtin_memcpy(&found, copy + at, sizeof(found));
      return found;
    };
    auto entry = bits(first);
    auto expect = [&](const char *copy,
                      int within) __attribute__((always_inline)) {
      if (bits(copy) == entry)
        return;
      TileproofTable table = describe<Entry>();
      tileproofCopiesDiffer(&tileproofCore, &table, index, within);
    };
    if constexpr (Accesses > 1)
      expect(first + bank_bytes, 0);
    if constexpr (Accesses == 4) {
      expect(second, -1);
      expect(second + bank_bytes, 1);
    }
    return entry;
  }

  static constexpr unsigned bank_bytes = vector_decl_align / 2;

  template <typename Entry>
  TILEPROOF_INLINE TileproofTable describe() const {
    return {{first, second}, unsigned(2 * entries * sizeof(Entry)), line, file};
  }

  int64 entries;
  const char *first;
  const char *second = nullptr;
  const char *file;
  unsigned line;
};

template <typename T, typename Table,
          lut_oor_policy Policy = lut_oor_policy::saturate>
class parallel_lookup {
  using value = Table::offset_type;
  /// Bytes are stored as 16 bits.
  using entry =
      detail::integer<(sizeof(value) == 1 ? 16 : 8 * sizeof(value)), false>;

public:
  parallel_lookup(const Table &table, unsigned step_bits = 0, unsigned bias = 0)
      : table(table), step_bits(step_bits), bias(bias) {
    table.template announce<entry>();
  }

  /// A key is rounded, as the core's mode says, to a byte's address in the
  /// doubled table. The load then drops the bits that are finer than an entry.
  template <unsigned Out, typename Key, unsigned N>
  TILEPROOF_INLINE vector<value, Out> fetch(const vector<Key, N> &input) const {
    constexpr unsigned fine_bits = __builtin_ctz(2 * sizeof(entry));
    auto indices = detail::convert<int64>(input.values());
    if (step_bits > fine_bits)
      indices =
          detail::shift_rounding(indices, step_bits - fine_bits) >> fine_bits;
    else
      indices >>= step_bits;
    auto found =
        table.template read_all<entry>(table.confine(indices + bias, Policy));
    auto cells =
        detail::convert<detail::integer<8 * sizeof(value), false>>(found);
    return __builtin_bit_cast(
        vector<value, Out>,
        detail::permute<Out>(cells, decltype(cells)(),
                             [](unsigned i) { return i < N ? i : N; }));
  }
  template <Vector V>
  TILEPROOF_INLINE vector<value, V::size()> fetch(const V &input) const {
    return fetch<V::size()>(input);
  }

private:
  Table table;
  unsigned step_bits;
  unsigned bias;
};

template <typename T, typename Table>
class linear_approx {
public:
  /// For floats a negative `step_bits` gives steps shorter than one.
  linear_approx(const Table &table, int step_bits, int bias = 0,
                int shift_offset = 0)
      : table(table), step_bits(step_bits), bias(bias),
        shift_offset(shift_offset) {
    table.template announce<line>();
  }

  template <unsigned N>
  TILEPROOF_INLINE auto compute(const vector<T, N> &input) const {
    using Acc = accum<
        std::conditional_t<detail::floating<T>, accfloat,
                           std::conditional_t<sizeof(T) == 1, acc32, acc64>>,
        N>;
    auto x = input.values();
    // An entry is a slope and then an offset.
    using Part = Table::offset_type;
    auto parts =
        __builtin_bit_cast(detail::simd<Part, 2 * N>,
                           table.template read_all<line>(table.confine(
                               steps_of(x) + bias, lut_oor_policy::saturate)));
    auto slopes = detail::even_lanes(parts);
    auto offsets = detail::odd_lanes(parts);
    using detail::convert;
    if constexpr (detail::floating<T>)
      // The slope is a bfloat16 in the upper half of its word.
      return Acc::from_values(
          detail::reinterpret<float>(detail::reinterpret<uint32>(slopes) &
                                     0xffff0000) *
              x +
          offsets);
    else
      return Acc::from_values(convert<typename Acc::lane>(
          convert<int64>(slopes) *
              (convert<int64>(x) & ((1 << step_bits) - 1)) +
          (convert<int64>(offsets) << shift_offset)));
  }

private:
  using line = detail::integer<16 * sizeof(typename Table::offset_type), false>;

  template <typename Lane, unsigned N>
  TILEPROOF_INLINE detail::simd<int64, N>
  steps_of(detail::simd<Lane, N> x) const {
    if constexpr (detail::floating<T>)
      return detail::convert<int64>(
          detail::fixed_from<int32, true>(x, -step_bits));
    else
      return detail::convert<int64>(x) >> step_bits;
  }

  Table table;
  int step_bits;
  int bias;
  int shift_offset;
};

} // namespace aie

#endif
