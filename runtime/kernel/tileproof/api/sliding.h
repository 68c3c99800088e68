// Products of coefficients with a window that slides over the data.

#ifndef TILEPROOF_API_SLIDING_H
#define TILEPROOF_API_SLIDING_H

#include "host.h"
#include "multiply.h"

namespace aie {
namespace detail {

/// Lane l is element `start + l * Step`, counted round and round.
template <unsigned Lanes, int Step, typename Data>
TILEPROOF_INLINE auto window(const Data &data, unsigned start) {
  return moved(data, [&]<typename T, unsigned N>(
                         const vector<T, N> &v) TILEPROOF_LAMBDA {
    auto from = shuffle_down_rotate(v, start).cells();
    return vector<T, Lanes>::from_cells(
        permute<Lanes>(from, from, [](unsigned l) { return l * Step % N; }));
  });
}

/// One coefficient in every lane.
template <unsigned Lanes, typename Coeff>
TILEPROOF_INLINE auto tap(const Coeff &coeff, unsigned index) {
  return moved(coeff, [&]<typename T, unsigned N>(const vector<T, N> &v)
                          TILEPROOF_LAMBDA {
                            return broadcast<T, Lanes>(v.get(index));
                          });
}

/// Adds two products in each lane, if it can as one instruction of the host.
template <typename Acc, typename A, typename B>
TILEPROOF_INLINE Acc mac_twice(const Acc &acc, const A &a0, const B &b0,
                               const A &a1, const B &b1) {
  if constexpr (one_of<typename Acc::lane, int32> &&
                fits_int16<lane_of<decltype(a0.operands())>> &&
                fits_int16<lane_of<decltype(b0.operands())>>) {
    auto pairs = [](auto first, auto second) TILEPROOF_LAMBDA {
      return __builtin_bit_cast(
          simd<int32, Acc::size()>,
          convert<int16>(interleave(first.operands(), second.operands())));
    };
    return Acc::from_values(
        plus(acc.values(), pair_products(pairs(a0, a1), pairs(b0, b1))));
  } else {
    return mac(mac(acc, a0, b0), a1, b1);
  }
}

/// Adds `coeff(p)` times `data(p)` for each point p.
template <unsigned Points, typename Acc, typename Coeff, typename Data>
TILEPROOF_INLINE Acc add_points(Acc acc, Coeff coeff, Data data) {
  [&]<unsigned... P>(std::integer_sequence<unsigned, P...>) TILEPROOF_LAMBDA {
    ((acc = mac_twice(acc, coeff(2 * P), data(2 * P), coeff(2 * P + 1),
                      data(2 * P + 1))),
     ...);
  }(std::make_integer_sequence<unsigned, Points / 2>());
  if constexpr (Points % 2 != 0)
    acc = mac(acc, coeff(Points - 1), data(Points - 1));
  return acc;
}

/// The products that start from zero, for a class that has `mac`.
template <typename Ops, typename Coeff, typename Data, typename Tag,
          unsigned Lanes, unsigned Points>
struct sliding_base {
  using coeff_type = Coeff;
  using data_type = Data;
  using accum_type = accum<product_tag<Coeff, Data, Tag>, Lanes>;

  static constexpr unsigned lanes = Lanes;
  static constexpr unsigned points = Points;

  static TILEPROOF_INLINE accum_type mul(const auto &...operands) {
    return Ops::mac(accum_type::cleared(), operands...);
  }
  static TILEPROOF_INLINE accum_type negmul(const auto &...operands) {
    return neg(mul(operands...));
  }
};

} // namespace detail

/// Lane l gains coefficient `p * CoeffStep` times element `p * DataStepX +
/// l * DataStepY`, for each point p. Both count from their starts, and wrap.
template <unsigned Lanes, unsigned Points, int CoeffStep, int DataStepX,
          int DataStepY, typename Coeff, typename Data, typename Tag = accauto>
struct sliding_mul_ops
    : detail::sliding_base<sliding_mul_ops<Lanes, Points, CoeffStep, DataStepX,
                                           DataStepY, Coeff, Data, Tag>,
                           Coeff, Data, Tag, Lanes, Points> {
  template <Accum Acc>
  static TILEPROOF_INLINE Acc mac(const Acc &acc, const auto &coeff,
                                  unsigned coeff_start, const auto &data,
                                  unsigned data_start) {
    return detail::add_points<Points>(
        acc,
        [&](unsigned p) TILEPROOF_LAMBDA {
          return detail::tap<Lanes>(coeff, coeff_start + p * CoeffStep);
        },
        [&](unsigned p) TILEPROOF_LAMBDA {
          return detail::window<Lanes, DataStepY>(data,
                                                  data_start + p * DataStepX);
        });
  }
};

/// Each coefficient also serves the point that mirrors its own, with the same
/// sign or the other. The right half counts down from its start.
template <unsigned Lanes, unsigned Points, int CoeffStep, int DataStepX,
          int DataStepY, typename Coeff, typename Data, typename Tag = accauto>
class sliding_mul_sym_ops {
  using Left = sliding_mul_ops<Lanes, (Points + 1) / 2, CoeffStep, DataStepX,
                               DataStepY, Coeff, Data, Tag>;
  using Right = sliding_mul_ops<Lanes, Points / 2, CoeffStep, -DataStepX,
                                DataStepY, Coeff, Data, Tag>;

public:
  using coeff_type = Coeff;
  using data_type = Data;
  using accum_type = Left::accum_type;

  static constexpr unsigned lanes = Lanes;
  static constexpr unsigned points = Points;

  template <Accum Acc>
  static TILEPROOF_INLINE Acc mac_sym(const Acc &acc, const auto &...operands) {
    return both_halves<false>(acc, operands...);
  }
  template <Accum Acc>
  static TILEPROOF_INLINE Acc mac_antisym(const Acc &acc,
                                          const auto &...operands) {
    return both_halves<true>(acc, operands...);
  }
  static TILEPROOF_INLINE accum_type mul_sym(const auto &...operands) {
    return mac_sym(accum_type::cleared(), operands...);
  }
  static TILEPROOF_INLINE accum_type mul_antisym(const auto &...operands) {
    return mac_antisym(accum_type::cleared(), operands...);
  }

private:
  template <bool Subtracts, typename Acc, typename D>
  static TILEPROOF_INLINE Acc both_halves(const Acc &acc, const auto &coeff,
                                          unsigned coeff_start, const D &left,
                                          unsigned left_start, const D &right,
                                          unsigned right_start) {
    Acc mirrored =
        Right::mac(Acc::cleared(), coeff, coeff_start, right, right_start);
    return add(Left::mac(acc, coeff, coeff_start, left, left_start),
               Subtracts ? neg(mirrored) : mirrored);
  }
  template <bool Subtracts, typename Acc>
  static TILEPROOF_INLINE Acc both_halves(const Acc &acc, const auto &coeff,
                                          unsigned coeff_start,
                                          const auto &data, unsigned left_start,
                                          unsigned right_start) {
    return both_halves<Subtracts>(acc, coeff, coeff_start, data, left_start,
                                  data, right_start);
  }
  template <bool Subtracts, typename Acc>
  static TILEPROOF_INLINE Acc both_halves(const Acc &acc, const auto &coeff,
                                          unsigned coeff_start,
                                          const auto &data, unsigned start) {
    return both_halves<Subtracts>(acc, coeff, coeff_start, data, start, data,
                                  start + (Points - 1) * DataStepX);
  }
};

/// One sliding product for each channel. The channels of a coefficient, of an
/// element and of an output lie side by side, and the starts count such groups.
template <unsigned Outputs, unsigned Channels, unsigned Points, int CoeffStep,
          int DataStepX, int DataStepY, typename Coeff, typename Data,
          typename Tag = accauto>
struct sliding_mul_ch_ops
    : detail::sliding_base<
          sliding_mul_ch_ops<Outputs, Channels, Points, CoeffStep, DataStepX,
                             DataStepY, Coeff, Data, Tag>,
          Coeff, Data, Tag, Outputs * Channels, Points> {
  static_assert(DataStepX == 1 && DataStepY == 1,
                "the API has products of channels only for data steps of 1");

  template <Accum Acc>
  static TILEPROOF_INLINE Acc mac(const Acc &acc, const auto &coeff,
                                  unsigned coeff_start, const auto &data,
                                  unsigned data_start) {
    constexpr unsigned all = Outputs * Channels;
    return detail::add_points<Points>(
        acc,
        [&](unsigned p) TILEPROOF_LAMBDA {
          return detail::window<all, 1>(
              detail::window<Channels, 1>(coeff, (coeff_start + p * CoeffStep) *
                                                     Channels),
              0);
        },
        [&](unsigned p) TILEPROOF_LAMBDA {
          return detail::window<all, 1>(data, (data_start + p) * Channels);
        });
  }
};

// `x`, `y` and `xy` say which steps through the data are given.
#define TILEPROOF_STEPS(name, x, y)                                            \
  template <unsigned Lanes, unsigned Points, int CoeffStep, int Step,          \
            typename Coeff, typename Data, typename Tag = accauto>             \
  using sliding_mul_##name =                                                   \
      sliding_mul_ops<Lanes, Points, CoeffStep, x, y, Coeff, Data, Tag>;       \
  template <unsigned Lanes, unsigned Points, int CoeffStep, int Step,          \
            typename Coeff, typename Data, typename Tag = accauto>             \
  using sliding_mul_sym_##name =                                               \
      sliding_mul_sym_ops<Lanes, Points, CoeffStep, x, y, Coeff, Data, Tag>;   \
  template <unsigned Outputs, unsigned Channels, unsigned Points,              \
            int CoeffStep, int Step, typename Coeff, typename Data,            \
            typename Tag = accauto>                                            \
  using sliding_mul_ch_##name =                                                \
      sliding_mul_ch_ops<Outputs, Channels, Points, CoeffStep, x, y, Coeff,    \
                         Data, Tag>;
TILEPROOF_STEPS(x_ops, Step, 1)
TILEPROOF_STEPS(y_ops, 1, Step)
TILEPROOF_STEPS(xy_ops, Step, Step)
#undef TILEPROOF_STEPS

#define TILEPROOF_SLIDING(suffix, Ops)                                         \
  template <unsigned Lanes, unsigned Points, int CoeffStep = 1, int X = 1,     \
            int Y = X, typename Tag = accauto, typename C, typename D>         \
  TILEPROOF_INLINE auto sliding_mul##suffix(                                   \
      const C &coeff, unsigned start, const D &data, const auto &...rest) {    \
    return Ops<Lanes, Points, CoeffStep, X, Y, typename C::value_type,         \
               typename D::value_type, Tag>::mul##suffix(coeff, start, data,   \
                                                         rest...);             \
  }                                                                            \
  template <unsigned Lanes, unsigned Points, int CoeffStep = 1, int X = 1,     \
            int Y = X, Accum Acc, typename C, typename D>                      \
  TILEPROOF_INLINE Acc sliding_mac##suffix(const Acc &acc, const C &coeff,     \
                                           unsigned start, const D &data,      \
                                           const auto &...rest) {              \
    return Ops<Lanes, Points, CoeffStep, X, Y, typename C::value_type,         \
               typename D::value_type>::mac##suffix(acc, coeff, start, data,   \
                                                    rest...);                  \
  }
TILEPROOF_SLIDING(, sliding_mul_ops)
TILEPROOF_SLIDING(_sym, sliding_mul_sym_ops)
TILEPROOF_SLIDING(_antisym, sliding_mul_sym_ops)
#undef TILEPROOF_SLIDING

template <unsigned Outputs, unsigned Channels, unsigned Points,
          int CoeffStep = 1, int X = 1, int Y = X, typename Tag = accauto,
          typename C, typename D>
TILEPROOF_INLINE auto sliding_mul_ch(const C &coeff, unsigned coeff_start,
                                     const D &data, unsigned data_start) {
  return sliding_mul_ch_ops<Outputs, Channels, Points, CoeffStep, X, Y,
                            typename C::value_type, typename D::value_type,
                            Tag>::mul(coeff, coeff_start, data, data_start);
}
template <unsigned Outputs, unsigned Channels, unsigned Points,
          int CoeffStep = 1, int X = 1, int Y = X, Accum Acc, typename C,
          typename D>
TILEPROOF_INLINE Acc sliding_mac_ch(const Acc &acc, const C &coeff,
                                    unsigned coeff_start, const D &data,
                                    unsigned data_start) {
  return sliding_mul_ch_ops<Outputs, Channels, Points, CoeffStep, X, Y,
                            typename C::value_type,
                            typename D::value_type>::mac(acc, coeff,
                                                         coeff_start, data,
                                                         data_start);
}

} // namespace aie

#endif
