// For kernels that compare the API with scalar code. call.mlir runs `test` 16
// times, each time on other random data; a difference prints its line and
// crashes the core.

#include <aie_api/aie.hpp>

#include <random>

inline std::mt19937_64 engine(7);

#define EXPECT(...) expect((__VA_ARGS__), __LINE__)
/// Lane `i` of the vector is the expression.
#define LANES(vector, ...)                                                     \
  do {                                                                         \
    const auto got = (vector);                                                 \
    for (int i = 0; i < int(got.size()); ++i)                                  \
      EXPECT(got.get(i) == decltype(got.get(i))(__VA_ARGS__));                 \
  } while (false)

inline void expect(bool holds, int line) {
  if (holds)
    return;
  fprintf(stderr, "line %d does not hold\n", line);
  abort();
}

/// Floats are whole numbers, so that sums of their products are exact. Integers
/// are often at the ends of their range.
template <typename T, unsigned N>
[[gnu::noinline]] aie::vector<T, N> any() {
  auto v = aie::zeros<T, N>();
  for (unsigned i = 0; i < N; ++i)
    if constexpr (v.is_complex())
      v.set(__builtin_bit_cast(T, any<typename T::component, 2>()), i);
    else if constexpr (v.is_floating_point())
      v.set(T(int(engine() % 31) - 15), i);
    else
      v.set(T(int(engine() % 4 ? engine()
                               : (1ULL << (v.type_bits() - 1)) - engine() % 2)),
            i);
  return v;
}

void test();

extern "C" void kernel(int *, int *out) {
  test();
  __builtin_memset(out, 0, 256 * sizeof(int));
}
