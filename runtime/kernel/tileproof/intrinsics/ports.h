// The intrinsics that reach the array: locks, the cascade and streams.

#ifndef TILEPROOF_INTRINSICS_PORTS_H
#define TILEPROOF_INTRINSICS_PORTS_H

#include "types.h"

#include <array>

namespace aie::detail {

inline constexpr unsigned cascade_bytes = TILEPROOF_CASCADE_BYTES;

/// The bytes of a lane that travel: 6 of the 8 that hold 48 bits.
template <typename V>
inline constexpr unsigned sent_bytes = V::bits() / 8 / V::size();

/// A wide value goes as several, its lowest lanes first.
template <in_register V>
TILEPROOF_INLINE void put_cascade(const V &v) {
  static_assert(V::bits() / 8 % cascade_bytes == 0,
                "this type does not fill the cascade");
  std::array<char, V::bits() / 8> packed;
  if constexpr (sizeof(V) == sizeof(packed))
    packed = __builtin_bit_cast(decltype(packed), v);
  else
    for (unsigned i = 0; i < V::size(); ++i) {
      auto lane = v.values()[i];
      __builtin_memcpy(&packed[i * sent_bytes<V>], &lane, sent_bytes<V>);
    }
  for (unsigned at = 0; at < sizeof(packed); at += cascade_bytes)
    tileproofPutCascade(&tileproofCore, &packed[at]);
}

template <in_register V>
TILEPROOF_INLINE V get_cascade() {
  static_assert(V::bits() / 8 % cascade_bytes == 0,
                "this type does not fill the cascade");
  std::array<char, V::bits() / 8> packed;
  for (unsigned at = 0; at < sizeof(packed); at += cascade_bytes)
    tileproofGetCascade(&tileproofCore, &packed[at]);
  if constexpr (sizeof(V) == sizeof(packed))
    return __builtin_bit_cast(V, packed);
  else
    return V::from_values(
        generate<typename V::lane, V::size()>([&](unsigned i) {
          typename V::lane lane = 0;
          __builtin_memcpy(&lane, &packed[i * sent_bytes<V>], sent_bytes<V>);
          return lane;
        }));
}

/// A scalar is one word: an integer's value, or a float's bits.
template <typename T>
TILEPROOF_INLINE void put_stream(unsigned port, const T &value, bool is_last) {
  if constexpr (Vector<T>) {
    auto words = value.template cast_to<uint32>();
    for (unsigned i = 0; i < words.size(); ++i)
      tileproofPutStream(&tileproofCore, port, words[i]);
  } else if constexpr (std::is_same_v<T, float>) {
    tileproofPutStream(&tileproofCore, port, __builtin_bit_cast(uint32, value));
  } else {
    static_assert(std::is_integral_v<T> && sizeof(T) <= 4,
                  "a stream takes vectors, floats and 32-bit integers");
    tileproofPutStream(&tileproofCore, port, value);
  }
  if (is_last)
    tileproofEndPacket(&tileproofCore, port);
}

/// The top bit makes the number of ones odd.
inline unsigned with_parity(unsigned word) {
  return word | unsigned(!__builtin_parity(word)) << 31;
}

template <typename T>
TILEPROOF_INLINE T get_stream(unsigned port) {
  std::array<uint32, sizeof(T) / 4> words;
  for (uint32 &word : words)
    word = tileproofGetStream(&tileproofCore, port);
  return __builtin_bit_cast(T, words);
}

} // namespace aie::detail

inline unsigned packet_header(unsigned id, unsigned type) {
  return aie::detail::with_parity((id & 31) | (type & 7) << 12 |
                                  tileproofCore.row << 16 |
                                  tileproofCore.column << 21);
}
inline unsigned ctrl_packet_header(unsigned address, unsigned words,
                                   unsigned operation, unsigned reply_id) {
  return aie::detail::with_parity(
      (address & 0xfffff) | ((words - 1) & 3) << 20 | (operation & 3) << 22 |
      (reply_id & 31) << 24);
}

/// A last argument that is zero makes any of these do nothing.
inline void release(int lock, int value, int enabled = 1) {
  if (enabled)
    tileproofRelease(&tileproofCore, lock, value);
}

template <aie::detail::in_register V>
TILEPROOF_INLINE void put_mcd(const V &v, int enabled = 1) {
  if (enabled)
    aie::detail::put_cascade(v);
}

#if __AIE_ARCH__ == 10

inline void acquire(int lock, int value) {
  tileproofAcquireEqual(&tileproofCore, lock, value);
}

template <typename V = v8acc48>
TILEPROOF_INLINE V get_scd() {
  return aie::detail::get_cascade<V>();
}

template <typename T>
TILEPROOF_INLINE void put_ms(int port, const T &value, int last = 0) {
  aie::detail::put_stream(port, value, last);
}
inline void put_ms_packet_header(int port, int last, unsigned id,
                                 unsigned type) {
  put_ms(port, packet_header(id, type), last);
}
inline void put_ms_packet_header(int port, unsigned id, unsigned type) {
  put_ms(port, packet_header(id, type));
}
inline void put_ms_ctrl_packet_header(int port, int last, unsigned address,
                                      unsigned words, unsigned operation,
                                      unsigned reply_id) {
  put_ms(port, ctrl_packet_header(address, words, operation, reply_id), last);
}
inline void put_ms_ctrl_packet_header(int port, unsigned address,
                                      unsigned words, unsigned operation,
                                      unsigned reply_id) {
  put_ms(port, ctrl_packet_header(address, words, operation, reply_id));
}
inline int get_ss(int port) { return aie::detail::get_stream<int>(port); }
inline float getf_ss(int port) { return aie::detail::get_stream<float>(port); }

#else

inline void acquire_equal(int lock, int value, int enabled = 1) {
  if (enabled)
    tileproofAcquireEqual(&tileproofCore, lock, value);
}
inline void acquire_greater_equal(int lock, int value, int enabled = 1) {
  if (enabled)
    tileproofAcquireAtLeast(&tileproofCore, lock, value);
}

template <typename T>
TILEPROOF_INLINE void put_ms(const T &value, int last = 0) {
  aie::detail::put_stream(0, value, last);
}
inline void put_ms_packet_header(int last, unsigned id, unsigned type) {
  put_ms(packet_header(id, type), last);
}
inline void put_ms_packet_header(unsigned id, unsigned type) {
  put_ms(packet_header(id, type));
}
inline void put_ms_ctrl_packet_header(int last, unsigned address,
                                      unsigned words, unsigned operation,
                                      unsigned reply_id) {
  put_ms(ctrl_packet_header(address, words, operation, reply_id), last);
}
inline void put_ms_ctrl_packet_header(unsigned address, unsigned words,
                                      unsigned operation, unsigned reply_id) {
  put_ms(ctrl_packet_header(address, words, operation, reply_id));
}
inline int get_ss() { return aie::detail::get_stream<int>(0); }
inline int get_ss_int() { return get_ss(); }
inline unsigned get_ss_uint() { return aie::detail::get_stream<unsigned>(0); }
inline float get_ss_float() { return aie::detail::get_stream<float>(0); }

#define TILEPROOF_GETS(n, T)                                                   \
  template <typename V = v##n##T>                                              \
  TILEPROOF_INLINE V get_scd_v##n##T(int enabled = 1) {                        \
    return enabled ? aie::detail::get_cascade<V>() : V::cleared();             \
  }                                                                            \
  template <typename V = v##n##T>                                              \
  TILEPROOF_INLINE V get_ss_v##n##T() {                                        \
    return aie::detail::get_stream<V>(0);                                      \
  }
TILEPROOF_VECTOR_TYPES(TILEPROOF_GETS)
TILEPROOF_ACCUM_TYPES(TILEPROOF_GETS)
#undef TILEPROOF_GETS

#endif

#endif
