// What the analyses of one run share.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_WATCH_H
#define TILEPROOF_ANALYSIS_HAZARDS_WATCH_H

#include "Analysis/Hazards/HazardOptions.h"
#include "Sim/Array.h"
#include "Sim/Parts.h"

#include <set>

namespace tileproof {

/// Where a transfer's first byte is.
struct Spot {
  /// The tile whose memory it is; empty for the host's.
  std::optional<Coord> tile;
  uint64_t address = 0;
};

/// Some bytes of the first argument that any were added of.
struct HostBytes {
  /// The addresses are the host's. Ranges must not overlap.
  void add(uint64_t from, uint64_t to);

  uint64_t begin = 0;
  uint64_t end = 0;
  uint64_t count = 0;
};

class Watch final : public Observer {
public:
  Watch(const Sequence &sequence, HazardOptions options)
      : sequence(sequence), options(std::move(options)) {}

  void loaded(Array &next) override;
  void executing(const Instruction &next) override { instruction = next.at; }

  const Configuration &configuration() const {
    return array->fabric.configuration;
  }

  /// Nothing if it is not known, or in no tile of the device.
  std::optional<Spot> spotOf(const Channel &channel) const;
  /// Numbers the bytes of all tiles, and after them the host's as HostAddress
  /// does.
  uint64_t addressOf(const Spot &spot) const;
  /// "@name", "argument 1", or else the address.
  std::string nameOf(const Spot &spot) const;
  /// A null agent is the host.
  std::string nameOf(const Agent *agent) const;
  std::optional<uint32_t> bufferAt(const Spot &spot) const;
  /// What findings about this place have as their cause.
  std::string causeOf(const Spot &spot) const;
  /// Its argument, or its buffer and the locks of that buffer's pool.
  std::vector<uint64_t> partsOf(const Spot &spot) const;

  /// Whether it is known that the user takes an argument for a result.
  bool isResult(uint32_t argument) const;
  /// "elements 0 to 255 of argument 1", or the like.
  std::string nameOf(const HostBytes &bytes) const;

  /// Adds a finding, and gives null instead if its rule has had this cause.
  Finding *report(Rule rule, const std::string &cause, OpId at,
                  std::string message);

  /// Whether what happens now can earn a finding.
  bool reports() const { return isExamining && !array->fabric.lostTrack; }

  const Sequence &sequence;
  bool isExamining = true;
  /// How many of its dispatches have ended.
  uint32_t dispatch = 0;
  HazardOptions options;
  Array *array = nullptr;
  /// The instruction that the host is at.
  OpId instruction = {};
  /// For each buffer, the pool that it is an object of.
  std::vector<const Pool *> poolOf;
  /// The size of each, which is asked for at every access.
  std::vector<uint64_t> bytesOf;

private:
  std::set<std::pair<Rule, std::string>> reported;
};

} // namespace tileproof

#endif
