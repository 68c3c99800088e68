// The element type and shape of an array in a file.

#ifndef TILEPROOF_SUPPORT_FILES_ARRAYTYPE_H
#define TILEPROOF_SUPPORT_FILES_ARRAYTYPE_H

#include <cstdint>
#include <string>
#include <vector>

namespace tileproof {

enum class ElementKind : uint8_t {
  Bool,
  Signed,
  Unsigned,
  Float,
  /// NumPy has no bfloat16 of its own, and saves that of ml_dtypes as `V2`.
  BFloat,
  Complex,
  /// Bytes that NumPy gives no meaning, of any size but two.
  Opaque,
};

struct ArrayType {
  ElementKind kind = ElementKind::Unsigned;
  uint32_t elementBytes = 1;
  /// Outermost first; empty for a scalar.
  std::vector<uint64_t> shape = {};

  /// These two stop at the largest uint64_t.
  uint64_t elementCount() const;
  uint64_t byteCount() const;

  bool operator==(const ArrayType &) const = default;
};

/// In NumPy's words: "int32[64, 64]".
std::string describe(const ArrayType &type);

} // namespace tileproof

#endif
