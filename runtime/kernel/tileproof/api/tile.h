// aie::tile, the core that the kernel runs on.

#ifndef TILEPROOF_API_TILE_H
#define TILEPROOF_API_TILE_H

#include "rounding.h"

namespace aie {

struct tile_id {
  uint16 row;
  uint16 col;
};

class tile {
public:
  static tile current() { return {}; }

  tile_id global_id() const {
    return {uint16(tileproofCore.row), uint16(tileproofCore.column)};
  }
  /// Counts rows from the lowest core.
  tile_id id() const {
    return {uint16(tileproofCore.row - tileproofCore.firstCoreRow),
            uint16(tileproofCore.column)};
  }

  uint64 cycles() const { return get_cycles(); }

  void set_rounding(rounding_mode mode) { aie::set_rounding(mode); }
  rounding_mode get_rounding() const { return aie::get_rounding(); }
  void set_saturation(saturation_mode mode) { aie::set_saturation(mode); }
  saturation_mode get_saturation() const { return aie::get_saturation(); }
};

} // namespace aie

#endif
