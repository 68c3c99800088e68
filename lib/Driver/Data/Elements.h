// The values of an array's elements, and the words for their places.

#ifndef TILEPROOF_DRIVER_DATA_ELEMENTS_H
#define TILEPROOF_DRIVER_DATA_ELEMENTS_H

#include "Support/Files/ArrayType.h"

#include <optional>
#include <span>

namespace tileproof::data {

/// Holds every integer of 64 bits.
using Number = long double;
using Shape = std::vector<uint64_t>;

/// Booleans, integers or real floats.
struct Elements {
  uint64_t size() const { return bytes.size() / elementBytes; }
  Number operator[](uint64_t index) const;
  /// The bits of a float's significand; 0 for an integer.
  int precision() const;
  bool isLike(const Elements &other) const {
    return kind == other.kind && elementBytes == other.elementBytes;
  }

  ElementKind kind = ElementKind::Unsigned;
  uint32_t elementBytes = 1;
  std::span<const std::byte> bytes = {};
};

/// When a result counts as what was expected.
struct Tolerance {
  /// Also if both are NaN, or if `expected` rounds to `got`.
  bool admits(Number got, Number expected) const;
  Number rounded(Number expected) const;

  double absolute = 0;
  double relative = 0;
  /// That of the results, if the expected values have another type.
  int precision = 0;
};

/// With the digits that tell floats of this precision apart.
std::string spellValue(Number value, int precision);
/// "[3, 4]".
std::string spellIndex(uint64_t flat, const Shape &shape);

/// Indices as a DMA's pattern gives them, the outermost dimension first.
struct Strided {
  int64_t offset = 0;
  std::vector<int64_t> sizes;
  std::vector<int64_t> strides;

  /// "from 0 on, with sizes [8, 8] and strides [1, 16]".
  std::string text() const;
};

/// Nothing unless the indices, in their order, are of that form.
std::optional<Strided> fitStrides(std::span<const int64_t> indices);

/// "elements [0:8, 8:16]" or the like, for flat indices in any order.
std::string spellElements(std::vector<int64_t> indices, const Shape &shape);

} // namespace tileproof::data

#endif
