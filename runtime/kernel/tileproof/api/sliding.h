// Products of coefficients with a window that slides over the data.

#ifndef TILEPROOF_API_SLIDING_H
#define TILEPROOF_API_SLIDING_H

#include "multiply.h"
#include "reshape.h"

namespace aie {

/// Lane l gains coefficient `p * CoeffStep` times element `p * DataStepX +
/// l * DataStepY`, for each point p. Both count from their starts, and wrap.
template <unsigned Lanes, unsigned Points, int CoeffStep, int DataStepX,
          int DataStepY, typename Coeff, typename Data, typename Tag = accauto>
struct sliding_mul_ops {
  using coeff_type = Coeff;
  using data_type = Data;
  using accum_type = accum<detail::product_tag<Coeff, Data, Tag>, Lanes>;

  static constexpr unsigned lanes = Lanes;
  static constexpr unsigned points = Points;

  template <Accum Acc, unsigned C, unsigned D>
  static TILEPROOF_INLINE Acc mac(Acc acc, const vector<Coeff, C> &coeff,
                                  unsigned coeff_start,
                                  const vector<Data, D> &data,
                                  unsigned data_start) {
#pragma clang loop unroll(full)
    for (unsigned p = 0; p < Points; ++p) {
      auto from = shuffle_down_rotate(data, data_start + p * DataStepX).cells();
      auto window = vector<Data, Lanes>::from_cells(detail::permute<Lanes>(
          from, from, [](unsigned l) { return l * DataStepY % D; }));
      acc = aie::mac(acc, coeff.get(coeff_start + p * CoeffStep), window);
    }
    return acc;
  }

  template <unsigned C, unsigned D>
  static TILEPROOF_INLINE accum_type mul(const vector<Coeff, C> &coeff,
                                         unsigned coeff_start,
                                         const vector<Data, D> &data,
                                         unsigned data_start) {
    return mac(accum_type::cleared(), coeff, coeff_start, data, data_start);
  }

  template <unsigned C, unsigned D>
  static TILEPROOF_INLINE accum_type negmul(const vector<Coeff, C> &coeff,
                                            unsigned coeff_start,
                                            const vector<Data, D> &data,
                                            unsigned data_start) {
    return neg(mul(coeff, coeff_start, data, data_start));
  }
};

template <unsigned Lanes, unsigned Points, int CoeffStep, int DataStepX,
          typename Coeff, typename Data, typename Tag = accauto>
using sliding_mul_x_ops =
    sliding_mul_ops<Lanes, Points, CoeffStep, DataStepX, 1, Coeff, Data, Tag>;

template <unsigned Lanes, unsigned Points, int CoeffStep, int DataStepY,
          typename Coeff, typename Data, typename Tag = accauto>
using sliding_mul_y_ops =
    sliding_mul_ops<Lanes, Points, CoeffStep, 1, DataStepY, Coeff, Data, Tag>;

template <unsigned Lanes, unsigned Points, int CoeffStep, int DataStep,
          typename Coeff, typename Data, typename Tag = accauto>
using sliding_mul_xy_ops = sliding_mul_ops<Lanes, Points, CoeffStep, DataStep,
                                           DataStep, Coeff, Data, Tag>;

template <unsigned Lanes, unsigned Points, int CoeffStep = 1, int DataStepX = 1,
          int DataStepY = DataStepX, typename Tag = accauto, Vector C, Vector D>
TILEPROOF_INLINE auto sliding_mul(const C &coeff, unsigned coeff_start,
                                  const D &data, unsigned data_start) {
  return sliding_mul_ops<Lanes, Points, CoeffStep, DataStepX, DataStepY,
                         typename C::value_type, typename D::value_type,
                         Tag>::mul(coeff, coeff_start, data, data_start);
}

template <unsigned Lanes, unsigned Points, int CoeffStep = 1, int DataStepX = 1,
          int DataStepY = DataStepX, Accum Acc, Vector C, Vector D>
TILEPROOF_INLINE Acc sliding_mac(const Acc &acc, const C &coeff,
                                 unsigned coeff_start, const D &data,
                                 unsigned data_start) {
  return sliding_mul_ops<Lanes, Points, CoeffStep, DataStepX, DataStepY,
                         typename C::value_type,
                         typename D::value_type>::mac(acc, coeff, coeff_start,
                                                      data, data_start);
}

} // namespace aie

#endif
