// Moving elements between lanes.

#ifndef TILEPROOF_API_RESHAPE_H
#define TILEPROOF_API_RESHAPE_H

#include "vector.h"

namespace aie {
namespace detail {

/// Lane i is lane `source(i)` of `v`.
template <unsigned Out, typename T, unsigned N, typename Source>
TILEPROOF_INLINE vector<T, Out> rearrange(const vector<T, N> &v,
                                          Source source) {
  return vector<T, Out>::from_cells(gather<Out>(v.cells(), source));
}

/// Leaves the other lanes undefined, in a way that lets the optimiser see
/// whether they are used.
template <Vector V>
TILEPROOF_INLINE V defined_between(const V &v, unsigned first, unsigned end) {
  using Truth = integer<sizeof(cell_of<typename V::value_type>) * 8>;
  auto lane = generate<unsigned, V::size()>([](unsigned i) { return i; });
  return V::from_cells(
      convert<Truth>((lane >= first) & (lane < end)) ? v.cells() : V().cells());
}

/// Where lane i of a transposed matrix comes from.
constexpr unsigned transposed(unsigned i, unsigned rows, unsigned columns) {
  return i % rows * columns + i / rows;
}

template <typename T, unsigned N>
TILEPROOF_INLINE auto halves(const vector<T, N> &v) {
  return std::pair(v.template extract<N / 2>(0), v.template extract<N / 2>(1));
}

} // namespace detail

/// Lane i is lane i + n of `v` followed by `fill`.
template <Vector V>
TILEPROOF_INLINE V shuffle_down_fill(const V &v, const V &fill, unsigned n) {
  // Read back at a computed place, two vectors cost one unaligned load. The
  // optimiser makes a shuffle of it if the place is constant.
  auto both = detail::join(v.cells(), fill.cells());
  decltype(v.cells()) result;
  __builtin_memcpy(&result,
                   reinterpret_cast<const char *>(&both) +
                       (n < V::size() ? n : V::size()) * sizeof(result[0]),
                   sizeof(result));
  return V::from_cells(result);
}
template <Vector V>
TILEPROOF_INLINE V shuffle_down(const V &v, unsigned n) {
  return detail::defined_between(shuffle_down_fill(v, v, n), 0,
                                 n < V::size() ? V::size() - n : 0);
}
template <Vector V>
TILEPROOF_INLINE V shuffle_down_rotate(const V &v, unsigned n) {
  return shuffle_down_fill(v, v, n % V::size());
}
template <typename T, unsigned N>
TILEPROOF_INLINE vector<T, N> shuffle_down_replicate(const vector<T, N> &v,
                                                     unsigned n) {
  return shuffle_down_fill(v, broadcast<T, N>(v.get(N - 1)), n);
}

/// The first n lanes are the last of `fill`.
template <Vector V>
TILEPROOF_INLINE V shuffle_up_fill(const V &v, const V &fill, unsigned n) {
  return shuffle_down_fill(fill, v, n < V::size() ? V::size() - n : 0);
}
template <Vector V>
TILEPROOF_INLINE V shuffle_up(const V &v, unsigned n) {
  return detail::defined_between(shuffle_up_fill(v, v, n), n, V::size());
}
template <Vector V>
TILEPROOF_INLINE V shuffle_up_rotate(const V &v, unsigned n) {
  return shuffle_up_fill(v, v, n % V::size());
}
template <typename T, unsigned N>
TILEPROOF_INLINE vector<T, N> shuffle_up_replicate(const vector<T, N> &v,
                                                   unsigned n) {
  return shuffle_up_fill(v, broadcast<T, N>(v.get(0)), n);
}

template <Vector V>
TILEPROOF_INLINE V reverse(const V &v) {
  return V::from_cells(detail::permute<V::size()>(
      v.cells(), v.cells(), [](unsigned i) { return V::size() - 1 - i; }));
}

template <Vector V>
TILEPROOF_INLINE V transpose(const V &v, unsigned rows, unsigned columns) {
  return detail::rearrange<V::size()>(
      v, [=](unsigned i) { return detail::transposed(i, rows, columns); });
}

/// Every other run of `run` lanes, from the first or from the second.
template <Vector V>
TILEPROOF_INLINE auto filter_even(const V &v, unsigned run = 1) {
  return detail::rearrange<V::size() / 2>(
      v, [=](unsigned i) { return 2 * i - i % run; });
}
template <Vector V>
TILEPROOF_INLINE auto filter_odd(const V &v, unsigned run = 1) {
  return detail::rearrange<V::size() / 2>(
      v, [=](unsigned i) { return 2 * i - i % run + run; });
}

/// Takes runs of `run` lanes from each vector in turn.
template <Vector V>
TILEPROOF_INLINE std::pair<V, V> interleave_zip(const V &a, const V &b,
                                                unsigned run) {
  return detail::halves(
      detail::rearrange<2 * V::size()>(concat(a, b), [=](unsigned i) {
        return i / run % 2 * V::size() + i / (2 * run) * run + i % run;
      }));
}
template <Vector V>
TILEPROOF_INLINE std::pair<V, V> interleave_unzip(const V &a, const V &b,
                                                  unsigned run) {
  return {filter_even(concat(a, b), run), filter_odd(concat(a, b), run)};
}

/// The chip prepares these for a run that is known late.
template <typename T, unsigned N>
struct interleave_zip_mode {
  constexpr interleave_zip_mode(unsigned run) : run(run) {}
  unsigned run;
};
template <typename T, unsigned N>
struct interleave_unzip_mode {
  constexpr interleave_unzip_mode(unsigned run) : run(run) {}
  unsigned run;
};
template <typename T, unsigned N>
struct filter_mode {
  static constexpr filter_mode even(unsigned run) { return {run, false}; }
  static constexpr filter_mode odd(unsigned run) { return {run, true}; }

  unsigned run;
  bool is_odd;
};

template <typename T, unsigned N>
TILEPROOF_INLINE auto interleave_zip(const vector<T, N> &a,
                                     const vector<T, N> &b,
                                     interleave_zip_mode<T, N> mode) {
  return interleave_zip(a, b, mode.run);
}
template <typename T, unsigned N>
TILEPROOF_INLINE auto interleave_unzip(const vector<T, N> &a,
                                       const vector<T, N> &b,
                                       interleave_unzip_mode<T, N> mode) {
  return interleave_unzip(a, b, mode.run);
}
template <typename T, unsigned N>
TILEPROOF_INLINE auto filter(const vector<T, N> &v, filter_mode<T, N> mode) {
  return mode.is_odd ? filter_odd(v, mode.run) : filter_even(v, mode.run);
}

namespace detail {

/// An inner name of the API that kernels use.
template <typename T, unsigned N>
struct transpose {
  static TILEPROOF_INLINE vector<T, N> run(const vector<T, N> &v, unsigned rows,
                                           unsigned columns) {
    return aie::transpose(v, rows, columns);
  }
};

} // namespace detail
} // namespace aie

#endif
