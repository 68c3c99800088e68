// The bare multiplications of the first generation, such as mac16 and fpmul.

#ifndef TILEPROOF_INTRINSICS_SELECTED_PRODUCTS_H
#define TILEPROOF_INTRINSICS_SELECTED_PRODUCTS_H

#include "../api/multiply.h"
#include "selection.h"

#if __AIE_ARCH__ == 10

namespace aie::detail {

template <bool Conjugates, typename V>
TILEPROOF_INLINE auto conjugate_if(const V &v) {
  if constexpr (Conjugates)
    return op_conj(v);
  else
    return v;
}

/// The arguments are the data X with their selection, and then the coefficients
/// Z with theirs. With a `Mirror` of 1 or -1, a start in X or in another buffer
/// stands between them; its columns go backwards, and join those of X with that
/// sign. The bits of `Conjugates` are for X and for Z.
template <unsigned Lanes, int Mirror, unsigned Conjugates, typename... Each>
class selected_product {
  using Arguments = std::tuple<const Each &...>;

  static constexpr size_t z_at = [] {
    size_t at = 0;
    size_t last = 0;
    ((last = Vector<Each> ? at : last, ++at), ...);
    return last;
  }();
  using X = std::tuple_element_t<0, std::tuple<Each...>>::value_type;
  using Z = std::tuple_element_t<z_at, std::tuple<Each...>>::value_type;

  /// The multiplier takes 128 products of bytes, and fewer of wider types.
  static constexpr unsigned columns = 128 / sizeof(X) / sizeof(Z) / Lanes;
  static constexpr bool x_in_pairs = sizeof(X) == 2 && sizeof(Z) <= 2;
  static constexpr selection_form x_form = {Lanes == 16 && sizeof(X) > 1,
                                            columns > (x_in_pairs ? 2 : 1),
                                            x_in_pairs || sizeof(X) == 1};
  static constexpr selection_form z_form = {x_form.has_more_offsets,
                                            columns > 1, sizeof(Z) == 1};
  static_assert(z_at > x_form.count() &&
                    (Mirror != 0 || z_at == 1 + x_form.count()) &&
                    sizeof...(Each) == z_at + 1 + z_form.count(),
                "wrong number of arguments for this product");

public:
  template <typename Tag>
  static TILEPROOF_INLINE auto compute(const Each &...each) {
    Arguments all(each...);
    selection x = selection_at<x_form, 1>(all);
    selection z = selection_at<z_form, z_at + 1>(all);
    auto sum = accum<product_tag<X, Z, Tag>, Lanes>::cleared();
#pragma clang loop unroll(full)
    for (unsigned column = 0; column < columns; ++column) {
      auto weights = coefficients(std::get<z_at>(all), z, column);
      sum = mac(sum, data(std::get<0>(all), x, column), weights);
      if constexpr (Mirror > 0)
        sum = mac(sum, mirrored(all, x, column), weights);
      else if constexpr (Mirror < 0)
        sum = msc(sum, mirrored(all, x, column), weights);
    }
    return sum;
  }

private:
  static TILEPROOF_INLINE auto data(const auto &buffer, selection x,
                                    unsigned column) {
    return conjugate_if<Conjugates / 2>(
        rearrange<Lanes>(buffer, [&](unsigned row) TILEPROOF_LAMBDA {
          if constexpr (sizeof(X) == 1)
            return x.quartered(row, column);
          else
            return x_in_pairs ? x.paired(row, column, true)
                              : x.single(row, column);
        }));
  }

  static TILEPROOF_INLINE auto coefficients(const auto &buffer, selection z,
                                            unsigned column) {
    return conjugate_if<Conjugates % 2>(
        rearrange<Lanes>(buffer, [&](unsigned row) TILEPROOF_LAMBDA {
          // With bytes of data, each two rows serve twice.
          if constexpr (sizeof(Z) == 1)
            return z.paired(sizeof(X) == 1 ? row / 4 * 2 + row % 2 : row,
                            column, false);
          else
            return z.single(row, column);
        }));
  }

  static TILEPROOF_INLINE auto mirrored(const Arguments &all, selection y,
                                        unsigned column) {
    constexpr size_t at = 1 + x_form.count();
    constexpr bool has_buffer = buffer_at<at, Arguments>;
    static_assert(z_at == at + has_buffer + 1 + x_form.has_square,
                  "wrong number of arguments for this product");
    y.start = std::get<at + has_buffer>(all);
    y.step = -y.step;
    if constexpr (x_form.has_square)
      y.square = std::get<z_at - 1>(all);
    return data(std::get<has_buffer * at>(all), y, column);
  }
};

template <typename Tag, unsigned Lanes, int Mirror, unsigned Conjugates,
          typename... Each>
TILEPROOF_INLINE auto product_of(const Each &...each) {
  return selected_product<Lanes, Mirror, Conjugates,
                          Each...>::template compute<Tag>(each...);
}

/// Eight products of real floats, or four with a complex factor.
template <unsigned Conjugates, Vector X, typename... Rest>
TILEPROOF_INLINE auto float_product(const X &buffer, const Rest &...rest) {
  constexpr bool is_complex =
      X::is_complex() || (requires { requires Rest::is_complex(); } || ...);
  auto [x, z] = two_operands<is_complex ? 4 : 8>(buffer, rest...);
  return mul(conjugate_if<Conjugates / 2>(x), conjugate_if<Conjugates % 2>(z))
      .to_vector();
}

} // namespace aie::detail

#define TILEPROOF_KINDS(mul, negmul, mac, msc, ...)                            \
  TILEPROOF_INLINE auto mul(const auto &...arguments) {                        \
    return aie::detail::__VA_ARGS__(arguments...);                             \
  }                                                                            \
  TILEPROOF_INLINE auto negmul(const auto &...arguments) {                     \
    return aie::neg(mul(arguments...));                                        \
  }                                                                            \
  TILEPROOF_INLINE auto mac(const auto &acc, const auto &...arguments) {       \
    return aie::add(acc, mul(arguments...));                                   \
  }                                                                            \
  TILEPROOF_INLINE auto msc(const auto &acc, const auto &...arguments) {       \
    return aie::sub(acc, mul(arguments...));                                   \
  }
#define TILEPROOF_INTEGERS(conjugates, letters, l, Tag, lanes, sym, mirror)    \
  TILEPROOF_KINDS(l##mul##lanes##sym##letters, l##negmul##lanes##sym##letters, \
                  l##mac##lanes##sym##letters, l##msc##lanes##sym##letters,    \
                  product_of<Tag, lanes, mirror, conjugates>)
#define TILEPROOF_FLOATS(conjugates, letters, ...)                             \
  TILEPROOF_KINDS(fpmul##letters, fpneg_mul##letters, fpmac##letters,          \
                  fpmsc##letters, float_product<conjugates>)
// A lone `c` is for whichever factor is complex.
#define TILEPROOF_CONJUGATES(define, ...)                                      \
  define(0, , __VA_ARGS__) define(1, _nc, __VA_ARGS__)                         \
      define(2, _cn, __VA_ARGS__) define(3, _cc, __VA_ARGS__)                  \
          define(3, _c, __VA_ARGS__)
#define TILEPROOF_PRODUCTS(...)                                                \
  TILEPROOF_CONJUGATES(TILEPROOF_INTEGERS, __VA_ARGS__, , 0)                   \
  TILEPROOF_CONJUGATES(TILEPROOF_INTEGERS, __VA_ARGS__, _sym, 1)               \
  TILEPROOF_CONJUGATES(TILEPROOF_INTEGERS, __VA_ARGS__, _antisym, -1)

TILEPROOF_PRODUCTS(, acc48, 4)
TILEPROOF_PRODUCTS(, acc48, 8)
TILEPROOF_PRODUCTS(, acc48, 16)
TILEPROOF_PRODUCTS(l, acc80, 2)
TILEPROOF_PRODUCTS(l, acc80, 4)
TILEPROOF_PRODUCTS(l, acc80, 8)
TILEPROOF_CONJUGATES(TILEPROOF_FLOATS, )

#undef TILEPROOF_KINDS
#undef TILEPROOF_INTEGERS
#undef TILEPROOF_FLOATS
#undef TILEPROOF_CONJUGATES
#undef TILEPROOF_PRODUCTS

#endif

#endif
