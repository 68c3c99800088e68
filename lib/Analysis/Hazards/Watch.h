// What the analyses of one run share.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_WATCH_H
#define TILEPROOF_ANALYSIS_HAZARDS_WATCH_H

#include "Sim/Array.h"

#include <set>

namespace tileproof {

enum class Use : uint8_t {
  Read,
  Write,
  /// By a kernel that may do either.
  Either,
};

/// What one op of a core does to memory, over a loop that does not synchronise.
struct CoreAccess {
  enum Extent : uint8_t {
    /// Every byte, for certain.
    Dense,
    /// The first element and the last, and some between.
    Sparse,
    /// Any part of the buffer, or none.
    Unknown,
  };

  Position at;
  Use use = Use::Read;
  Extent extent = Dense;
  uint64_t bytes = 0;
  uint32_t elementBytes = 1;
  /// Whether it is a call, which may use only a part of what it is given.
  bool byKernel = false;
  /// Whether it reads what was there before the loop.
  bool readsEarlier = false;
};

/// Where a transfer's first byte is.
struct Spot {
  /// The tile whose memory it is; empty for the host's.
  std::optional<Coord> tile;
  uint64_t address = 0;
};

class Watch final : public Observer {
public:
  explicit Watch(const Sequence &sequence) : sequence(sequence) {}

  void loaded(Array &next) override;
  void executing(const Instruction &next) override { instruction = next.at; }

  const Configuration &configuration() const {
    return array->fabric.configuration;
  }

  /// Nothing if it is not known, or in no tile of the device.
  std::optional<Spot> spotOf(const Channel &channel) const;
  /// "@name", "argument 1", or else the address.
  std::string nameOf(const Spot &spot) const;
  /// A null agent is the host.
  std::string nameOf(const Agent *agent) const;
  std::optional<uint32_t> bufferAt(const Spot &spot) const;
  /// What findings about this place have as their cause.
  std::string causeOf(const Spot &spot) const;

  /// Adds a finding, and gives null instead if its rule has had this cause.
  Finding *report(Rule rule, const std::string &cause, Position at,
                  std::string message);

  const Sequence &sequence;
  Array *array = nullptr;
  /// The instruction that the host is at.
  Position instruction = {};
  /// For each buffer, the pool that it is an object of.
  std::vector<const Pool *> poolOf;

private:
  std::set<std::pair<Rule, std::string>> reported;
};

} // namespace tileproof

#endif
