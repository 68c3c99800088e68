#include "lsp/TraceEvents.h"

#include "Dialect/IR/EventOwners.h"
#include "Dialect/Spellings/OldNames.h"
#include "Support/Wording.h"
#include "Target/Events.h"
#include "Target/TargetModel.h"
#include "lsp/Definitions.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

using llvm::StringRef;

namespace tileproof::lsp {

/// The whole match and its groups; empty if there is none.
static llvm::SmallVector<StringRef> match(StringRef pattern, StringRef text) {
  llvm::SmallVector<StringRef> groups;
  llvm::Regex(pattern).match(text, &groups);
  return groups;
}

static std::optional<TileKind> kindOf(const TargetModel &device,
                                      StringRef line) {
  if (auto kind = match("logical_tile *< *([A-Za-z]+)", line); !kind.empty())
    return llvm::StringSwitch<TileKind>(kind[1])
        .Case("CoreTile", TileKind::Core)
        .Case("MemTile", TileKind::Memory)
        .Default(TileKind::Shim);
  auto place = match("tile *\\( *([0-9]+) *, *([0-9]+)", line);
  Coord tile;
  if (place.empty() || place[1].getAsInteger(10, tile.column) ||
      place[2].getAsInteger(10, tile.row) || !device.contains(tile))
    return std::nullopt;
  return device.kindOf(tile);
}

/// Whether the trace that starts at a line is of its tile's memory module.
static bool isOfMemory(const Document &document, uint32_t header) {
  for (uint32_t line = header + 1;
       line <= document.lineCount() &&
       !document.code(line).ltrim().starts_with("}");
       ++line)
    if (!match("trace\\.packet.*type *= *\"?mem($|[^t])", document.code(line))
             .empty())
      return true;
  return false;
}

std::optional<TraceEvents> eventsAt(const Document &document, Position at) {
  StringRef before = document.code(at.line).take_front(at.column - 1);
  if (match("aie\\.trace\\.(event *|(start|stop|(combo|edge)_event *<.*>).*)<"
            "[^>]*$",
            before)
          .empty())
    return std::nullopt;
  uint32_t header = lineBefore(document, at.line, "aie.trace @");
  auto operand = match("\\( *(%[^ )]+)", document.code(header));
  auto chip = match("device *\\( *([a-z0-9_]+)",
                    document.code(lineBefore(document, at.line, "aie.device")));
  if (operand.empty() || chip.empty())
    return std::nullopt;
  const TargetModel *device = findTargetModel(aie::newestKeyword(chip[1]));
  std::optional<Word> tile =
      findDefinition(document, {{header, 1}, operand[1]});
  std::optional<TileKind> kind =
      device && tile ? kindOf(*device, document.code(tile->at.line))
                     : std::nullopt;
  if (!kind)
    return std::nullopt;

  EventModule module =
      kind == TileKind::Memory ? EventModule::MemTile : EventModule::Shim;
  if (kind == TileKind::Core)
    module =
        isOfMemory(document, header) ? EventModule::Mem : EventModule::Core;
  return TraceEvents{eventNames(*device->architecture, module),
                     cat(aie::describe(module), " of ", device->name)};
}

} // namespace tileproof::lsp
