// What the layout of a tile's memory holds, for those who show or count it.

#ifndef TILEPROOF_ELABORATE_TILES_ADDRESSES_H
#define TILEPROOF_ELABORATE_TILES_ADDRESSES_H

#include "Dialect/IR/TileOps.h"
#include "Support/OpId.h"

#include <map>

namespace tileproof {

class Elaboration;

uint32_t stackBytes(aie::CoreOp core);

struct MemoryMap {
  struct Part {
    std::string name;
    OpId at;
    uint64_t address = 0;
    uint64_t bytes = 0;
  };

  /// The buffers, the objects of fifos and the stack.
  std::vector<Part> parts;
  /// If not, parts with fixed addresses may overlap, and the others follow each
  /// other, past the end of the memory if they must.
  bool fits = true;
};

/// For a device that `configureDevice` has been through, with errors or not.
std::map<Coord, MemoryMap> mapMemories(Elaboration &work);

} // namespace tileproof

#endif
