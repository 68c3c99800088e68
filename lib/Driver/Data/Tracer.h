// Follows elements through a History, from memory to memory, as far as DMAs
// have moved them.

#ifndef TILEPROOF_DRIVER_DATA_TRACER_H
#define TILEPROOF_DRIVER_DATA_TRACER_H

#include "Driver/Data/History.h"

namespace tileproof::data {

/// Where the DMAs' part of an element's way ends.
struct WayEnd {
  enum Kind : uint8_t {
    /// It lies at `where`, and no event that is remembered has put it there, or
    /// takes it on.
    Rests,
    /// The event at `where.time` has written it: a core's access, or the host.
    Written,
    Padding,
    /// A core's own port, whose stream `stream` is, or a packet's header.
    Port,
    Forgotten,
  };

  Kind kind = Forgotten;
  Sighting where = {};
  const History::Stream *stream = nullptr;
};

/// A transfer that has moved an element, and where it had that.
struct Hop {
  Sighting where;
  /// In its stream.
  uint64_t byte = 0;
};

struct Ways {
  /// For each element.
  std::vector<WayEnd> ends;
  /// Those of the first that is no padding, in the order in which they are met.
  std::vector<Hop> hops;
};

/// An empty sighting is padding.
Ways traceBack(const History &history,
               std::span<const std::optional<Sighting>> elements);
/// Where several take an element, this follows the first.
Ways traceForward(const History &history,
                  std::span<const std::optional<Sighting>> elements);

} // namespace tileproof::data

#endif
