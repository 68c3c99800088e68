// The id of an xclbin.

#ifndef TILEPROOF_XRT_XRT_UUID_H
#define TILEPROOF_XRT_XRT_UUID_H

#include <xrt/detail/common.h>

namespace xrt {

class TILEPROOF_XRT_PUBLIC uuid {
public:
  using bytes_type = unsigned char[16];

  uuid() = default;
  uuid(const bytes_type from) { std::memcpy(bytes, from, sizeof bytes); }
  explicit uuid(const std::string &text);
  /// Because this one is written out, a function returns a uuid through memory.
  uuid(const uuid &other) : uuid(other.bytes) {}
  uuid &operator=(const uuid &) = default;

  const bytes_type &get() const { return bytes; }
  std::string to_string() const;

  operator bool() const { return *this != uuid(); }
  bool operator==(const uuid &other) const { return order(other) == 0; }
  bool operator!=(const uuid &other) const { return order(other) != 0; }
  bool operator<(const uuid &other) const { return order(other) < 0; }

private:
  int order(const uuid &other) const {
    return std::memcmp(bytes, other.bytes, sizeof bytes);
  }

  bytes_type bytes = {};
};

} // namespace xrt

#endif
