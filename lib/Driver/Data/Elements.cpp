#include "Driver/Data/Elements.h"

#include "Support/Wording.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/Format.h"

#include <bit>
#include <cmath>
#include <cstring>

namespace tileproof::data {
namespace {

template <typename Type>
Type loadAs(const std::byte *from) {
  Type value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <typename Signed>
Number loadInteger(const std::byte *from, bool isSigned) {
  return isSigned ? Number(loadAs<Signed>(from))
                  : Number(loadAs<std::make_unsigned_t<Signed>>(from));
}

std::string spellList(const std::vector<int64_t> &numbers) {
  std::string text;
  for (int64_t number : numbers)
    text += cat(text.empty() ? "" : ", ", number);
  return cat("[", text, "]");
}

Shape indexOf(uint64_t flat, const Shape &shape) {
  Shape index(std::max<size_t>(shape.size(), 1));
  for (size_t d = index.size(); d-- > 1; flat /= shape[d])
    index[d] = flat % shape[d];
  index.front() = flat;
  return index;
}

/// Empty unless the sorted indices fill a box.
std::string spellBox(const std::vector<int64_t> &indices, const Shape &shape) {
  Shape low = indexOf(indices.front(), shape);
  Shape high = low;
  for (int64_t flat : indices)
    for (auto [d, each] : llvm::enumerate(indexOf(flat, shape))) {
      low[d] = std::min(low[d], each);
      high[d] = std::max(high[d], each);
    }
  uint64_t volume = 1;
  std::string text;
  for (auto [first, last] : llvm::zip(low, high)) {
    volume *= last - first + 1;
    text += cat(text.empty() ? "" : ", ", first,
                first == last ? "" : cat(":", last + 1));
  }
  return volume == indices.size() ? cat("[", text, "]") : "";
}

} // namespace

Number Elements::operator[](uint64_t index) const {
  const std::byte *from = bytes.data() + index * elementBytes;
  if (kind == ElementKind::BFloat)
    return std::bit_cast<float>(uint32_t{loadAs<uint16_t>(from)} << 16);
  bool isFloat = kind == ElementKind::Float;
  bool isSigned = kind == ElementKind::Signed;
  switch (elementBytes) {
  case 1:
    return loadInteger<int8_t>(from, isSigned);
  case 2:
    return isFloat ? llvm::APFloat(llvm::APFloat::IEEEhalf(),
                                   llvm::APInt(16, loadAs<uint16_t>(from)))
                         .convertToFloat()
                   : loadInteger<int16_t>(from, isSigned);
  case 4:
    return isFloat ? loadAs<float>(from) : loadInteger<int32_t>(from, isSigned);
  default:
    return isFloat ? loadAs<double>(from)
                   : loadInteger<int64_t>(from, isSigned);
  }
}

int Elements::precision() const {
  if (kind != ElementKind::Float)
    return kind == ElementKind::BFloat ? 8 : 0;
  if (elementBytes == 2)
    return 11;
  return elementBytes == 4 ? 24 : 53;
}

Number Tolerance::rounded(Number expected) const {
  auto value = static_cast<double>(expected);
  if (precision == 0 || precision >= 53 || !std::isfinite(value))
    return expected;
  // To nearest, ties to even.
  int dropped = 53 - precision;
  auto bits = std::bit_cast<uint64_t>(value);
  bits += (uint64_t{1} << (dropped - 1)) - 1 + (bits >> dropped & 1);
  return std::bit_cast<double>(bits >> dropped << dropped);
}

bool Tolerance::admits(Number got, Number expected) const {
  if (got == expected)
    return true;
  if (!std::isfinite(expected))
    return std::isnan(expected) && std::isnan(got);
  return std::abs(got - expected) <= absolute + relative * std::abs(expected) ||
         got == rounded(expected);
}

std::string spellValue(Number value, int precision) {
  std::string text;
  int digits = precision == 0 ? 20 : precision * 3 / 10 + 2;
  llvm::raw_string_ostream(text) << llvm::format("%.*Lg", digits, value);
  return text;
}

std::string spellIndex(uint64_t flat, const Shape &shape) {
  Shape index = indexOf(flat, shape);
  return spellList({index.begin(), index.end()});
}

std::string Strided::text() const {
  return cat("from ", offset, " on, with sizes ", spellList(sizes),
             " and strides ", spellList(strides));
}

std::optional<Strided> fitStrides(std::span<const int64_t> indices) {
  if (indices.empty())
    return std::nullopt;
  Strided found = {indices.front(), {}, {}};
  std::vector<int64_t> starts(indices.begin(), indices.end());
  while (starts.size() > 1) {
    int64_t stride = starts[1] - starts[0];
    size_t size = 2;
    while (size < starts.size() && starts[size] - starts[size - 1] == stride)
      ++size;
    if (starts.size() % size != 0)
      return std::nullopt;
    std::vector<int64_t> outer;
    for (size_t i = 0; i < starts.size(); ++i)
      if (i % size == 0)
        outer.push_back(starts[i]);
      else if (starts[i] - starts[i - 1] != stride)
        return std::nullopt;
    found.sizes.insert(found.sizes.begin(), static_cast<int64_t>(size));
    found.strides.insert(found.strides.begin(), stride);
    starts = std::move(outer);
  }
  return found;
}

std::string spellElements(std::vector<int64_t> indices, const Shape &shape) {
  llvm::sort(indices);
  indices.erase(llvm::unique(indices), indices.end());
  if (indices.size() == 1)
    return cat("element ", spellIndex(indices.front(), shape));
  if (std::string box = spellBox(indices, shape); !box.empty())
    return cat("elements ", box);
  if (std::optional<Strided> strided = fitStrides(indices))
    return cat(indices.size(), " elements (", strided->text(), ")");
  return cat(indices.size(), " elements between ",
             spellIndex(indices.front(), shape), " and ",
             spellIndex(indices.back(), shape));
}

} // namespace tileproof::data
