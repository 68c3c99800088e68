// Answers the checks in one core's kernels. The first call with any arguments
// is watched access by access; that proves the bounds and the alignment of all
// later ones, but for the accesses that depend on data.

#ifndef TILEPROOF_EXEC_NATIVE_KERNELMONITOR_H
#define TILEPROOF_EXEC_NATIVE_KERNELMONITOR_H

#include "Exec/Native/BufferViews.h"
#include "Exec/Native/WatchedCall.h"
#include "Sim/CoreAccess.h"

#include "llvm/ADT/DenseMap.h"

#include <mutex>
#include <set>

namespace tileproof {

class NativeProgram;

/// What any core has shown holds for all.
struct KernelProofs {
  enum Proof : uint8_t { None, ReadsOutsideHarmlessly, StaysInside };

  std::mutex mutex;
  /// By the hash of a function and its arguments.
  llvm::DenseMap<uint64_t, Proof> calls;
  /// The lines whose reads outside a buffer have made no difference.
  std::set<std::string, std::less<>> harmlessLines;
};

/// Kernel/AccessSites.h describes its public functions.
class KernelMonitor {
public:
  KernelMonitor(NativeProgram &program, const BufferViews &views,
                KernelProofs &proofs);

  CallMode enter(const FunctionSite &function, uint64_t *arguments);
  bool leave(uint64_t result);
  void *check(void *address, uint64_t bytes, const AccessSite &site,
              void *variable);
  void keep(void *address, uint64_t bytes);
  /// Whether a call is being run again, on other data than the real.
  bool isTrying() const { return watched && watched->trial(); }

private:
  struct Call {
    const FunctionSite *function;
    uint64_t key = 0;
    uint64_t effectKey = 0;
    llvm::SmallVector<uint32_t, 6> buffers = {};
    /// For each of those, the argument that points into it.
    llvm::SmallVector<uint8_t, 8> positions = {};
    /// What it shows, if it ends without a fault.
    KernelProofs::Proof proof = KernelProofs::StaysInside;
    bool hasUndefined = false;
    /// Whether it can be run again with no trace.
    bool repeats = true;
  };

  Call identify(const FunctionSite &function, const uint64_t *arguments) const;
  KernelProofs::Proof findProof(uint64_t key);
  /// Points the movable arguments to the broadcasts that their buffers wait
  /// for, and fills the other buffers. Gives the starts of the first kind.
  llvm::SmallVector<const std::byte *, 6> moveArguments(uint64_t *arguments);
  /// Whether the call could be made later, if its data is defined. That does
  /// not depend on what other cores have proved so far.
  bool canWait() const;
  void postpone(uint64_t *arguments);
  void finish();
  Finding describe(const WatchedCall::Doubt &doubt) const;
  Finding describe(Rule rule, const AccessSite &site,
                   std::optional<uint32_t> buffer, int64_t offset,
                   uint64_t bytes, std::string_view why = {}) const;
  void checkAlignment(const AccessSite &site, std::optional<uint32_t> buffer,
                      int64_t offset, uint64_t bytes);
  void *checkOutside(const AccessSite &site, std::optional<uint32_t> buffer,
                     std::span<std::byte> object, int64_t offset,
                     uint64_t bytes);
  void *translate(uint64_t address, uint64_t bytes, const AccessSite &site);
  void *readRegisters(uint64_t address, uint64_t bytes, const AccessSite &site);

  NativeProgram &program;
  const BufferViews &views;
  KernelProofs &proofs;
  llvm::SmallDenseMap<uint64_t, KernelProofs::Proof> proved;
  /// What calls have done with undefined data, by `Call::effectKey`.
  std::map<uint64_t, KernelEffect> effects;
  /// The reads outside that need no more thought.
  std::set<const AccessSite *> settled;
  std::vector<std::span<std::byte>> kept;
  std::optional<Call> call;
  std::optional<WatchedCall> watched;
  /// How many calls of other kernels' functions are under way inside that.
  uint32_t nested = 0;
  std::vector<std::byte> spare;
};

} // namespace tileproof

#endif
