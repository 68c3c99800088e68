// Buffer streams: memory read or written a vector at a time, in order.

#ifndef TILEPROOF_API_STREAMS_H
#define TILEPROOF_API_STREAMS_H

#include "block.h"
#include "iterators.h"

namespace aie {

/// Serves for reading and for writing, as do all the classes here.
template <typename T, unsigned N, typename Iterator>
class vector_stream {
public:
  using vector_type = vector<T, N>;

  vector_stream(const T *first) : at(const_cast<T *>(first)) {}

  TILEPROOF_INLINE vector_type pop() { return *at++; }
  TILEPROOF_INLINE void push(const vector_type &v) { *at++ = v; }

  TILEPROOF_INLINE vector_stream &operator>>(vector_type &v) {
    return v = pop(), *this;
  }
  TILEPROOF_INLINE vector_stream &operator<<(const vector_type &v) {
    return push(v), *this;
  }

private:
  Iterator at;
};

#define TILEPROOF_STREAM(name, iterator)                                       \
  template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>   \
  using name = vector_stream<T, N, iterator<T, N>>;                            \
  template <unsigned N, aie_dm_resource = aie_dm_resource::none, typename T>   \
  name<T, N> make_##name(const T *first) {                                     \
    return first;                                                              \
  }
TILEPROOF_STREAM(vector_input_buffer_stream, vector_iterator)
TILEPROOF_STREAM(vector_output_buffer_stream, vector_iterator)
TILEPROOF_STREAM(unaligned_vector_input_buffer_stream,
                 unaligned_vector_iterator)
TILEPROOF_STREAM(unaligned_vector_output_buffer_stream,
                 unaligned_vector_iterator)
#undef TILEPROOF_STREAM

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

#define TILEPROOF_BLOCK_STREAM(kind)                                           \
  template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>   \
  using block_vector_##kind##_buffer_stream = block_stream<T, N>;              \
  template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>   \
  using bfp_vector_##kind##_buffer_stream = block_stream<T, N>;
TILEPROOF_BLOCK_STREAM(input)
TILEPROOF_BLOCK_STREAM(output)
TILEPROOF_BLOCK_STREAM(restrict_input)
TILEPROOF_BLOCK_STREAM(restrict_output)
#undef TILEPROOF_BLOCK_STREAM

} // namespace aie

#endif
