// Calls of kernels that a core has gone past, and that are yet to be made. A
// thread makes several of them in a row, which keeps their data in its cache,
// and saves handing the core to and fro for each.

#ifndef TILEPROOF_EXEC_NATIVE_POSTPONEDCALLS_H
#define TILEPROOF_EXEC_NATIVE_POSTPONEDCALLS_H

#include "Exec/Kernel/AccessSites.h"
#include "Exec/Native/CorePool.h"
#include "Sim/PendingCopies.h"

#include "tileproof/core.h"

namespace tileproof {

/// What it holds depends only on the calls of its functions, and not on how far
/// the threads have got. Only `compute` is for another thread than the array's.
class PostponedCalls final : public CorePool::Job {
public:
  PostponedCalls(CorePool &pool, TileproofCore &registers)
      : registers(registers), pool(pool) {}

  /// Whether none has been added since `finish`.
  bool empty() const { return isEmpty; }
  /// Whether enough have been collected for `begin`, and whether no more fit.
  bool areEnough() const;
  bool areTooMany() const;
  /// Whether a call since `finish` uses the buffer that starts here.
  bool use(const void *buffer) const {
    return llvm::is_contained(buffers, buffer);
  }

  /// `place` is for the registers. The call uses these buffers, and the sources
  /// of the copies that are not made.
  void add(const FunctionSite &function, const uint64_t *arguments, int place,
           llvm::ArrayRef<const std::byte *> used, const PendingCopies &copies);

  /// Waits for the earlier calls, and leaves those collected for `compute`.
  void prepare();
  void compute(SpareFiber &spare) override;
  /// Prepares those collected, and gives them to the pool.
  void begin();
  /// Makes all that are left.
  void finish();

private:
  struct Call {
    void (*function)(const uint64_t *);
    int place;
    /// Where its arguments begin in their list.
    uint32_t firstArgument;
  };
  struct Series {
    llvm::SmallVector<Call, 4> calls;
    llvm::SmallVector<uint64_t, 16> arguments;
  };

  void makeCalls();

  Series prepared;
  TileproofCore &registers;

  alignas(64) CorePool &pool;
  bool isEmpty = true;
  llvm::SmallVector<const void *, 2> buffers;
  Series collected;
  /// The broadcasts that each series reads.
  llvm::SmallVector<SharedWordsRef, 8> collectedSources;
  llvm::SmallVector<SharedWordsRef, 8> preparedSources;
};

} // namespace tileproof

#endif
