// The element type and shape of an array in a file.

#include "Support/Files/ArrayType.h"

#include "Support/Wording.h"

#include "llvm/Support/MathExtras.h"

#include <array>

namespace tileproof {

uint64_t ArrayType::elementCount() const {
  uint64_t count = 1;
  for (uint64_t size : shape)
    count = llvm::SaturatingMultiply(count, size);
  return count;
}

uint64_t ArrayType::byteCount() const {
  return llvm::SaturatingMultiply<uint64_t>(elementCount(), elementBytes);
}

std::string describe(const ArrayType &type) {
  constexpr std::array<std::string_view, 7> kindNames = {
      "bool", "int", "uint", "float", "bfloat", "complex", "void"};
  std::string text(kindNames[static_cast<size_t>(type.kind)]);
  if (type.kind != ElementKind::Bool)
    appendText(text, uint64_t{type.elementBytes} * 8);
  text += '[';
  for (size_t i = 0; i < type.shape.size(); ++i)
    text += cat(i == 0 ? "" : ", ", type.shape[i]);
  return text + ']';
}

} // namespace tileproof
