// The loops that release more objects than their core can hold, which mlir-aie
// refuses.

#include "Elaborate/Steps.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof {

/// Follows one end of a fifo through a loop that uses it only in its own block.
/// The core holds at most `held` objects when the loop starts.
static void checkLoop(Elaboration &work, scf::ForOp loop,
                      ArrayRef<Operation *> uses, int64_t held) {
  int64_t balance = 0;
  FifoAcquireOp first;
  for (Operation *use : uses) {
    if (use->getBlock() != loop.getBody())
      return;
    auto acquire = dyn_cast<FifoAcquireOp>(use);
    first = first ? first : acquire;
    balance +=
        acquire ? acquire.getSize() : -cast<FifoReleaseOp>(use).getSize();
  }
  std::optional<APInt> trips = loop.getStaticTripCount();
  if (!first || balance >= 0 || !trips)
    return;
  // Each trip leaves fewer held, so the fault shows by then.
  for (uint64_t left = trips->getLimitedValue(held + 1); left > 0; --left)
    for (Operation *use : uses) {
      if (auto acquire = dyn_cast<FifoAcquireOp>(use)) {
        held = std::max<int64_t>(held, acquire.getSize());
        continue;
      }
      auto release = cast<FifoReleaseOp>(use);
      held -= release.getSize();
      if (held >= 0)
        continue;
      Finding &finding = work.error(
          Rule::ReleaseNotHeld, idOf(use),
          cat("each trip of this loop releases ", counted(-balance, "object"),
              " more of @", release.getObjFifoName(), " than it acquires"));
      finding.severity = Severity::Error;
      finding.note(idOf(first),
                   cat("this makes the core hold ",
                       counted(first.getSize(), "object"),
                       " in all, counting any that it already holds"));
      return;
    }
}

void checkReleases(Elaboration &work, CoreOp core) {
  using End = std::pair<Attribute, Attribute>;
  llvm::MapVector<std::pair<Operation *, End>, SmallVector<Operation *>> uses;
  DenseMap<End, int32_t> largest;
  auto add = [&](auto op) {
    End end = {op.getObjFifoNameAttr(), op.getPortAttr()};
    for (Operation *at = op; (at = at->getParentOfType<scf::ForOp>());)
      uses[{at, end}].push_back(op);
    return end;
  };
  core.walk([&](Operation *op) {
    if (auto acquire = dyn_cast<FifoAcquireOp>(op)) {
      int32_t &most = largest[add(acquire)];
      most = std::max(most, acquire.getSize());
    } else if (auto release = dyn_cast<FifoReleaseOp>(op)) {
      add(release);
    }
  });
  for (const auto &[key, ops] : uses)
    checkLoop(work, cast<scf::ForOp>(key.first), ops,
              largest.lookup(key.second));
}

} // namespace tileproof
