// The events that may be named at a place in a design, by the look of the text.

#ifndef TILEPROOF_TOOL_LSP_TRACEEVENTS_H
#define TILEPROOF_TOOL_LSP_TRACEEVENTS_H

#include "lsp/Document.h"

#include <span>

namespace tileproof::lsp {

struct TraceEvents {
  /// Indexed by number; a reserved number has an empty name.
  std::span<const std::string> names;
  /// "a mem tile of npu2".
  std::string owner;
};

/// Nothing unless the position is within the `<...>` of an event of a trace,
/// whose device and tile can be told.
std::optional<TraceEvents> eventsAt(const Document &document, Position at);

} // namespace tileproof::lsp

#endif
