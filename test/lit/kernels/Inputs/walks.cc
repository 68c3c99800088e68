#include <adf/intrinsics.h>
#include <aie_api/aie_types.hpp>

#include "harness.h"

alignas(aie::vector_decl_align) int32 numbers[16 * 64];

/// The stream's next vectors are those with these numbers.
void visits(auto &&stream, std::initializer_list<int> wanted) {
  for (int number : wanted)
    EXPECT(stream.pop()[0] == 16 * number);
}

void tensors() {
  using aie::tensor_dim;
  auto over = [](auto shape) { return aie::make_tensor_buffer_stream(numbers, shape); };
  visits(over(aie::make_tensor_descriptor<int32, 16>(tensor_dim(2, 1), tensor_dim(3, 4))),
         {0, 4, 8, 1, 5, 9});
  visits(over(aie::make_tensor_descriptor_from_native<int32, 16>(aie::dim_2d(2, 4, -7))),
         {0, 4, 8, 1, 5, 9});
  visits(over(aie::make_tensor_descriptor_bytes<int32, 16>(tensor_dim(3, 128))), {0, 2, 4});
  auto outer = over(aie::make_tensor_descriptor<int32, 16>(tensor_dim(2, 32), tensor_dim(2, 0),
                                                           tensor_dim(2, 8), tensor_dim(2, 1)));
  for (int first : {0, 8, 0, 8, 32, 40})
    visits(outer.pop(), {first, first + 1});
  visits(aie::make_unaligned_vector_input_buffer_stream<16>(numbers + 32), {2, 3});
}

void pointers() {
  int32 *at = numbers;
  dims_3d_t dims = dims_3d_from_steps(2, 1, 2, 10, 100);
  for (int wanted : {1, 10, 11, 100, 101, 110})
    EXPECT(*(at = add_3d_ptr(at, dims)) == wanted);
  addr_t count = 0;
  for (int wanted : {112, 107, 109})
    EXPECT(*(at = add_2d_byte(at, -20, 1, count, 8)) == wanted);
  EXPECT(*cyclic_add(numbers + 6, 5, numbers, 8) == 3);
  auto pattern = aie::begin_pattern<2>(numbers, 3, -1);
  for (int wanted : {0, 3, 2, 5})
    EXPECT(*pattern++ == wanted);
}

void loops() {
  int order = 0;
  aie::pipelined_loops<3, aie::LoopOptions{.peel_front = 1},
                       aie::LoopOptions{.peel_back = 1}>(
      3, [&](unsigned i) { order = order * 10 + 1 + i; },
      [&](unsigned i) { order = order * 10 + 7 + i; });
  EXPECT(order == 127389);
  uint64 before = aie::tile::current().cycles();
  EXPECT(get_cycles() > before);
}

/// Column n of the second matrix has n + 1 in row 2 n, and zeros elsewhere.
void sparse() {
  alignas(aie::vector_decl_align) int8 stored[24] = {};
  for (int n = 0; n < 8; ++n) {
    int8 *chunk = stored + n / 4 * 12;
    chunk[n % 4 * 2 + n / 4] = 1 << 2 * n % 8;
    chunk[8 + n % 4] = n + 1;
  }
  auto a = any<int8, 64>();
  aie::mmul<4, 16, 8, int8> product;
  product.mul(a, aie::sparse_vector_input_buffer_stream<int8, 128>(stored).pop());
  LANES(product.to_vector<int32>(), a[i / 8 * 16 + i % 8 * 2] * (i % 8 + 1));
}

void test() {
  for (int i = 0; i < 16 * 64; ++i)
    numbers[i] = i;
  tensors();
  pointers();
  loops();
  sparse();
}
