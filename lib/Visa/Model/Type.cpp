#include "Visa/Model/Type.h"

#include "Visa/Model/Words.h"

#include <array>

namespace tileproof::visa {

namespace {

struct TypeEntry {
  std::string_view name;
  int64_t bytes;
};

/// In the order of Type.
constexpr auto typeTable = std::to_array<TypeEntry>(
    {{"ub", 1},   {"b", 1},  {"uw", 2},  {"w", 2},   {"ud", 4},
     {"d", 4},    {"uq", 8}, {"q", 8},   {"hf", 2},  {"f", 4},
     {"df", 8},   {"bf", 2}, {"bf8", 1}, {"hf8", 1}, {"tf32", 4},
     {"e2m1", 1}, {"v", 4},  {"uv", 4},  {"vf", 4},  {"bool", 1}});

} // namespace

std::optional<Type> findType(std::string_view name) {
  std::string lower = lowered(name);
  for (size_t i = 0; i < typeTable.size(); ++i)
    if (typeTable[i].name == lower)
      return static_cast<Type>(i);
  return std::nullopt;
}

std::string_view nameOf(Type type) {
  return typeTable[static_cast<size_t>(type)].name;
}

int64_t sizeOf(Type type) { return typeTable[static_cast<size_t>(type)].bytes; }

std::string either(TypeSet set) {
  std::vector<std::string> names;
  for (Type type : set.members())
    names.emplace_back(nameOf(type));
  return either(names);
}

} // namespace tileproof::visa
