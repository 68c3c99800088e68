// Zeroed memory between pages that fault, so that running off its ends is
// caught.

#ifndef TILEPROOF_EXEC_NATIVE_MAPPING_H
#define TILEPROOF_EXEC_NATIVE_MAPPING_H

#include <cstddef>

namespace tileproof {

class Mapping {
public:
  explicit Mapping(size_t bytes, bool isShown = false);
  Mapping(const Mapping &) = delete;
  Mapping &operator=(const Mapping &) = delete;
  ~Mapping();

  std::byte *begin() const { return whole + guardBytes; }
  std::byte *end() const { return begin() + bytes; }
  bool guards(const void *address) const;
  /// For one that `isShown`: makes the same memory appear in a part of another.
  void showAlsoAt(std::byte *place) const;

private:
  size_t guardBytes;
  size_t bytes;
  std::byte *whole;
};

} // namespace tileproof

#endif
