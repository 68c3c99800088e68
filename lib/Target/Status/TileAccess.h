// One tile behind a StatusPort, and the text that is being made about it.

#ifndef TILEPROOF_TARGET_STATUS_TILEACCESS_H
#define TILEPROOF_TARGET_STATUS_TILEACCESS_H

#include "Target/Registers.h"
#include "tileproof/status.h"

namespace tileproof {

class TileAccess {
public:
  using Part = StatusPort::Part;

  /// Runs `job` if the tile is of one of those kinds, and prints its text if it
  /// reached every register. Otherwise it prints why not.
  static bool use(StatusPort &port, Coord tile,
                  std::initializer_list<TileKind> kinds,
                  void (*job)(TileAccess &));

  std::optional<uint32_t> tryRead(uint32_t offset);
  /// After a failure, these do nothing and give zeros.
  uint32_t read(uint32_t offset);
  RegisterWords read(Register kind, uint32_t unit = 0,
                     Direction direction = Direction::S2MM);
  void write(uint32_t offset, uint32_t value);

  [[gnu::format(printf, 2, 3)]] void print(const char *format, ...);
  /// Starts a line with the unit's label and the tile.
  void printLabel(const char *label);
  /// " (NAME)", or nothing.
  std::string named(Part part, uint64_t number) const;

  const TargetModel &device;
  const Coord tile;
  const TileLimits &limits;
  const RegisterMap registers;
  const bool isAie1;

private:
  TileAccess(StatusPort &port, const TargetModel &device, Coord tile);

  StatusPort &port;
  std::string text;
  std::string failure;
};

/// The lines about all of a tile's locks.
void printLocks(TileAccess &access, const char *label);
/// Such as "Acquired 1", for a lock that does not count.
std::string describeLock(const RegisterWords &state);

} // namespace tileproof

#endif
