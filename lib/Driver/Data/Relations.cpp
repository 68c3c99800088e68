#include "Driver/Data/Relations.h"

#include "Driver/Data/Regions.h"
#include "Support/Wording.h"

#include <bit>
#include <cmath>

namespace tileproof::data {
namespace {

/// Fewer wrong elements are related by chance.
constexpr uint64_t leastWrong = 4;

class RelationFinder : Difference {
public:
  explicit RelationFinder(const Difference &difference);

  Relation run() const;

private:
  /// The probes go first, as most guesses are wrong.
  bool holdsForWrong(llvm::function_ref<bool(uint64_t)> test) const {
    return llvm::all_of(probes, test) && llvm::all_of(wrong.set_bits(), test);
  }
  bool isMoved(uint64_t to, uint64_t from) const {
    return tolerance.admits(got[to], expected[from]);
  }
  /// Whether `a` is `b`, but for the rounding of a sum of this size.
  bool isNear(Number a, Number b, Number size) const {
    int bits = got.precision();
    return tolerance.admits(a, b) ||
           (bits > 0 &&
            std::abs(a - b) <= std::ldexp(std::abs(size), 2 - bits));
  }
  std::string spell(Number value) const {
    return spellValue(value, std::min(got.precision(), 16));
  }
  std::string spellLength(uint64_t elements) const;

  std::string findConstant() const;
  std::string findArithmetic() const;
  std::string findAccumulation() const;
  std::string findTransposition() const;
  std::string findShift() const;
  std::string findPermutation() const;
  std::string findRounding() const;

  uint64_t size;
  uint64_t count;
  /// Some of the wrong elements, from all over.
  std::vector<uint64_t> probes;
};

RelationFinder::RelationFinder(const Difference &difference)
    : Difference(difference), size(wrong.size()), count(wrong.count()) {
  // No row or tile is likely to have a multiple of it as its length.
  constexpr uint64_t parts = 13;
  for (uint64_t part = 0; part < parts; ++part)
    if (int found = wrong.find_first_in(size * part / parts, size); found >= 0)
      probes.push_back(found);
}

std::string RelationFinder::spellLength(uint64_t elements) const {
  std::string text = counted(elements, "element");
  if (objectElements > 1 && elements % objectElements == 0)
    return cat(counted(elements / objectElements, "object"), " (", text, ")");
  if (shape.size() > 1 && shape.back() > 1 && elements % shape.back() == 0)
    return cat(counted(elements / shape.back(), "row"), " (", text, ")");
  return text;
}

std::string RelationFinder::findConstant() const {
  Number first = got[probes.front()];
  return holdsForWrong([&](uint64_t i) {
    return got[i] == first || (std::isnan(first) && std::isnan(got[i]));
  })
             ? cat("each wrong element is ", spell(first))
             : "";
}

std::string RelationFinder::findArithmetic() const {
  if (holdsForWrong(
          [&](uint64_t i) { return tolerance.admits(got[i], -expected[i]); }))
    return "each wrong element is the negative of the expected one, as when "
           "the operands of a difference are swapped";
  uint64_t model = *llvm::max_element(probes, [&](uint64_t a, uint64_t b) {
    return std::abs(expected[a]) < std::abs(expected[b]);
  });
  Number offset = got[model] - expected[model];
  // Rounding errors are all near each other.
  if (!std::isfinite(offset) || isNear(offset, 0, 4 * got[model]))
    return "";
  if (holdsForWrong([&](uint64_t i) {
        return isNear(got[i], expected[i] + offset,
                      std::abs(got[i]) + std::abs(got[model]));
      }))
    return cat("each wrong element is too ", offset > 0 ? "large" : "small",
               " by ", spell(std::abs(offset)));
  if (expected[model] != 0 && holdsForWrong([&](uint64_t i) {
        return isNear(got[i], expected[i] * got[model] / expected[model],
                      got[i]);
      }))
    return cat("each wrong element is ",
               spellValue(got[model] / expected[model], 8),
               " times the expected one");
  return "";
}

std::string RelationFinder::findAccumulation() const {
  constexpr uint64_t mostObjects = 16;
  uint64_t first = probes.front();
  std::vector<uint64_t> distances = {first};
  for (uint64_t objects = 1; objects <= mostObjects; ++objects)
    distances.push_back(objects * objectElements);
  for (uint64_t distance : distances)
    if (distance > 0 && distance <= first && holdsForWrong([&](uint64_t i) {
          return isNear(got[i], expected[i] + got[i - distance],
                        std::abs(got[i]) + std::abs(expected[i]));
        }))
      return cat("each wrong element is the expected one plus the result ",
                 spellLength(distance),
                 " before it, as when a kernel adds to an object that was not "
                 "cleared");
  return "";
}

std::string RelationFinder::findTransposition() const {
  std::vector<uint64_t> blocks = divisorsOf(size);
  for (uint64_t block : llvm::reverse(blocks))
    for (uint64_t rows : blocks) {
      if (rows < 2 || rows >= block || block % rows != 0)
        continue;
      uint64_t columns = block / rows;
      auto holds = [&](uint64_t i) {
        uint64_t within = i % block;
        return isMoved(i, i - within + within % rows * columns + within / rows);
      };
      if (!llvm::all_of(probes, holds) ||
          !llvm::all_of(llvm::seq<uint64_t>(size), holds))
        continue;
      return cat(block == size
                     ? "the result is the expected array"
                     : cat("each ",
                           block == objectElements ? "object" : "block", " of ",
                           block, " elements is the expected one"),
                 ", taken as ", rows, " by ", columns, " and transposed");
    }
  return "";
}

std::string RelationFinder::findShift() const {
  constexpr unsigned mostTries = 8;
  constexpr uint64_t window = 8;
  int found = wrong.find_first_in(size / 2, size);
  if (found < 0)
    return "";
  auto anchor = static_cast<uint64_t>(found);
  uint64_t length = std::min(window, size - anchor);
  unsigned tries = 0;
  for (uint64_t by = 1; by <= size / 2 && tries < mostTries; ++by)
    for (bool isLate : {true, false}) {
      auto holds = [&](uint64_t i) {
        uint64_t from = isLate ? i - by : i + by;
        return from >= size || isMoved(i, from);
      };
      if ((!isLate && anchor + by >= size) ||
          !llvm::all_of(llvm::seq(anchor, anchor + length), holds) ||
          !llvm::all_of(probes, holds))
        continue;
      if (llvm::all_of(llvm::seq<uint64_t>(size), holds))
        return cat("the result is the expected array shifted by ",
                   spellLength(by), ", so that each value comes too ",
                   isLate ? "late" : "early");
      ++tries;
    }
  return "";
}

/// Compares sums of hashes, which do not depend on the order.
std::string RelationFinder::findPermutation() const {
  auto hashOf = [](Number value) {
    auto bits = std::bit_cast<uint64_t>(static_cast<double>(value) + 0.0);
    bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9;
    return bits ^ bits >> 32;
  };
  std::vector<uint64_t> blocks = {size};
  if (objectElements > 1 && objectElements < size)
    blocks.insert(blocks.begin(), objectElements);
  uint64_t sum = 0;
  uint64_t last = 0;
  for (uint64_t i : wrong.set_bits()) {
    if (sum != 0 && blocks.size() > 1 && i / blocks[0] != last / blocks[0])
      blocks.erase(blocks.begin());
    sum += hashOf(got[i]) - hashOf(tolerance.rounded(expected[i]));
    last = i;
  }
  if (sum != 0)
    return "";
  return blocks.size() > 1
             ? cat("each object of ", objectElements,
                   " elements has the expected values, in another order")
             : "the result has the expected values, in another order";
}

std::string RelationFinder::findRounding() const {
  if (got.precision() == 0)
    return holdsForWrong(
               [&](uint64_t i) { return std::abs(got[i] - expected[i]) <= 1; })
               ? "no element is off by more than 1, as with another rounding"
               : "";
  Number largest = 0;
  for (uint64_t i : probes)
    largest = std::max(largest, std::abs(expected[i]));
  return std::isfinite(largest) && holdsForWrong([&](uint64_t i) {
           return std::abs(got[i] - expected[i]) <= largest / 50;
         })
             ? "all errors are small beside the values, as with another "
               "rounding; --atol and --rtol allow for that"
             : "";
}

Relation RelationFinder::run() const {
  if (count < leastWrong)
    return {findRounding()};
  using Self = RelationFinder;
  for (auto [find, kind] :
       {std::pair(&Self::findConstant, Relation::Unknown),
        std::pair(&Self::findArithmetic, Relation::Arithmetic),
        std::pair(&Self::findAccumulation, Relation::Arithmetic),
        std::pair(&Self::findTransposition, Relation::Order),
        std::pair(&Self::findShift, Relation::Unknown),
        std::pair(&Self::findPermutation, Relation::Order),
        std::pair(&Self::findRounding, Relation::Unknown)})
    if (std::string sentence = (this->*find)(); !sentence.empty())
      return {sentence, kind};
  return {};
}

} // namespace

Relation findRelation(const Difference &difference) {
  return RelationFinder(difference).run();
}

} // namespace tileproof::data
