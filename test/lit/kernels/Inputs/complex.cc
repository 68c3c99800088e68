#include "harness.h"

#include <complex>

using Exact = std::complex<long double>;

template <typename T>
Exact exact(T z) {
  return {(long double)z.real, (long double)z.imag};
}
template <typename T>
T floored(Exact z, int shift = 0) {
  return {int64(floorl(ldexpl(z.real(), -shift))),
          int64(floorl(ldexpl(z.imag(), -shift)))};
}

void lanes() {
  auto a = any<cint16, 8>(), b = any<cint16, 8>();
  auto r = any<int16, 8>();
  LANES(aie::add(a, b), a[i] + b[i]);
  LANES(aie::conj(aie::neg(a)), -a[i].real, a[i].imag);
  LANES(aie::imag(aie::reverse(a)), a[7 - i].imag);
  LANES(a.unpack(), a[i].real, a[i].imag);
  LANES(aie::downshift(a, 3), floored<cint16>(exact(a[i]), 3));
  LANES(aie::to_fixed<cint16>(aie::to_float(a, 2), 2), a[i]);
  LANES(aie::abs_square(a, 2), int64(norm(exact(a[i]))) >> 2);
  LANES(aie::mul(a, aie::op_conj(b)).to_vector<cint32>(2),
        floored<cint32>(exact(a[i]) * conj(exact(b[i])), 2));
  LANES(aie::msc(aie::mul(r, a), b, cint16(3, -4)).to_vector<cint32>(1),
        floored<cint32>(exact(a[i]) * Exact(r[i]) - exact(b[i]) * Exact(3, -4), 1));
  EXPECT(aie::reduce_add(a.extract<2>(1)) == a[2] + a[3]);
  b = a;
  b[5].imag ^= 1;
  EXPECT(aie::neq(a, b).to_uint32() == 1 << 5);

  auto x = any<cfloat, 4>(), y = any<cfloat, 4>();
  LANES(aie::mul(x, y).to_vector(), x[i] * y[i]);
  y[0] = {3, 4};
  EXPECT(abs(exact(aie::div(x, y).to_vector().get(0)) - exact(x[0]) / Exact(3, 4)) < 1e-5);
}

void sums() {
  auto a = any<cint16, 8>(), b = any<cint16, 8>();
  aie::mmul<2, 4, 2, cint16> product;
  product.mul(a, aie::op_conj(b));
  auto entry = [&](int i) {
    Exact total;
    for (int k = 0; k < 4; ++k)
      total += exact(a[i / 2 * 4 + k]) * conj(exact(b[k * 2 + i % 2]));
    return total;
  };
  LANES(product.to_vector<cint32>(4), floored<cint32>(entry(i), 4));
  LANES((aie::sliding_mul<4, 2>(a, 1, b, 3).to_vector<cint32>(4)),
        floored<cint32>(exact(a[1]) * exact(b[3 + i]) + exact(a[2]) * exact(b[(4 + i) % 8]), 4));
}

/// A transform of 120 points has a stage of each radix.
template <typename T, typename Twiddle>
void transform(bool inverse, long double tolerance, auto... shifts) {
  constexpr int points = 120;
  auto root = [](long double turns) { return std::polar(1.0L, -2 * M_PIl * turns); };
  static Twiddle tables[4][5][24];
  int lengths[] = {2, 8, 24, 120};
  for (int stage = 0; stage < 4; ++stage)
    for (int power = 1; power < 5; ++power)
      for (int i = 0; i < 24; ++i) {
        Exact z = root(1.0L * power * i / lengths[stage]) * (sizeof...(shifts) ? 0x1p14L : 1);
        tables[stage][power][i] = {z.real(), z.imag()};
      }
  static T x[points], y[points], z[points];
  for (T &sample : x)
    sample = {int(engine() % 20001) - 10000, int(engine() % 20001) - 10000};
  auto [t2, t4, t3, t5] = tables;
  aie::fft_dit_r2_stage<60>(x, t2[1], points, shifts..., inverse, y);
  aie::fft_dit_r4_stage<15>(y, t4[2], t4[1], t4[3], points, shifts..., inverse, z);
  aie::fft_dit_r3_stage(z, t3[1], t3[2], points, 5, shifts..., inverse, y);
  aie::fft_dit_r5_stage<1>(y, t5[1], t5[2], t5[3], t5[4], points, shifts..., inverse, z);
  for (int bin = 0; bin < points; ++bin) {
    Exact wanted;
    for (int i = 0; i < points; ++i)
      wanted += exact(x[i]) * root((inverse ? -1.0L : 1.0L) * (bin * i % points) / points);
    EXPECT(abs(exact(z[bin]) - wanted) < tolerance);
  }
}

void test() {
  lanes();
  sums();
  bool inverse = engine() % 2;
  transform<cint32, cint16>(inverse, 100, 14, 14);
  transform<cfloat, cfloat>(inverse, 0.25);
}
