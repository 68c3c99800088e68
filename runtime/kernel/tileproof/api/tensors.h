// Streams of vectors that walk through memory in several dimensions.

#ifndef TILEPROOF_API_TENSORS_H
#define TILEPROOF_API_TENSORS_H

#include "iterators.h"

namespace aie {

/// So many places, `step` vectors apart.
struct tensor_dim {
  constexpr tensor_dim(unsigned num = 1, int step = 0) : num(num), step(step) {}

  unsigned num;
  int step;
};

/// As the chip counts: `num1` increments of `inc1`, then one of `inc2`, and so
/// on round.
struct dim_2d {
  unsigned num1;
  int inc1, inc2;
};
struct dim_3d {
  unsigned num1;
  int inc1;
  unsigned num2;
  int inc2, inc3;
};

namespace detail {

/// Counts one step, and gives its increment.
template <typename Count>
constexpr TILEPROOF_INLINE int next_increment(const dim_3d &walk, Count &count1,
                                              Count &count2) {
  if (unsigned(count1) < walk.num1)
    return ++count1, walk.inc1;
  count1 = 0;
  if (unsigned(count2) < walk.num2)
    return ++count2, walk.inc2;
  count2 = 0;
  return walk.inc3;
}

constexpr dim_3d scaled(dim_3d walk, int unit) {
  return {walk.num1, walk.inc1 * unit, walk.num2, walk.inc2 * unit,
          walk.inc3 * unit};
}
constexpr dim_3d scaled(dim_2d walk, int unit) {
  return scaled({walk.num1, walk.inc1, 0, 0, walk.inc2}, unit);
}
constexpr dim_3d scaled(int increment, int unit) {
  return scaled({0, 0, 0, 0, increment}, unit);
}

/// Three dimensions make one walk, from the outermost on.
template <size_t Rank>
constexpr auto walks_of(const std::array<tensor_dim, Rank> &dims, int unit) {
  std::array<dim_3d, (Rank + 2) / 3> walks = {};
  for (size_t first = 0; first < Rank; first += 3) {
    tensor_dim middle = first + 2 < Rank ? dims[first + 1] : tensor_dim();
    tensor_dim inner = first + 1 < Rank
                           ? dims[first + 2 < Rank ? first + 2 : first + 1]
                           : tensor_dim();
    int inner_span = int(inner.num - 1) * inner.step;
    int middle_span = int(middle.num - 1) * middle.step;
    walks[first / 3] = scaled({inner.num - 1, inner.step, middle.num - 1,
                               middle.step - inner_span,
                               dims[first].step - middle_span - inner_span},
                              unit);
  }
  return walks;
}

} // namespace detail

/// Its walks are in bytes, the outermost first.
template <typename T, unsigned N, size_t Levels>
struct tensor_shape {
  std::array<dim_3d, Levels> walks;
};

#define TILEPROOF_DESCRIPTORS(suffix, unit)                                    \
  template <typename T, unsigned N, typename... Dims>                          \
  constexpr tensor_shape<T, N, (sizeof...(Dims) + 2) / 3>                      \
  make_tensor_descriptor##suffix(const Dims &...dims) {                        \
    return {detail::walks_of<sizeof...(Dims)>({dims...}, unit)};               \
  }                                                                            \
  template <typename T, unsigned N, typename... Walks>                         \
  constexpr tensor_shape<T, N, sizeof...(Walks)>                               \
  make_tensor_descriptor_from_native##suffix(const Walks &...walks) {          \
    return {{detail::scaled(walks, unit)...}};                                 \
  }
TILEPROOF_DESCRIPTORS(, sizeof(vector<T, N>))
TILEPROOF_DESCRIPTORS(_bytes, 1)
#undef TILEPROOF_DESCRIPTORS

/// Makes one walk. If there are more, it gives not vectors but a stream over
/// the rest.
template <typename Item, size_t Levels>
class tensor_stream {
public:
  TILEPROOF_INLINE tensor_stream(Item *first, const dim_3d *from) : at(first) {
    __builtin_memcpy(&walks, from, sizeof(walks));
  }

  TILEPROOF_INLINE auto pop() {
    if constexpr (Levels > 1)
      return tensor_stream<Item, Levels - 1>(advance(), &walks[1]);
    else
      return *advance();
  }
  TILEPROOF_INLINE void push(const Item &v)
    requires(Levels == 1)
  {
    *advance() = v;
  }

  TILEPROOF_INLINE tensor_stream &operator>>(std::remove_const_t<Item> &v) {
    return v = pop(), *this;
  }
  TILEPROOF_INLINE tensor_stream &operator<<(const Item &v) {
    return push(v), *this;
  }

private:
  TILEPROOF_INLINE Item *advance() {
    return std::exchange(
        at,
        detail::bytes_on(at, detail::next_increment(walks[0], count1, count2)));
  }

  Item *at;
  std::array<dim_3d, Levels> walks;
  unsigned count1 = 0;
  unsigned count2 = 0;
};

template <aie_dm_resource = aie_dm_resource::none, typename T, unsigned N,
          size_t Levels>
tensor_stream<detail::vector_at<T, N>, Levels> make_tensor_buffer_stream(
    T *first, const tensor_shape<std::remove_const_t<T>, N, Levels> &shape) {
  return {reinterpret_cast<detail::vector_at<T, N> *>(first),
          shape.walks.data()};
}
template <aie_dm_resource = aie_dm_resource::none, typename T, typename Shape>
auto make_restrict_tensor_buffer_stream(T *first, const Shape &shape) {
  return make_tensor_buffer_stream(first, shape);
}

} // namespace aie

#endif
