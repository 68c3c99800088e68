// Results may be right by chance, so a region is sought as a set of equal tiles
// of which each is either right or nearly all wrong.

#include "Driver/Data/Regions.h"

#include "Support/Wording.h"

#include <bit>

namespace tileproof::data {
namespace {

/// "rows 8 to 15", "every 4th row, from row 3", or nothing. Each bit stands for
/// `unit` of them.
std::string spellSet(const llvm::BitVector &set, uint64_t unit,
                     const std::string &noun) {
  constexpr size_t mostListed = 4;
  std::vector<std::pair<uint64_t, uint64_t>> runs;
  for (int begin = set.find_first(); begin >= 0;) {
    int end = set.find_next_unset(begin);
    runs.emplace_back(begin * unit, (end < 0 ? set.size() : end) * unit);
    begin = end < 0 ? end : set.find_next(end);
  }
  uint64_t total = set.size() * unit;
  auto [first, firstEnd] = runs.front();
  uint64_t length = firstEnd - first;
  std::string some = length == 1 ? noun : counted(length, noun);
  if (runs.size() == 1 && (first == 0 || firstEnd == total))
    return cat(first == 0 ? "the first " : "the last ", some, " of ", total);
  if (runs.size() > 1) {
    uint64_t period = runs[1].first - first;
    bool repeats = first < period && runs.back().first + period >= total;
    for (auto [index, run] : llvm::enumerate(runs))
      repeats &=
          run == std::pair(first + index * period, firstEnd + index * period);
    if (repeats)
      return cat(length == 1 ? cat("every ", ordinal(period), " ", noun)
                             : cat(some, " in every ", period),
                 ", from ", noun, " ", first, " on");
  }
  if (runs.size() > mostListed)
    return "";
  std::vector<std::string> parts;
  parts.reserve(runs.size());
  for (auto [begin, end] : runs)
    parts.push_back(cat(begin, end - begin > 1 ? cat(" to ", end - 1) : ""));
  return cat(noun, runs.size() == 1 && length == 1 ? " " : "s ", listed(parts));
}

class RegionFinder {
public:
  RegionFinder(const llvm::BitVector &wrong, const Shape &shape,
               bool ofObjects);

  std::string run() const;

private:
  struct Tile {
    uint64_t height;
    uint64_t width;
  };

  uint64_t wrongBefore(uint64_t index) const;
  std::optional<llvm::BitVector> wrongTiles(Tile tile, double share) const;
  std::string spell(Tile tile, const llvm::BitVector &tiles) const;

  const llvm::BitVector &wrong;
  bool ofObjects;
  uint64_t columns;
  uint64_t rows;
  /// Before each of the vector's words, and after the last.
  std::vector<uint32_t> counts = {0};
};

RegionFinder::RegionFinder(const llvm::BitVector &wrong, const Shape &shape,
                           bool ofObjects)
    : wrong(wrong), ofObjects(ofObjects && shape.size() > 1),
      columns(shape.size() > 1 ? shape.back() : wrong.size()) {
  if (this->ofObjects)
    columns = wrong.size() / shape.front();
  rows = wrong.size() / columns;
  for (uint64_t word : wrong.getData())
    counts.push_back(counts.back() + std::popcount(word));
}

uint64_t RegionFinder::wrongBefore(uint64_t index) const {
  uint64_t bits = index % 64;
  return counts[index / 64] +
         (bits == 0
              ? 0
              : std::popcount(wrong.getData()[index / 64] << (64 - bits)));
}

/// Nothing if some tile has wrong elements, but less than this share of them.
std::optional<llvm::BitVector> RegionFinder::wrongTiles(Tile tile,
                                                        double share) const {
  uint64_t across = columns / tile.width;
  llvm::BitVector tiles(rows / tile.height * across);
  uint64_t first = wrong.find_first();
  auto needed = share * static_cast<double>(tile.height * tile.width);
  for (uint64_t number = first / columns / tile.height * across;
       number < tiles.size(); ++number) {
    uint64_t start =
        number / across * tile.height * columns + number % across * tile.width;
    uint64_t count = 0;
    for (uint64_t row = 0; row < tile.height; ++row, start += columns)
      count += wrongBefore(start + tile.width) - wrongBefore(start);
    if (count > 0 && static_cast<double>(count) < needed)
      return std::nullopt;
    tiles[number] = count > 0;
  }
  return tiles;
}

std::string RegionFinder::spell(Tile tile, const llvm::BitVector &tiles) const {
  if (tiles.all())
    return "the whole";
  uint64_t across = columns / tile.width;
  llvm::BitVector inRows(rows / tile.height);
  llvm::BitVector inColumns(across);
  for (unsigned number : tiles.set_bits()) {
    inRows.set(number / across);
    inColumns.set(number % across);
  }
  std::string ofRows =
      spellSet(inRows, tile.height, ofObjects ? "object" : "row");
  std::string ofColumns = spellSet(
      inColumns, tile.width, ofObjects || rows == 1 ? "element" : "column");
  bool isProduct = inRows.count() * inColumns.count() == tiles.count();
  if (isProduct && inColumns.all())
    return ofRows;
  std::string ofTiles;
  if (tile.width > 1 && !ofObjects && tiles.count() > 1)
    ofTiles = spellSet(tiles, 1, "tile");
  if (!ofTiles.empty())
    ofTiles += cat(", with tiles of ", rows > 1 ? cat(tile.height, " by ") : "",
                   tile.width, " elements");
  if (!isProduct || ofColumns.empty() || ofRows.empty() ||
      (ofTiles.starts_with("every") && (rows == 1 || !inRows.all())))
    return ofTiles;
  if (!inRows.all())
    return cat(ofColumns, ", in ", ofRows);
  return cat(ofColumns, ofObjects ? ", in each object" : "");
}

std::string RegionFinder::run() const {
  if (wrong.all() || wrong.count() == 1)
    return "";
  std::vector<Tile> tiles;
  for (uint64_t height : divisorsOf(rows))
    for (uint64_t width : divisorsOf(columns))
      tiles.push_back({height, width});
  std::ranges::sort(tiles, std::greater(), [](Tile tile) {
    return std::pair(tile.height * tile.width, tile.width);
  });
  for (double share : {1.0, 0.9, 0.7})
    for (Tile tile : tiles)
      if (std::optional<llvm::BitVector> found = wrongTiles(tile, share)) {
        std::string region = spell(tile, *found);
        if (region == "the whole")
          return "";
        if (region.empty())
          break;
        return cat("the wrong elements ", share == 1 ? "fill " : "nearly fill ",
                   region);
      }
  return "";
}

} // namespace

bool sparesDiagonal(const llvm::BitVector &wrong, const Shape &shape) {
  uint64_t side = shape.back();
  return side >= 4 && shape.size() == 2 && shape.front() == side &&
         uint64_t{wrong.count()} * 4 >= (side - 1) * side * 3 &&
         llvm::none_of(llvm::seq(side),
                       [&](uint64_t i) { return wrong[i * side + i]; });
}

std::vector<uint64_t> divisorsOf(uint64_t number) {
  std::vector<uint64_t> all;
  for (uint64_t each = 1; each * each <= number; ++each)
    if (number % each == 0)
      llvm::append_values(all, each, number / each);
  llvm::sort(all);
  all.erase(llvm::unique(all), all.end());
  return all;
}

std::string describeRegion(const llvm::BitVector &wrong, const Shape &shape,
                           bool ofObjects) {
  if (!ofObjects && sparesDiagonal(wrong, shape))
    return "only the diagonal is all right, as when an input is transposed";
  return RegionFinder(wrong, shape, ofObjects).run();
}

} // namespace tileproof::data
