// How the first generation's intrinsics pick their operands' elements, and
// those of them that work lane by lane.

#ifndef TILEPROOF_INTRINSICS_SELECTION_H
#define TILEPROOF_INTRINSICS_SELECTION_H

#include "../api/operands.h"
#include "types.h"

#if __AIE_ARCH__ == 10

namespace aie::detail {

/// The numbers that follow a buffer. A product has a row for each lane and a
/// column for each of its terms.
struct selection {
  /// Any element, for each lane.
  constexpr TILEPROOF_INLINE unsigned single(unsigned row,
                                             unsigned column) const {
    return start + offset(row) + column * step;
  }

  /// Neighbours come as a pair, for two columns, and the square rearranges each
  /// two such rows. With `chains`, an odd row counts on from the row before.
  constexpr TILEPROOF_INLINE unsigned paired(unsigned row, unsigned column,
                                             bool chains) const {
    unsigned corner = corner_for(row, column);
    unsigned from = (row & ~1U) + corner / 2;
    return start + column / 2 * step + corner % 2 +
           2 * (chains ? chained(from) : offset(from));
  }

  /// Bytes come in fours, for two rows and two columns.
  constexpr TILEPROOF_INLINE unsigned quartered(unsigned row,
                                                unsigned column) const {
    unsigned corner = corner_for(row / 2, column);
    return start + column / 2 * step + corner % 2 * 2 + row % 2 +
           4 * chained(row / 4 * 2 + corner / 2);
  }

  unsigned start = 0;
  /// Four bits for each row.
  uint64 offsets = 0xfedcba9876543210;
  unsigned step = 0;
  unsigned square = 0x3210;

private:
  constexpr TILEPROOF_INLINE unsigned offset(unsigned row) const {
    return offsets >> 4 * row & 15;
  }
  constexpr TILEPROOF_INLINE unsigned chained(unsigned row) const {
    return offset(row) + (row % 2 ? offset(row - 1) + 1 : 0);
  }
  constexpr TILEPROOF_INLINE unsigned corner_for(unsigned row,
                                                 unsigned column) const {
    return square >> 4 * (row % 2 * 2 + column % 2) & 3;
  }
};

/// Which numbers an intrinsic has after a start and the first eight offsets.
struct selection_form {
  bool has_more_offsets, has_step, has_square;

  constexpr unsigned count() const {
    return 2 + has_more_offsets + has_step + has_square;
  }
};

template <selection_form Form, size_t At, typename Arguments>
TILEPROOF_INLINE selection selection_at(const Arguments &all) {
  selection found;
  found.start = std::get<At>(all);
  found.offsets = uint32(std::get<At + 1>(all));
  if constexpr (Form.has_more_offsets)
    found.offsets |= uint64(std::get<At + 2>(all)) << 32;
  if constexpr (Form.has_step)
    found.step = std::get<At + 2 + Form.has_more_offsets>(all);
  if constexpr (Form.has_square)
    found.square = std::get<At + Form.count() - 1>(all);
  return found;
}

template <size_t At, typename Arguments>
concept buffer_at = Vector<std::tuple_element_t<At, Arguments>>;

template <unsigned Lanes>
inline constexpr selection_form lanewise_form = {Lanes > 8, false, Lanes == 32};

/// The 32 lanes of a 16-bit operation are 16 rows of two columns.
template <unsigned Lanes, size_t At, typename V, typename Arguments>
TILEPROOF_INLINE auto selected(const V &buffer, const Arguments &all) {
  selection chosen = selection_at<lanewise_form<Lanes>, At>(all);
  return rearrange<Lanes>(buffer, [&](unsigned i) TILEPROOF_LAMBDA {
    return Lanes == 32 ? chosen.paired(i / 2, i % 2, true)
                       : chosen.single(i, 0);
  });
}

template <unsigned Lanes, Vector V, typename... Rest>
TILEPROOF_INLINE auto one_operand(const V &buffer, const Rest &...rest) {
  static_assert(sizeof...(Rest) == 0 ||
                    sizeof...(Rest) == lanewise_form<Lanes>.count(),
                "wrong number of arguments for choosing lanes");
  if constexpr (sizeof...(Rest) == 0)
    return buffer.template extract<Lanes>(0);
  else
    return selected<Lanes, 0>(buffer, std::tie(rest...));
}

/// Two whole vectors, or two selections from one buffer or from two.
template <unsigned Lanes, Vector V, typename... Rest>
TILEPROOF_INLINE auto two_operands(const V &buffer, const Rest &...rest) {
  constexpr size_t count = lanewise_form<Lanes>.count();
  static_assert(sizeof...(Rest) == 1 || sizeof...(Rest) / 2 == count,
                "wrong number of arguments for choosing lanes");
  auto all = std::tie(rest...);
  if constexpr (sizeof...(Rest) == 1)
    return std::pair(buffer, rest...);
  else if constexpr (buffer_at<count, decltype(all)>)
    return std::pair(selected<Lanes, 0>(buffer, all),
                     selected<Lanes, count + 1>(std::get<count>(all), all));
  else
    return std::pair(selected<Lanes, 0>(buffer, all),
                     selected<Lanes, count>(buffer, all));
}

} // namespace aie::detail

#define TILEPROOF_UNARY(name, lanes, function)                                 \
  TILEPROOF_INLINE auto name(const auto &...arguments) {                       \
    return function(aie::detail::one_operand<lanes>(arguments...));            \
  }
#define TILEPROOF_BINARY(name, lanes, function)                                \
  TILEPROOF_INLINE auto name(const auto &...arguments) {                       \
    auto [x, y] = aie::detail::two_operands<lanes>(arguments...);              \
    return function(x, y);                                                     \
  }
#define TILEPROOF_SELECT(name, lanes)                                          \
  TILEPROOF_INLINE auto name(unsigned chosen, const auto &...arguments) {      \
    auto [x, y] = aie::detail::two_operands<lanes>(arguments...);              \
    return aie::select(x, y, aie::mask<lanes>::from_uint32(chosen));           \
  }
#define TILEPROOF_LANEWISE(lanes)                                              \
  TILEPROOF_UNARY(shuffle##lanes, lanes, aie::op_none)                         \
  TILEPROOF_UNARY(abs##lanes, lanes, aie::abs)                                 \
  TILEPROOF_BINARY(add##lanes, lanes, aie::add)                                \
  TILEPROOF_BINARY(sub##lanes, lanes, aie::sub)                                \
  TILEPROOF_BINARY(max##lanes, lanes, aie::max)                                \
  TILEPROOF_BINARY(min##lanes, lanes, aie::min)                                \
  TILEPROOF_BINARY(maxdiff##lanes, lanes, aie::maxdiff)                        \
  TILEPROOF_BINARY(lt##lanes, lanes, aie::lt)                                  \
  TILEPROOF_BINARY(le##lanes, lanes, aie::le)                                  \
  TILEPROOF_BINARY(gt##lanes, lanes, aie::gt)                                  \
  TILEPROOF_BINARY(ge##lanes, lanes, aie::ge)                                  \
  TILEPROOF_SELECT(select##lanes, lanes)
TILEPROOF_LANEWISE(8)
TILEPROOF_LANEWISE(16)
TILEPROOF_LANEWISE(32)

TILEPROOF_UNARY(fpshuffle, 8, aie::op_none)
TILEPROOF_UNARY(fpshuffle16, 16, aie::op_none)
TILEPROOF_UNARY(fpabs, 8, aie::abs)
TILEPROOF_UNARY(fpneg, 8, aie::neg)
TILEPROOF_SELECT(fpselect16, 16)

// The first operand of these is whole.
#define TILEPROOF_FLOATS(name, function)                                       \
  template <aie::Vector V>                                                     \
  TILEPROOF_INLINE auto name(const V &first, const auto &...arguments) {       \
    return function(first, aie::detail::one_operand<V::size()>(arguments...)); \
  }
TILEPROOF_FLOATS(fpadd, aie::add)
TILEPROOF_FLOATS(fpsub, aie::sub)
TILEPROOF_FLOATS(fpmax, aie::max)
TILEPROOF_FLOATS(fpmin, aie::min)
TILEPROOF_FLOATS(fplt, aie::lt)
TILEPROOF_FLOATS(fpge, aie::ge)

#undef TILEPROOF_UNARY
#undef TILEPROOF_BINARY
#undef TILEPROOF_SELECT
#undef TILEPROOF_LANEWISE
#undef TILEPROOF_FLOATS

#endif

#endif
