#include "Target/Status/TileAccess.h"

#include "Support/Wording.h"

#include <algorithm>
#include <cstdarg>

namespace tileproof {

TileAccess::TileAccess(StatusPort &port, const TargetModel &device, Coord tile)
    : device(device), tile(tile), limits(device.limits(tile)),
      registers(device, tile), isAie1(device.architecture == &aie1),
      port(port) {}

bool TileAccess::use(StatusPort &port, Coord tile,
                     std::initializer_list<TileKind> kinds,
                     void (*job)(TileAccess &)) {
  auto refuse = [&](const auto &...parts) {
    port.print(cat("ERROR: ", parts..., "\n"));
    return false;
  };
  const TargetModel *device = findTargetModel(port.device());
  if (!device)
    return refuse("there is no device named '", port.device(), "'");
  if (!device->contains(tile))
    return refuse(device->name, " has no tile ", tile);
  TileKind kind = device->kindOf(tile);
  if (std::ranges::count(kinds, kind) == 0)
    return kind == TileKind::BareShim && *kinds.begin() == TileKind::Shim
               ? refuse("shim tile ", tile, " has no DMA")
               : refuse("tile ", tile, " is a ", nameOf(kind), ", not a ",
                        nameOf(*kinds.begin()));
  TileAccess access(port, *device, tile);
  job(access);
  if (!access.failure.empty())
    return refuse(access.failure, " of tile ", tile);
  port.print(access.text);
  return true;
}

std::optional<uint32_t> TileAccess::tryRead(uint32_t offset) {
  uint32_t value = 0;
  if (failure.empty() &&
      port.read32(joinAddress(*device.architecture, {tile, offset}), value))
    return value;
  return std::nullopt;
}

uint32_t TileAccess::read(uint32_t offset) {
  std::optional<uint32_t> value = tryRead(offset);
  if (!value && failure.empty())
    failure = cat("cannot read the word at ", hex(offset));
  return value.value_or(0);
}

RegisterWords TileAccess::read(Register kind, uint32_t unit,
                               Direction direction) {
  RegisterWords result = {registers.find(kind, direction), unit};
  for (uint32_t i = 0; i < result.block->words; ++i)
    result.words[i] = read(result.block->offsetOf(unit) + i * wordBytes);
  return result;
}

void TileAccess::write(uint32_t offset, uint32_t value) {
  if (failure.empty() &&
      !port.write32(joinAddress(*device.architecture, {tile, offset}), value))
    failure = cat("cannot write the word at ", hex(offset));
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): the compiler checks it.
void TileAccess::print(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *made = nullptr;
  if (vasprintf(&made, format, arguments) >= 0) {
    text += made;
    std::free(made);
  }
  va_end(arguments);
}

void TileAccess::printLabel(const char *label) {
  print("%s [%d, %d] ", label, tile.column, tile.row);
}

std::string TileAccess::named(Part part, uint64_t number) const {
  std::string name = port.nameOf(part, tile.column, tile.row, number);
  return name.empty() ? name : cat(" (", name, ")");
}

} // namespace tileproof
