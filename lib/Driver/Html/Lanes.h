// A timeline as the page takes it, whether it was measured or predicted.

#ifndef TILEPROOF_DRIVER_HTML_LANES_H
#define TILEPROOF_DRIVER_HTML_LANES_H

#include "Target/TargetModel.h"

#include <deque>

namespace llvm::json {
class OStream;
} // namespace llvm::json

namespace tileproof::page {

/// A page holds about so many spans at most.
constexpr uint64_t mostSpans = 4'000'000;

/// Spans of one kind, which come in order and do not overlap.
class Series {
public:
  /// Each has a colour.
  enum Kind : uint8_t { Compute, Move, Wait, Event, Missing, Critical };

  Series(Kind kind, std::string name, std::string kernel = {})
      : kind(kind), kernel(std::move(kernel)), name(std::move(name)) {}

  void add(uint64_t start, uint64_t end);
  uint64_t size() const { return count; }
  void print(llvm::json::OStream &json) const;

  Kind kind;
  /// "@name", if the spans are a kernel's calls.
  std::string kernel;

private:
  std::string name;
  uint64_t count = 0;
  uint64_t lastEnd = 0;
  /// For each span, the gap before it and its length, in LEB128.
  std::string bytes;
};

struct Lane {
  std::string name;
  std::deque<Series> series = {};
};

struct LaneGroup {
  std::string name;
  /// Empty for the host.
  std::optional<Coord> tile;
  /// How long it goes on, with spans or without.
  uint64_t cycles = 0;
  bool predicted = false;
  /// The cycle of the page at which its own cycle 0 is.
  int64_t shift = 0;
  std::deque<Lane> lanes = {};

  void print(llvm::json::OStream &json) const;
};

} // namespace tileproof::page

#endif
