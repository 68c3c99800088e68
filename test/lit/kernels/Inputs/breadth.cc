// Uses much of the API on any data, in another rounding mode for each call, and
// gives the line and a hash of each result. Two compilers can so be compared.

#include <aie_api/aie.hpp>

static unsigned *next;

[[gnu::noinline]] static void hash(int line, const void *result, int bytes) {
  unsigned sum = 0;
  for (int i = 0; i < bytes; ++i)
    sum = (sum + static_cast<const unsigned char *>(result)[i]) * 2654435761U;
  *next++ = line;
  *next++ = sum;
}
#define PUT(...)                                                               \
  do {                                                                         \
    const auto result = (__VA_ARGS__);                                         \
    hash(__LINE__, &result, sizeof result);                                    \
  } while (false)

template <typename T>
static T castProduct(T a, T b, T c) {
  return T(a * b) + c;
}
static bfloat16 multiply(bfloat16 a, bfloat16 b) { return a * b; }

static void scalars(bfloat16 a, bfloat16 b, bfloat16 c, float f, int n) {
  PUT(a * b + c);
  PUT(c - a * b / (a + 3));
  PUT(-(a * b) * c);
  PUT(castProduct(a, b, c));
  PUT(multiply(a, b) + c);
  PUT((n > 0 ? a * b : a - b) + c);
  PUT((a < 0 ? 0 : a) * b + c);
  PUT((n & 1 ? n & 2 ? a : b : 0.3f) * c);
  PUT(a * b + f);
  PUT(a * 0.3);
  PUT(a * n);
  PUT(bfloat16(f));
  PUT(bfloat16(f / 3.0));
  PUT(bfloat16(n));
  PUT(bfloat16(unsigned(n)));
  PUT(int(a * 100));
  PUT(a * b < c || a == 3 || f >= b);
  auto named = a * b;
  PUT(named + c);
  PUT(named += b * c);
  PUT(named *= f);
  PUT(f += a * b);
  PUT((n %= 1000) += a);
  volatile bfloat16 kept = a;
  kept = kept * b;
  PUT(float(kept));
  constexpr bfloat16 folded = bfloat16(0.3) * bfloat16(0.7f) + 1;
  static bfloat16 table[] = {folded, 1e30f, 1e-39, 1.00390625, 256, -0.0f};
  PUT(table[n & 3] * table[4] + table[5] + bfloat16(1.0039063));
  PUT(std::max(a * b, c));
  PUT(std::numeric_limits<bfloat16>::lowest());
  PUT(aie::mac(aie::abs(a), b, aie::inv(c)));
  PUT(aie::invsqrt(f * f + 1));
  PUT(cbfloat16(a, b) * cbfloat16(b, c));
}

static void floats(aie::vector<float, 32> f) {
  aie::accum<accfloat, 32> acc(f);
  auto a = acc.to_vector<bfloat16>();
  auto b = aie::reverse(a);
  auto half = f.extract<16>(0);
  scalars(a[0], a[1], a[2], f[3], __builtin_bit_cast(int, f.get(4)));
  PUT(a);
  PUT(aie::add(a, b));
  PUT(aie::mac(acc, a, a[0] * b[0]));
  PUT(aie::mul(half, half).to_vector<float>());
  PUT(aie::max(a, b));
  PUT(aie::select(a, b, aie::lt(a, bfloat16(0))));
  PUT(aie::reduce_add(a));
  PUT(aie::reduce_max(f));
  PUT(aie::inv(a));
  PUT(aie::invsqrt(aie::abs(half)));
  PUT(aie::sqrt(aie::abs(half)));
  PUT(aie::exp2(half));
  PUT(aie::tanh(half));
  PUT(aie::sin(half));
  PUT(aie::to_fixed<int32>(half, 9));
  aie::mmul<4, 8, 4, bfloat16, bfloat16> product;
  product.mul(a, b);
  product.mac(b, a);
  PUT(product.to_vector<float>());
}

static void integers(const int *in) {
  auto words = aie::load_v<16>(in);
  auto shorts = aie::load_v<16>(in + 16).cast_to<int16>();
  auto bytes = aie::load_v<16>(in + 32).cast_to<int8>();
  PUT(aie::saturating_add(shorts, aie::reverse(shorts)));
  PUT(aie::mul(shorts, shorts).to_vector<int16>(11));
  PUT(aie::mul(words, words).to_vector<int32>(in[0] & 63));
  PUT(aie::downshift(words, 5));
  PUT(aie::reduce_add(shorts));
  PUT(aie::reduce_min(bytes));
  PUT(shorts.pack());
  PUT(bytes.extract<32>(1).unpack());
  PUT(bytes.cast_to<int4>().extract<64>(0).unpack());
  PUT(aie::transpose(bytes, 8, 8));
  PUT(aie::interleave_zip(shorts, shorts, 2).second);
  PUT(aie::shuffle_down_rotate(words, in[1] & 15));
  PUT(aie::to_float(words, 20));
  PUT(aie::sliding_mul<8, 4>(shorts.extract<16>(0), 1, shorts, 3));
  auto complexes = shorts.cast_to<cint16>();
  PUT(aie::mul(complexes, aie::op_conj(complexes)).to_vector<cint16>(16));
  aie::mmul<8, 8, 8, int8, int8> small;
  small.mul(bytes, bytes);
  PUT(small.to_vector<int16>(2));
  aie::mmul<4, 4, 8, int16, int16> large;
  large.mul(shorts.extract<16>(1), shorts);
  PUT(large.to_vector<int32>());
  PUT(ups_to_v32acc32(shorts, 3));
  PUT(shuffle(shorts, shorts, 5));
}

extern "C" void kernel(int *in, unsigned *out) {
  using enum aie::rounding_mode;
  constexpr aie::rounding_mode modes[] = {floor, ceil, conv_even,
                                          symmetric_inf};
  static unsigned calls;
  aie::set_rounding(modes[calls % 4]);
  aie::set_saturation(calls++ / 4 % 2 ? aie::saturation_mode::saturate
                                      : aie::saturation_mode::none);
  __builtin_memset(out, 0, 256 * sizeof(int));
  next = out;
  floats(aie::to_float(aie::load_v<32>(in + 64), 28));
  integers(in);
}
