// What the array needs of memory. `run` keeps every byte; `check` keeps only
// those that decide where a core goes.

#ifndef TILEPROOF_SIM_MEMORY_H
#define TILEPROOF_SIM_MEMORY_H

#include "Sim/Snapshot.h"
#include "Sim/Transfer.h"
#include "Target/TargetModel.h"

namespace tileproof {

class Memory {
public:
  virtual ~Memory() = default;

  /// Where the DMA of `tile` finds a range that lies within its windows. Only
  /// a shim's may be elsewhere the next time.
  virtual Place reach(Coord tile, uint64_t address, uint64_t bytes) = 0;
  /// Called before and after that DMA writes into such a range.
  virtual void overwritten(Coord tile, uint64_t address, uint64_t bytes) = 0;
  /// If not, that call may be left out for the tile.
  virtual bool heedsOverwrites(Coord) const { return true; }
  /// Sets the masked bits of a word of the tile's own memory.
  virtual void write(Coord tile, uint32_t address, uint32_t value,
                     uint32_t mask) = 0;
  /// Nothing if it is not known.
  virtual std::optional<uint32_t> read(Coord tile, uint32_t address) = 0;
  /// Whether transfers carry their words' values.
  virtual bool holdsData() const = 0;
  /// Adds all that decides where cores go, if that can be known.
  virtual void describe(Snapshot &) const {}
};

} // namespace tileproof

#endif
