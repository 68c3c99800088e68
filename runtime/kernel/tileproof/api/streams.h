// Buffer streams: memory read or written a vector at a time, in order.

#ifndef TILEPROOF_API_STREAMS_H
#define TILEPROOF_API_STREAMS_H

#include "block.h"
#include "iterators.h"

namespace aie {

/// Serves for reading and for writing, and so does the next class.
template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>
class block_stream {
public:
  using vector_type = block_vector<T, N>;

  block_stream(const T *first)
      : at(reinterpret_cast<vector_type *>(const_cast<T *>(first))) {}

  /// Skips so many vectors.
  TILEPROOF_INLINE void seek(int count) { at += count; }
  TILEPROOF_INLINE vector_type pop() { return *at++; }
  TILEPROOF_INLINE vector_type pop_seek(int count) {
    return *std::exchange(at, at + 1 + count);
  }
  TILEPROOF_INLINE void push(const vector_type &v) { *at++ = v; }

  TILEPROOF_INLINE block_stream &operator>>(vector_type &v) {
    return v = pop(), *this;
  }
  TILEPROOF_INLINE block_stream &operator<<(const vector_type &v) {
    return push(v), *this;
  }

private:
  vector_type *at;
};

template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>
using block_vector_input_buffer_stream = block_stream<T, N>;
template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>
using block_vector_output_buffer_stream = block_stream<T, N>;
template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>
using block_vector_restrict_input_buffer_stream = block_stream<T, N>;
template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>
using block_vector_restrict_output_buffer_stream = block_stream<T, N>;

/// So many places, `step` vectors apart.
struct tensor_dim {
  constexpr tensor_dim(unsigned num = 1, int step = 0) : num(num), step(step) {}

  unsigned num;
  int step;
};

/// The outermost dimension comes first.
template <typename T, unsigned N, size_t Rank>
struct tensor_shape {
  std::array<tensor_dim, Rank> dims;
};

template <typename T, unsigned N, typename... Dims>
constexpr tensor_shape<T, N, sizeof...(Dims)>
make_tensor_descriptor(const Dims &...dims) {
  return {{dims...}};
}

/// Walks three dimensions at most. If there are more, it gives not vectors but
/// a stream over the rest.
template <typename Item, size_t Rank>
class tensor_stream {
  static constexpr size_t own = Rank < 3 ? Rank : 3;

public:
  tensor_stream(Item *first, const tensor_dim *from) : at(first) {
    for (size_t i = 0; i < Rank; ++i)
      dims[i] = from[i];
  }

  TILEPROOF_INLINE auto pop() {
    if constexpr (Rank > own)
      return tensor_stream<Item, Rank - own>(advance(), &dims[own]);
    else
      return *advance();
  }
  TILEPROOF_INLINE void push(const Item &v)
    requires(Rank == own)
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
    Item *before = at;
    for (size_t i = own; i-- > 0;) {
      at += dims[i].step;
      if (++counts[i] < dims[i].num)
        break;
      at -= ptrdiff_t(std::exchange(counts[i], 0)) * dims[i].step;
    }
    return before;
  }

  Item *at;
  std::array<tensor_dim, Rank> dims;
  std::array<unsigned, own> counts = {};
};

template <aie_dm_resource = aie_dm_resource::none, typename T, unsigned N,
          size_t Rank>
tensor_stream<detail::vector_at<T, N>, Rank> make_tensor_buffer_stream(
    T *first, const tensor_shape<std::remove_const_t<T>, N, Rank> &shape) {
  return {reinterpret_cast<detail::vector_at<T, N> *>(first),
          shape.dims.data()};
}
template <aie_dm_resource = aie_dm_resource::none, typename T, typename Shape>
auto make_restrict_tensor_buffer_stream(T *first, const Shape &shape) {
  return make_tensor_buffer_stream(first, shape);
}

} // namespace aie

#endif
