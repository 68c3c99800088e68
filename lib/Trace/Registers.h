// The values that a design gives the registers of its trace units.

#ifndef TILEPROOF_TRACE_REGISTERS_H
#define TILEPROOF_TRACE_REGISTERS_H

#include "Target/UnitRegisters.h"
#include "Trace/Format.h"

#include "llvm/Support/raw_ostream.h"

#include <map>
#include <vector>

namespace tileproof::trace {

struct RegisterWrite {
  Coord tile;
  /// Within the tile.
  uint32_t address = 0;
  uint32_t value = 0;

  bool operator==(const RegisterWrite &) const = default;
};

/// Registers that have been written.
class Registers {
public:
  /// Sets the bits of `mask`, and leaves the others.
  void write(Coord tile, uint32_t address, uint32_t value,
             uint32_t mask = UINT32_MAX);
  void set(Coord tile, FieldPlace field, uint32_t value) {
    write(tile, field.address, value << field.shift, field.mask());
  }
  /// Each of the other's registers replaces one of these whole.
  void overwrite(const Registers &other);

  /// Nothing if the register was never written.
  std::optional<uint32_t> get(Coord tile, FieldPlace field) const;

  /// One whole write for each register, by tile and address.
  std::vector<RegisterWrite> writes() const;

  bool empty() const { return all.empty(); }
  /// The table `col,row,address,value,mask`, where the mask is what was set.
  void printCsv(llvm::raw_ostream &out) const;

private:
  struct Contents {
    uint32_t value = 0;
    uint32_t mask = 0;
  };
  std::map<std::pair<Coord, uint32_t>, Contents> all;
};

} // namespace tileproof::trace

#endif
