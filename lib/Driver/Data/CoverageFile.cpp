#include "Driver/Data/CoverageFile.h"

#include "Support/Files/OutputFiles.h"
#include "Support/Wording.h"

#include <mutex>

namespace tileproof::data {
namespace {

using Counts = CoverageFile::Counts;

/// A line counts as often as its busiest block in each function.
void addTable(std::span<const CountedLine> table, Counts &counts) {
  std::map<std::tuple<const char *, const char *, uint64_t>, uint64_t> busiest;
  const char *last = nullptr;
  for (const CountedLine &each : table) {
    if (each.function != std::exchange(last, each.function))
      counts[each.file][{each.line, each.function}] += *each.counter;
    uint64_t &count = busiest[{each.function, each.file, each.line}];
    count = std::max(count, *each.counter);
  }
  for (const auto &[place, count] : busiest)
    counts[std::get<1>(place)][{std::get<2>(place), ""}] += count;
}

std::string tracefileOf(const Counts &counts) {
  std::string text;
  for (const auto &[file, places] : counts) {
    struct Part {
      std::string records;
      uint64_t found = 0;
      uint64_t hit = 0;
    };
    Part functions;
    Part lines;
    for (const auto &[place, count] : places) {
      const auto &[line, function] = place;
      Part &part = function.empty() ? lines : functions;
      part.records += function.empty()
                          ? cat("DA:", line, ",", count, "\n")
                          : cat("FN:", line, ",", function, "\nFNDA:", count,
                                ",", function, "\n");
      ++part.found;
      part.hit += count > 0 ? 1 : 0;
    }
    text +=
        cat("TN:\nSF:", file, "\n", functions.records, "FNF:", functions.found,
            "\nFNH:", functions.hit, "\n", lines.records, "LF:", lines.found,
            "\nLH:", lines.hit, "\nend_of_record\n");
  }
  return text;
}

} // namespace

llvm::Error
CoverageFile::save(std::span<const std::span<const CountedLine>> tables) {
  static std::mutex mutex;
  static std::map<std::string, Counts> totals;
  Counts now;
  for (std::span<const CountedLine> table : tables)
    addTable(table, now);
  std::scoped_lock lock(mutex);
  Counts &total = totals[path];
  for (const auto &[file, places] : now)
    for (const auto &[place, count] : places)
      total[file][place] += count - saved[file][place];
  saved = std::move(now);
  return writeOutputs(textOutput(path, tracefileOf(total)));
}

} // namespace tileproof::data
