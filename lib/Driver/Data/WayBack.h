// Tells where an element has come from, in its author's terms: through the
// transfers, the calls of kernels, and what those were given.

#ifndef TILEPROOF_DRIVER_DATA_WAYBACK_H
#define TILEPROOF_DRIVER_DATA_WAYBACK_H

#include "Driver/Data/Tracer.h"

namespace tileproof::data {

struct WayBack {
  std::vector<Note> notes;
  /// The fifos, as "@name", and the arguments, as "argument 1", on the way.
  std::set<std::string> stages;
  /// The ops whose DMAs do not keep the order of memory.
  std::vector<Note> reorderings;
  /// An element of the host's own data that the way has come to.
  struct Input {
    /// The transfer that has read it.
    OpId at;
    History::Element element;
    /// Those that lie between it and the element that was asked for.
    std::vector<Note> reorderings;
  };
  std::vector<Input> inputs;
  /// The last op of a core on the way; its message says whose.
  std::optional<Note> maker;
  /// Of the last transfer or access that has written the element.
  std::optional<Time> writtenAt;
  /// Whether the element's own way is lost before it comes to an op.
  bool isForgotten = false;
};

/// For the end of a fifo, the file that its objects are known to agree with, or
/// else nothing. The way is not followed past such an end.
using Agreement = std::function<std::string(const PayloadInfo &fifo,
                                            bool produces, Coord tile)>;

WayBack findWayBack(const History &history, Sighting element,
                    const Agreement &agreement = {});

/// Whether a BD visits any word after one with a higher address.
bool reorders(const BufferDescriptor &descriptor);

} // namespace tileproof::data

#endif
