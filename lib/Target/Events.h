// The events that each module of a tile raises, by name and by number.

#ifndef TILEPROOF_TARGET_EVENTS_H
#define TILEPROOF_TARGET_EVENTS_H

#include "Target/Architecture.h"

#include <optional>
#include <span>
#include <string>

namespace tileproof {

/// A core tile has the first two. Each has its own events, timer and trace
/// unit; trace packets number them in this order.
enum class EventModule : uint8_t { Core, Mem, Shim, MemTile };

/// Indexed by the event's number; a reserved number has an empty name. Empty
/// for a module that the architecture lacks.
std::span<const std::string> eventNames(const Architecture &architecture,
                                        EventModule module);

std::optional<uint32_t> findEvent(const Architecture &architecture,
                                  EventModule module, std::string_view name);

/// The event by which a module hears a broadcast line, if there is such a line.
std::optional<uint32_t> broadcastEvent(const Architecture &architecture,
                                       EventModule module, int64_t line);

} // namespace tileproof

#endif
