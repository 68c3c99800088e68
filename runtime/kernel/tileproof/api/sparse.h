// aie::sparse_vector, a matrix that is stored without its zero bytes.

#ifndef TILEPROOF_API_SPARSE_H
#define TILEPROOF_API_SPARSE_H

#include "vector.h"

#include <array>

namespace aie {

template <typename T, unsigned N = 2 * native_vector_length_v<T>>
struct sparse_vector {
  static_assert(arch::is(arch::Gen2), "AIE1 has no sparse vectors");

  using value_type = T;
  static constexpr unsigned size() { return N; }

  /// With its zeros, one column after another.
  vector<T, N> columns;
};

/// Each 64 bytes are stored as a mask of those that are not zero, then those,
/// and then padding up to a whole word.
template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>
class sparse_vector_input_buffer_stream {
public:
  using vector_type = sparse_vector<T, N>;

  sparse_vector_input_buffer_stream(const T *first)
      : at(reinterpret_cast<const uint8 *>(first)) {}

  vector_type pop() {
    std::array<uint8, sizeof(vector<T, N>)> bytes = {};
    for (unsigned first = 0; first < bytes.size(); first += 64) {
      uint64 present = 0;
      __builtin_memcpy(&present, at, sizeof(present));
      unsigned taken = sizeof(present);
      for (; present != 0; present &= present - 1)
        bytes[first + __builtin_ctzll(present)] = at[taken++];
      at += __builtin_align_up(taken, 4);
    }
    return __builtin_bit_cast(vector_type, bytes);
  }
  sparse_vector_input_buffer_stream &operator>>(vector_type &v) {
    return v = pop(), *this;
  }

private:
  const uint8 *at;
};

} // namespace aie

#endif
