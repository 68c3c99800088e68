// The types of elements and immediates.

#ifndef TILEPROOF_VISA_MODEL_TYPE_H
#define TILEPROOF_VISA_MODEL_TYPE_H

#include "Visa/Model/EnumSet.h"

#include <optional>
#include <string>
#include <string_view>

namespace tileproof::visa {

enum class Type : uint8_t {
  UB,
  B,
  UW,
  W,
  UD,
  D,
  UQ,
  Q,
  HF,
  F,
  DF,
  BF,
  BF8,
  HF8,
  TF32,
  E2M1,
  /// Eight 4-bit integers or four 8-bit floats, packed into one immediate.
  V,
  UV,
  VF,
  Bool,
};

using TypeSet = EnumSet<Type>;

namespace types {
inline constexpr TypeSet bytes = {Type::UB, Type::B};
inline constexpr TypeSet words = {Type::UW, Type::W};
inline constexpr TypeSet dwords = {Type::UD, Type::D};
inline constexpr TypeSet qwords = {Type::UQ, Type::Q};
inline constexpr TypeSet narrowIntegers = bytes.with(words).with(dwords);
inline constexpr TypeSet integers = narrowIntegers.with(qwords);
inline constexpr TypeSet signedIntegers = {Type::B, Type::W, Type::D, Type::Q};
inline constexpr TypeSet packedIntegers = {Type::V, Type::UV};
inline constexpr TypeSet anyIntegers = integers.with(packedIntegers);
inline constexpr TypeSet floats = {Type::HF, Type::F, Type::DF};
/// What a variable may be declared as.
inline constexpr TypeSet elements = integers.with(floats).with(
    {Type::BF, Type::BF8, Type::HF8, Type::TF32, Type::E2M1});
} // namespace types

/// Takes the name in either case.
std::optional<Type> findType(std::string_view name);
std::string_view nameOf(Type type);
/// In bytes.
int64_t sizeOf(Type type);
/// "ud, d or f".
std::string either(TypeSet set);

} // namespace tileproof::visa

#endif
