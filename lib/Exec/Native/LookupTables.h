// The API's rules for look-up tables. The chip reads a table's copies at once,
// and takes some lanes from each.

#ifndef TILEPROOF_EXEC_NATIVE_LOOKUPTABLES_H
#define TILEPROOF_EXEC_NATIVE_LOOKUPTABLES_H

#include "Diagnostics/Finding.h"
#include "Sim/Configuration.h"

#include "llvm/ADT/DenseMap.h"

#include "tileproof/core.h"

namespace tileproof {

/// A table that a kernel uses.
class LookupTable {
public:
  /// `buffers` are by where they start. `user` names the kernel and its core,
  /// and `call` is the design's call of it.
  LookupTable(const TileproofTable &table, const Configuration &configuration,
              const llvm::DenseMap<const void *, uint32_t> &buffers,
              std::string user, OpId call);

  /// Nothing if it is placed well, or if only the linker will know.
  std::optional<Finding> checkPlacement() const;
  /// The entry differs between the two tables, or else within that one.
  Finding copiesDiffer(unsigned entry, std::optional<unsigned> within) const;

private:
  struct Copy {
    /// Null for a kernel's own array.
    const Buffer *buffer = nullptr;
    /// In the buffer's tile.
    uint64_t address = 0;
  };

  std::string nameOf(unsigned copy) const;
  Finding finding(Rule rule, const std::string &what) const;

  const TileproofTable &table;
  const TargetModel &device;
  std::string user;
  OpId call;
  std::array<Copy, 2> copies;
};

} // namespace tileproof

#endif
