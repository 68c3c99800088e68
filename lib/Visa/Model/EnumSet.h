// A set of enumerators that tables can hold.

#ifndef TILEPROOF_VISA_MODEL_ENUMSET_H
#define TILEPROOF_VISA_MODEL_ENUMSET_H

#include <cstdint>
#include <initializer_list>
#include <vector>

namespace tileproof::visa {

/// `Enum` has at most 64 enumerators, numbered from 0.
template <typename Enum>
class EnumSet {
public:
  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> members) {
    for (Enum member : members)
      bits |= bitOf(member);
  }

  constexpr bool has(Enum member) const { return bits & bitOf(member); }
  constexpr bool empty() const { return bits == 0; }

  constexpr EnumSet with(EnumSet others) const {
    others.bits |= bits;
    return others;
  }
  constexpr EnumSet without(EnumSet others) const {
    others.bits = bits & ~others.bits;
    return others;
  }

  /// In the order of their declaration.
  std::vector<Enum> members() const {
    std::vector<Enum> all;
    for (unsigned i = 0; i < 64; ++i)
      if (bits >> i & 1)
        all.push_back(static_cast<Enum>(i));
    return all;
  }

private:
  static constexpr uint64_t bitOf(Enum member) {
    return uint64_t{1} << static_cast<unsigned>(member);
  }

  uint64_t bits = 0;
};

} // namespace tileproof::visa

#endif
