// What stands behind the array in `check`.

#ifndef TILEPROOF_EXEC_ABSTRACT_ABSTRACTBACKEND_H
#define TILEPROOF_EXEC_ABSTRACT_ABSTRACTBACKEND_H

#include "Exec/Abstract/AbstractExecutor.h"
#include "Exec/Abstract/Slice.h"
#include "Sim/Machine.h"

namespace tileproof {

/// One configuration, with its cores ready to be followed.
struct Scripted {
  explicit Scripted(const Design &design);

  /// Whether each access that its scripts have reported has had an extent.
  bool hasBeenExact() const;

  const Design &design;
  Slice slice;
  std::vector<Script> scripts;
};

/// In the order of their numbers.
std::deque<Scripted> scriptAll(const Design &design);

class AbstractBackend final : public Backend {
public:
  explicit AbstractBackend(const std::deque<Scripted> &all) : all(all) {}

  Parts load(uint32_t number, bool ran) override;

private:
  struct Loaded {
    explicit Loaded(const Scripted &from);

    KnownMemory memory;
    AbstractExecutor executor;
  };

  const std::deque<Scripted> &all;
  std::unique_ptr<Loaded> current;
  std::unique_ptr<Loaded> previous;
};

} // namespace tileproof

#endif
