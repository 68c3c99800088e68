#include "harness.h"

template <typename T, int N>
void moves() {
  auto a = any<T, N>(), b = any<T, N>();
  auto both = aie::concat(a, b);
  int n = engine() % N;
  LANES(both, i < N ? a.get(i) : b.get(i - N));
  LANES(both.template extract<N / 2>(3), b.get(N / 2 + i));
  LANES(decltype(both)(both).insert(0, b), b.get(i % N));
  LANES(aie::shuffle_down_fill(a, b, n), both.get(i + n));
  LANES(aie::shuffle_up_fill(b, a, n), both.get(N + i - n));
  LANES(aie::shuffle_down_rotate(a, n), a.get((i + n) % N));
  LANES(aie::shuffle_up_replicate(a, n), a.get(std::max(i - n, 0)));
  LANES(aie::reverse(a), a.get(N - 1 - i));
  LANES(aie::filter_odd(both, 2), both.get(i / 2 * 4 + 2 + i % 2));
  LANES(aie::transpose(a, 2, N / 2), a.get(i % 2 * (N / 2) + i / 2));
  auto [low, high] = aie::interleave_zip(a, b, 1);
  LANES(aie::concat(low, high), i % 2 ? b.get(i / 2) : a.get(i / 2));
  auto [even, odd] = aie::interleave_unzip(low, high, 1);
  EXPECT(aie::equal(even, a) && aie::equal(odd, b));

  aie::mask<N> less = aie::lt(a, b);
  for (int i = 0; i < N; ++i)
    EXPECT(less.test(i) == (a.get(i) < b.get(i)));
  LANES(aie::select(a, b, ~less), std::min(a.get(i), b.get(i)));
  LANES(aie::max(a, b), std::max(a.get(i), b.get(i)));
  LANES(aie::sub(a, b), int64(a.get(i)) - int64(b.get(i)));
  int64 sum = 0, most = a.get(0);
  for (int i = 0; i < N; ++i) {
    sum += int64(a.get(i));
    most = std::max(most, int64(a.get(i)));
  }
  EXPECT(aie::reduce_add(a) == T(sum) && aie::reduce_max(a) == T(most));
}

void memory() {
  alignas(aie::vector_decl_align) int16 data[96];
  for (int i = 0; i < 96; ++i)
    data[i] = i;
  LANES(aie::load_unaligned_v<16>(data + 3), i + 3);
  LANES(aie::load_floor_v<16>(data + 21), i + 16);
  LANES(aie::cbegin_vector<16>(data)[2], i + 32);
  auto ring = aie::begin_vector_circular<32>(data, 96);
  ring += 4;
  LANES(*ring, i + 32);
  auto shape = aie::make_tensor_descriptor<int16, 16>(aie::tensor_dim(2, 1),
                                                      aie::tensor_dim(3, 2));
  auto stream = aie::make_tensor_buffer_stream(data, shape);
  for (int first : {0, 32, 64, 16, 48, 80})
    LANES(stream.pop(), first + i);
  *aie::begin_restrict_vector<16>(data + 16) = aie::zeros<int16, 16>();
  EXPECT(data[15] == 15 && data[16] == 0 && data[31] == 0 && data[32] == 32);

  // The low half of a byte comes first.
  auto bytes = any<uint8, 16>();
  auto halves = aie::load_v<32>(reinterpret_cast<const uint4 *>(&bytes));
  LANES(aie::unpack(halves), bytes[i / 2] >> i % 2 * 4 & 15);
  LANES(aie::to_float<bfloat16>(halves, 1),
        (bytes[i / 2] >> i % 2 * 4 & 15) / 2.0F);
  LANES(bytes.cast_to<int4>().unpack(),
        int8(bytes[i / 2] << (1 - i % 2) * 4) >> 4);
}

void intrinsics() {
  v16int32 a = any<int32, 16>(), b = any<int32, 16>();
  LANES(shift_bytes(a, b, 12), i < 13 ? a[i + 3] : b[i - 13]);
  LANES(sel(a, b, 0x00f0), i / 4 == 1 ? b[i] : a[i]);
  LANES(shuffle(a, b, T32_16x2_hi), i < 8 ? a[2 * i + 1] : b[2 * i - 15]);
  LANES(upd_elem(a, 5, 9), i == 5 ? 9 : ext_elem(a, i));
  LANES(v32int16(a), a[i / 2] >> i % 2 * 16);
  LANES(to_v16int32(ups_to_v16acc64(a, 4), 5), a[i] >> 1);
  LANES(broadcast_to_v16int32(extract_v2int32(a, 1)), a[2 + i % 2]);
}

void test() {
  moves<uint8, 32>();
  moves<int16, 16>();
  moves<int32, 16>();
  moves<bfloat16, 16>();
  moves<float, 8>();
  memory();
  intrinsics();
}
