// Iterators over elements and vectors in memory. A plain one is a pointer.

#ifndef TILEPROOF_API_ITERATORS_H
#define TILEPROOF_API_ITERATORS_H

#include "vector.h"

#include <array>

namespace aie {
namespace detail {

template <typename T, unsigned N>
using vector_at =
    std::conditional_t<std::is_const_v<T>,
                       const vector<std::remove_const_t<T>, N>, vector<T, N>>;

template <typename T>
TILEPROOF_INLINE T *bytes_on(T *from, int bytes) {
  return (T *)((const char *)from + bytes);
}

/// Converts to and from a vector at any element's address.
template <typename T, unsigned N>
class unaligned_ref {
  using V = std::remove_const_t<vector_at<T, N>>;

public:
  explicit unaligned_ref(T *at) : at(at) {}
  unaligned_ref(const unaligned_ref &) = default;

  TILEPROOF_INLINE operator V() const { return load_unaligned_v<N>(at); }
  TILEPROOF_INLINE unaligned_ref &operator=(const V &v) {
    v.store_unaligned(at);
    return *this;
  }
  TILEPROOF_INLINE unaligned_ref &operator=(const unaligned_ref &other) {
    return *this = V(other);
  }

private:
  T *at;
};

} // namespace detail

/// Wraps what a pointer to the same items would do.
template <typename Item>
class memory_iterator {
public:
  using value_type = std::remove_const_t<Item>;
  using difference_type = ptrdiff_t;

  memory_iterator() = default;
  template <typename T>
  explicit memory_iterator(T *first) : at(reinterpret_cast<Item *>(first)) {}

  Item &operator*() const { return *at; }
  Item *operator->() const { return at; }
  Item &operator[](ptrdiff_t n) const { return at[n]; }
  memory_iterator &operator+=(ptrdiff_t n) { return at += n, *this; }
  memory_iterator &operator-=(ptrdiff_t n) { return *this += -n; }
  memory_iterator &operator++() { return *this += 1; }
  memory_iterator &operator--() { return *this -= 1; }
  memory_iterator operator++(int) { return memory_iterator(at++); }
  memory_iterator operator--(int) { return memory_iterator(at--); }
  memory_iterator operator+(ptrdiff_t n) const {
    return memory_iterator(at + n);
  }
  memory_iterator operator-(ptrdiff_t n) const {
    return memory_iterator(at - n);
  }
  bool operator==(const memory_iterator &) const = default;

private:
  Item *at = nullptr;
};

/// Goes on at the first item after the last.
template <typename Item>
class ring_iterator {
public:
  using value_type = std::remove_const_t<Item>;
  using difference_type = ptrdiff_t;

  template <typename T>
  ring_iterator(T *first, size_t count)
      : first(reinterpret_cast<Item *>(first)), count(ptrdiff_t(count)) {}

  Item &operator*() const { return first[index]; }
  Item *operator->() const { return first + index; }
  Item &operator[](ptrdiff_t n) const { return *(*this + n); }
  ring_iterator &operator+=(ptrdiff_t n) {
    index = ((index + n) % count + count) % count;
    return *this;
  }
  ring_iterator &operator-=(ptrdiff_t n) { return *this += -n; }
  ring_iterator &operator++() { return *this += 1; }
  ring_iterator &operator--() { return *this -= 1; }
  ring_iterator operator++(int) { return std::exchange(*this, *this + 1); }
  ring_iterator operator--(int) { return std::exchange(*this, *this - 1); }
  ring_iterator operator+(ptrdiff_t n) const {
    return ring_iterator(*this) += n;
  }
  ring_iterator operator-(ptrdiff_t n) const { return *this + -n; }
  bool operator==(const ring_iterator &) const = default;

private:
  Item *first;
  ptrdiff_t count;
  ptrdiff_t index = 0;
};

template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>
class unaligned_vector_iterator {
public:
  explicit unaligned_vector_iterator(T *first) : at(first) {}

  auto operator*() const {
    if constexpr (std::is_const_v<T>)
      return load_unaligned_v<N>(at);
    else
      return detail::unaligned_ref<T, N>(at);
  }
  unaligned_vector_iterator &operator++() {
    at += sizeof(detail::vector_at<T, N>) / sizeof(T);
    return *this;
  }
  unaligned_vector_iterator operator++(int) {
    unaligned_vector_iterator before = *this;
    ++*this;
    return before;
  }
  bool operator==(const unaligned_vector_iterator &) const = default;

private:
  T *at;
};

template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>
using vector_iterator = memory_iterator<detail::vector_at<T, N>>;
template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>
using const_vector_iterator = vector_iterator<const T, N>;
template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>
using restrict_vector_iterator = vector_iterator<T, N>;
template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>
using const_restrict_vector_iterator = vector_iterator<const T, N>;
template <typename T, unsigned N, aie_dm_resource = aie_dm_resource::none>
using const_unaligned_vector_iterator = unaligned_vector_iterator<const T, N>;

inline constexpr size_t dynamic_extent = std::numeric_limits<size_t>::max();

#define TILEPROOF_RING_TYPES(prefix, kind, Element)                            \
  template <typename T, size_t = dynamic_extent,                               \
            aie_dm_resource = aie_dm_resource::none>                           \
  using prefix##kind##_iterator = ring_iterator<Element>;                      \
  template <typename T, unsigned N, size_t = dynamic_extent,                   \
            aie_dm_resource = aie_dm_resource::none>                           \
  using prefix##vector_##kind##_iterator =                                     \
      ring_iterator<detail::vector_at<Element, N>>;
TILEPROOF_RING_TYPES(, circular, T)
TILEPROOF_RING_TYPES(, random_circular, T)
TILEPROOF_RING_TYPES(const_, circular, const T)
TILEPROOF_RING_TYPES(const_, random_circular, const T)
#undef TILEPROOF_RING_TYPES

// Each `begin` has a twin, `cbegin`, that only reads. Lengths count elements.

#define TILEPROOF_VECTORS(name, iterator)                                      \
  template <unsigned N, aie_dm_resource = aie_dm_resource::none, typename T>   \
  iterator<T, N> name(T *first) {                                              \
    return iterator<T, N>(first);                                              \
  }                                                                            \
  template <unsigned N, aie_dm_resource = aie_dm_resource::none, typename T>   \
  iterator<const T, N> c##name(const T *first) {                               \
    return iterator<const T, N>(first);                                        \
  }
TILEPROOF_VECTORS(begin_vector, vector_iterator)
TILEPROOF_VECTORS(begin_restrict_vector, vector_iterator)
TILEPROOF_VECTORS(begin_unaligned_vector, unaligned_vector_iterator)
#undef TILEPROOF_VECTORS

#define TILEPROOF_RINGS(begin, kind, Element)                                  \
  template <typename T>                                                        \
  ring_iterator<Element> begin##_##kind(T *first, size_t length) {             \
    return {first, length};                                                    \
  }                                                                            \
  template <size_t Length, typename T>                                         \
  ring_iterator<Element> begin##_##kind(T *first) {                            \
    return {first, Length};                                                    \
  }                                                                            \
  template <typename T, size_t Length>                                         \
  ring_iterator<Element> begin##_##kind(T(&all)[Length]) {                     \
    return {all, Length};                                                      \
  }                                                                            \
  template <unsigned N, typename T>                                            \
  ring_iterator<detail::vector_at<Element, N>> begin##_vector_##kind(          \
      T *first, size_t length) {                                               \
    return {first, length / N};                                                \
  }                                                                            \
  template <unsigned N, size_t Length, typename T>                             \
  ring_iterator<detail::vector_at<Element, N>> begin##_vector_##kind(          \
      T *first) {                                                              \
    return {first, Length / N};                                                \
  }                                                                            \
  template <unsigned N, typename T, size_t Length>                             \
  ring_iterator<detail::vector_at<Element, N>> begin##_vector_##kind(          \
      T(&all)[Length]) {                                                       \
    return {all, Length / N};                                                  \
  }
TILEPROOF_RINGS(begin, circular, T)
TILEPROOF_RINGS(begin, random_circular, T)
TILEPROOF_RINGS(cbegin, circular, const T)
TILEPROOF_RINGS(cbegin, random_circular, const T)
#undef TILEPROOF_RINGS

template <unsigned N, aie_dm_resource = aie_dm_resource::none, typename... T>
auto begin_vectors(T *...firsts) {
  return std::tuple(begin_vector<N>(firsts)...);
}
template <unsigned N, aie_dm_resource = aie_dm_resource::none, typename... T>
auto cbegin_vectors(const T *...firsts) {
  return std::tuple(begin_vector<N>(firsts)...);
}

template <typename T>
memory_iterator<T> begin(T *first, size_t = 0) {
  return memory_iterator<T>(first);
}
template <typename T>
memory_iterator<const T> cbegin(const T *first, size_t = 0) {
  return memory_iterator<const T>(first);
}
template <typename T>
memory_iterator<T> end(T *first, size_t length) {
  return memory_iterator<T>(first + length);
}
template <typename T, size_t Length>
memory_iterator<T> end(T (&all)[Length]) {
  return memory_iterator<T>(all + Length);
}
template <typename T>
memory_iterator<const T> cend(const T *first, size_t length) {
  return memory_iterator<const T>(first + length);
}

/// Takes its steps in turn, over and over.
template <typename T, unsigned Steps>
class pattern_iterator {
public:
  pattern_iterator(T *first, std::array<ptrdiff_t, Steps> steps)
      : at(first), steps(steps) {}

  T &operator*() const { return *at; }
  T *operator->() const { return at; }
  pattern_iterator &operator++() {
    at += steps[std::exchange(next, (next + 1) % Steps)];
    return *this;
  }
  pattern_iterator operator++(int) {
    pattern_iterator before = *this;
    ++*this;
    return before;
  }
  bool operator==(const pattern_iterator &other) const {
    return at == other.at;
  }

private:
  T *at;
  std::array<ptrdiff_t, Steps> steps;
  unsigned next = 0;
};
template <typename T, unsigned Steps>
using const_pattern_iterator = pattern_iterator<const T, Steps>;

template <unsigned Steps, typename T>
pattern_iterator<T, Steps> begin_pattern(T *first, auto... steps) {
  return {first, {ptrdiff_t(steps)...}};
}
template <unsigned Steps, typename T>
pattern_iterator<const T, Steps> cbegin_pattern(const T *first, auto... steps) {
  return begin_pattern<Steps>(first, steps...);
}

} // namespace aie

#endif
