// The arithmetic of a product of two small row-major matrices, for a host whose
// registers have `Bytes` bytes. No result depends on that width.

#ifndef TILEPROOF_API_MATRIX_H
#define TILEPROOF_API_MATRIX_H

#include "host.h"
#include "multiply.h"

namespace aie::detail {

/// Works on a sum whose lanes are in an order of its own. Each of the host's
/// registers holds the same four columns of several rows, so that all its
/// blocks take the same part of the second matrix, and each has its own part of
/// the first at hand. Floats rather stay in rows of eight: with AVX2 a load
/// then gives a row its number of the first matrix, and with AVX-512 two
/// registers share each row of the second.
template <unsigned M, unsigned K, unsigned N, unsigned Bytes, bool Floats>
class matrix_product {
  static constexpr unsigned piece = M * N < Bytes / 4 ? M * N : Bytes / 4;
  static constexpr bool by_rows =
      Floats && K == 8 && M % 2 == 0 &&
      (piece == 8 ? N % 8 == 0 : piece == 16 && N == 8);

  /// The row-major index of what a lane holds.
  static constexpr unsigned element(unsigned lane) {
    constexpr unsigned blocks = piece / 4;
    if constexpr (by_rows || N < 4 || M < blocks) {
      return lane;
    } else {
      constexpr unsigned apart = K < 8 && M >= blocks * 8 / K ? 8 / K : 1;
      unsigned group = lane / piece / (N / 4);
      unsigned row =
          (group / apart * blocks + lane % piece / 4) * apart + group % apart;
      return row * N + lane / piece % (N / 4) * 4 + lane % 4;
    }
  }
  static constexpr lane_map<M * N> elements{element};
  static constexpr auto places = [] {
    lane_map<M * N> inverse = elements;
    for (unsigned lane = 0; lane < M * N; ++lane)
      inverse.from[elements.from[lane]] = lane;
    return inverse;
  }();
  static constexpr unsigned pieces = M * N / piece;

  /// Where a lane of a piece finds its two factors of index `k`.
  static constexpr int in_a(unsigned part, unsigned lane, unsigned k) {
    return elements.from[part * piece + lane] / N * K + k;
  }
  static constexpr int in_b(unsigned part, unsigned lane, unsigned k) {
    return k * N + elements.from[part * piece + lane] % N;
  }

  template <unsigned Count>
  using counting = std::make_integer_sequence<unsigned, Count>;
  template <typename T>
  struct in_pieces {
    simd<T, piece> each[pieces];
  };

public:
  template <typename T>
  using sums = simd<T, M * N>;

  template <typename T>
  static TILEPROOF_INLINE sums<T> from_rows(sums<T> rows) {
    return shuffle_by<elements>(rows, rows, counting<M * N>());
  }
  template <typename T>
  static TILEPROOF_INLINE sums<T> to_rows(sums<T> sum) {
    return shuffle_by<places>(sum, sum, counting<M * N>());
  }

  /// Serves any types. Integers wrap, and floats are added by rising index.
  template <typename Lane, typename A, typename B>
  static TILEPROOF_INLINE sums<Lane> add(sums<Lane> sum, simd<A, M * K> a,
                                         simd<B, K * N> b) {
    auto parts = __builtin_bit_cast(in_pieces<Lane>, sum);
    [&]<unsigned... I>(std::integer_sequence<unsigned, I...>) TILEPROOF_LAMBDA {
      (gain(parts.each[I % pieces],
            shuffle_by<lanes_in(in_a, I)>(a, a, counting<piece>()),
            shuffle_by<lanes_in(in_b, I)>(b, b, counting<piece>())),
       ...);
    }(counting<K * pieces>());
    return __builtin_bit_cast(sums<Lane>, parts);
  }

  /// Takes the bits of bfloat16 matrices, and subnormal numbers for zero.
  static TILEPROOF_INLINE sums<float>
  add_bfloats(sums<float> sum, simd<uint16, M * K> a, simd<uint16, K * N> b) {
    auto parts = __builtin_bit_cast(in_pieces<float>, sum);
    [&]<unsigned... I>(std::integer_sequence<unsigned, I...>) TILEPROOF_LAMBDA {
      ((parts.each[I % pieces] = add_exact_product(
            parts.each[I % pieces], first_factors<I>(a), second_factors<I>(b))),
       ...);
    }(counting<K * pieces>());
    return __builtin_bit_cast(sums<float>, parts);
  }

  template <typename A, typename B>
  static constexpr bool takes_pairs =
      K % 2 == 0 && fits_int16<A> && fits_int16<B>;

  /// Makes two steps at once. The second factors are first shifted down by
  /// `Shift` bits.
  template <unsigned Shift = 0, typename A, typename B>
  static TILEPROOF_INLINE sums<int32>
  add_pairs(sums<int32> sum, simd<A, M * K> a, simd<B, K * N> b) {
    using Half = integer<16, is_signed_v<B>>;
    auto pairs = __builtin_bit_cast(simd<int32, M * K / 2>, convert<int16>(a));
    auto parts = __builtin_bit_cast(in_pieces<uint32>, sum);
    [&]<unsigned... I>(std::integer_sequence<unsigned, I...>) TILEPROOF_LAMBDA {
      ((parts.each[I % pieces] += as_piece<uint32>(pair_products(
            permute_in_blocks<pairs_in_a(I), unchanged>(pairs),
            as_piece<int32>(
                __builtin_bit_cast(
                    simd<Half, 2 * piece>,
                    permute_in_blocks<pairs_in_b<2 / sizeof(B)>(I), unchanged>(
                        b)) >>
                Half(16 - 8 * sizeof(B) + Shift))))),
       ...);
    }(counting<K / 2 * pieces>());
    return __builtin_bit_cast(sums<int32>, parts);
  }

private:
  // A turn is one step for one piece, and the pieces take their turns in a
  // ring: the host then works on several sums at once.

  using factor_index = int(unsigned part, unsigned lane, unsigned k);

  static constexpr auto lanes_in(factor_index in, unsigned turn) {
    return lane_map<piece>(
        [=](unsigned i) { return in(turn % pieces, i, turn / pieces); });
  }
  /// One shuffle both picks a bfloat16 and puts zeros below it.
  static constexpr auto floats_in(factor_index in, unsigned turn) {
    return lane_map<2 * piece>([=](unsigned i) {
      return i % 2 ? in(turn % pieces, i / 2, turn / pieces) : -1;
    });
  }
  template <unsigned Turn>
  static TILEPROOF_INLINE simd<float, piece>
  first_factors(simd<uint16, M * K> a) {
    if constexpr (by_rows && piece == 8) {
      constexpr unsigned index = in_a(Turn % pieces, 0, Turn / pieces);
      // Half of each of two rows, which a host widens in one step.
      constexpr lane_map<16> rows(
          [](unsigned i) { return index / 16 * 16 + i; });
      constexpr lane_map<16> halves([](unsigned i) {
        return i % 2 ? i / 8 * 8 + (index & 4) + i / 2 % 4 : 16;
      });
      constexpr lane_map<8> spread(
          [](unsigned) { return (index & 8) / 2 + index % 4; });
      simd<float, 8> floats = as_piece<float>(
          shuffle_by<halves>(clear_tiny(shuffle_by<rows>(a, a, counting<16>())),
                             simd<uint16, 16>(), counting<16>()));
      return shuffle_by<spread>(floats, floats, counting<8>());
    } else {
      return as_piece<float>(
          permute_in_blocks<floats_in(in_a, Turn), clear_tiny>(a));
    }
  }
  template <unsigned Turn>
  static TILEPROOF_INLINE simd<float, piece>
  second_factors(simd<uint16, K * N> b) {
    if constexpr (by_rows && piece == 16) {
      // Four rows are cleared and widened at once, in two halves.
      constexpr unsigned row = Turn / pieces;
      constexpr lane_map<32> rows([](unsigned i) { return row / 4 * 32 + i; });
      constexpr auto half = [](unsigned first) {
        return lane_map<32>([=](unsigned i) {
          return i % 2 ? i / 8 * 8 + first + i / 2 % 4 : 32;
        });
      };
      constexpr lane_map<16> twice(
          [](unsigned i) { return i / 4 % 2 * 16 + row % 4 * 4 + i % 4; });
      simd<uint16, 32> cells =
          clear_tiny(shuffle_by<rows>(b, b, counting<32>()));
      simd<uint16, 32> zeros = {};
      return shuffle_by<twice>(opaque(as_piece<float>(shuffle_by<half(0)>(
                                   cells, zeros, counting<32>()))),
                               opaque(as_piece<float>(shuffle_by<half(4)>(
                                   cells, zeros, counting<32>()))),
                               counting<16>());
    } else {
      return as_piece<float>(
          permute_in_blocks<floats_in(in_b, Turn), clear_tiny>(b));
    }
  }
  static constexpr auto pairs_in_a(unsigned turn) {
    return lane_map<piece>([=](unsigned i) {
      return in_a(turn % pieces, i, turn / pieces * 2) / 2;
    });
  }
  /// A byte is taken twice, so that a shift can extend it.
  template <unsigned Copies>
  static constexpr auto pairs_in_b(unsigned turn) {
    return lane_map<2 * piece * Copies>([=](unsigned i) {
      return in_b(turn % pieces, i / Copies / 2,
                  turn / pieces * 2 + i / Copies % 2);
    });
  }

  template <typename T, typename Lanes>
  static TILEPROOF_INLINE simd<T, piece> as_piece(Lanes lanes) {
    return __builtin_bit_cast(simd<T, piece>, lanes);
  }

  template <typename Lane, typename A, typename B>
  static TILEPROOF_INLINE void gain(simd<Lane, piece> &part, simd<A, piece> a,
                                    simd<B, piece> b) {
    if constexpr (floating<Lane>)
      part += a * b;
    else
      part = plus(part, product<Lane>(a, b));
  }
};

/// Hosts multiply 16-bit numbers fastest into 32 bits. So the latest products
/// of an accumulator with 64-bit lanes wait in two such sums, which together
/// give the exact one.
template <typename Product>
class deferred_products {
  using words = Product::template sums<int32>;
  using wide = Product::template sums<int64>;

public:
  /// So many products of 16 bits by 8 fit in 32.
  static constexpr unsigned most_terms = 256;

  TILEPROOF_INLINE explicit deferred_products(wide sum)
      : wrapped(convert<int32>(sum)) {}

  template <unsigned Terms, typename Left, typename Right>
  TILEPROOF_INLINE void add(wide &sum, Left a, Right b) {
    wrapped = Product::add_pairs(wrapped, a, b);
    if constexpr (sizeof(b[0]) > 1)
      coarse = Product::template add_pairs<8>(coarse, a, b);
    terms += Terms;
    if (__builtin_expect(terms % most_terms == 0, false)) {
      sum = added_to(sum);
      coarse = 0;
    }
  }

  TILEPROOF_INLINE wide added_to(wide sum) const {
    words rest =
        minus(minus(wrapped, convert<int32>(sum)), times(coarse, words(256)));
    return plus(sum, convert<int64>(coarse) * 256 + convert<int64>(rest));
  }

  /// Where nothing else is asked for, the optimiser drops all else.
  TILEPROOF_INLINE words low_words() const { return wrapped; }

private:
  /// The whole sum's lowest 32 bits.
  [[gnu::packed]] words wrapped;
  /// The latest products without the lower byte of their second factors.
  [[gnu::packed]] words coarse = {};
  unsigned terms = 0;
};

/// An accumulator that gains one matrix product after another. Only its first
/// member stands for something on the chip.
template <typename Acc, unsigned M, unsigned K, unsigned N,
          unsigned Bytes = host_bytes>
class product_sum {
  using lane = Acc::lane;
  using Product = matrix_product<M, K, N, Bytes, floating<lane>>;
  static constexpr bool defers = one_of<lane, int64>;

public:
  TILEPROOF_INLINE explicit product_sum(const Acc &first)
      : product_sum(Product::from_rows(first.values())) {}

  template <typename Left, typename Right>
  TILEPROOF_INLINE void add(const Left &a, const Right &b) {
    constexpr bool in_pairs =
        Product::template takes_pairs<lane_of<decltype(a.operands())>,
                                      lane_of<decltype(b.operands())>>;
    if constexpr (floating<lane>)
      approximate(tileproofMatrixSum);
    simd<lane, M * N> next = sum;
    if constexpr (one_of<Left, vector<bfloat16, M * K>> &&
                  one_of<Right, vector<bfloat16, K * N>>) {
      sum = Product::add_bfloats(next, a.cells(), b.cells());
    } else if constexpr (in_pairs && one_of<lane, int32>) {
      sum = Product::add_pairs(next, a.operands(), b.operands());
    } else if constexpr (in_pairs && defers &&
                         K <= deferred_products<Product>::most_terms) {
      latest.template add<K>(next, a.operands(), b.operands());
      sum = next;
    } else {
      *this = product_sum(Product::add(settled(), a.operands(), b.operands()));
    }
  }

  /// Its floats may be subnormal.
  TILEPROOF_INLINE Acc raw_total() const {
    return Acc::from_values(Product::to_rows(settled()));
  }
  TILEPROOF_INLINE Acc total() const {
    return Acc::from_values(flush(raw_total().values()));
  }

  template <typename T>
  TILEPROOF_INLINE auto to_vector(int shift) const {
    if constexpr (defers && element<T> && !floating<T>)
      if (shift == 0 && get_saturation() == saturation_mode::none)
        return vector<T, M * N>::from_values(
            convert<value_of<T>>(Product::to_rows(latest.low_words())));
    return (one_of<T, bfloat16> ? raw_total() : total())
        .template to_vector<T>(shift);
  }

private:
  struct nothing {
    explicit nothing(simd<lane, M * N>) {}
  };

  TILEPROOF_INLINE explicit product_sum(simd<lane, M * N> lanes)
      : sum(lanes), latest(lanes) {}

  TILEPROOF_INLINE simd<lane, M * N> settled() const {
    if constexpr (defers)
      return latest.added_to(sum);
    else
      return sum;
  }

  [[gnu::packed]] simd<lane, M * N> sum;
  [[no_unique_address]]
  std::conditional_t<defers, deferred_products<Product>, nothing> latest;
};

/// Complex matrices take one product of whole vectors for each step.
template <typename Acc, unsigned M, unsigned K, unsigned N, unsigned Bytes>
  requires(Acc::is_complex())
class product_sum<Acc, M, K, N, Bytes> {
public:
  TILEPROOF_INLINE explicit product_sum(const Acc &first) : sum(first) {}

  template <typename Left, typename Right>
  TILEPROOF_INLINE void add(const Left &a, const Right &b) {
    if constexpr (Acc::is_floating_point())
      approximate(tileproofMatrixSum);
    for (unsigned k = 0; k < K; ++k)
      sum = mac(sum,
                lanes_of<M * N>(a, [=](unsigned i) { return i / N * K + k; }),
                lanes_of<M * N>(b, [=](unsigned i) { return k * N + i % N; }));
  }

  TILEPROOF_INLINE Acc total() const { return sum; }
  template <typename T>
  TILEPROOF_INLINE auto to_vector(int shift) const {
    return sum.template to_vector<T>(shift);
  }

private:
  Acc sum;
};

} // namespace aie::detail

#endif
