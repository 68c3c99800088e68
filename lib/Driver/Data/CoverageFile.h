// Saves how often the kernels' lines have run, as a tracefile of LCOV.

#ifndef TILEPROOF_DRIVER_DATA_COVERAGEFILE_H
#define TILEPROOF_DRIVER_DATA_COVERAGEFILE_H

#include "Exec/Kernel/LineCounters.h"

#include "llvm/Support/Error.h"

#include <map>
#include <span>

namespace tileproof::data {

class CoverageFile {
public:
  explicit CoverageFile(std::string path) : path(std::move(path)) {}

  /// Takes one Device's counters as they now stand. The file gets the sums of
  /// all the Devices of this process that have named it.
  llvm::Error save(std::span<const std::span<const CountedLine>> tables);

  /// By the source, the line, and a function that is defined there; the last is
  /// empty for the line itself.
  using Counts = std::map<std::string,
                          std::map<std::pair<uint64_t, std::string>, uint64_t>>;

private:
  std::string path;
  Counts saved;
};

} // namespace tileproof::data

#endif
