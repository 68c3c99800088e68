// One finding in one version of a file, with the ops behind its places.

#ifndef TILEPROOF_DRIVER_FIXES_FIXCONTEXT_H
#define TILEPROOF_DRIVER_FIXES_FIXCONTEXT_H

#include "Analysis/Hangs/WaitGraph.h"
#include "Dialect/Reader/OpTable.h"
#include "Driver/Fixes/FixAttempts.h"
#include "Driver/Fixes/OpText.h"
#include "Elaborate/Design.h"

#include "mlir/IR/BuiltinOps.h"

namespace tileproof::fix {

class FixContext {
public:
  /// Null if the finding is not in a device that fits.
  static std::unique_ptr<FixContext>
  read(const Draft &draft, const Finding &finding, FixAttempts &attempts);

  /// Null if no op is there, or only one of a core.
  mlir::Operation *opAt(OpId at) const;
  /// The finding's place, then those of its notes.
  std::vector<OpId> places() const;
  OpText textOf(mlir::Operation *op) const;

  /// The `dma_memcpy_nd` or the op that configures a task, for a place that is
  /// at one of these, at a descriptor of the task or at its start; or null.
  mlir::Operation *transferAt(OpId at) const;

  FixAttempt attempt(Change change) const;
  /// The first change that fixes, or else the first that moves the finding.
  FixAttempt attemptEach(std::vector<Change> changes) const;

  const Draft &draft;
  const Finding &finding;
  std::optional<Design> design;
  /// Null but for a hang.
  const WaitGraph *waitGraph = finding.facts.waits.get();
  /// What the attempts have shown not to help, told if nothing does.
  std::vector<Note> lessons;

private:
  FixContext(const Draft &draft, const Finding &finding, FixAttempts &attempts)
      : draft(draft), finding(finding), attempts(attempts) {}

  FixAttempts &attempts;
  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::optional<OpTable> ops;
};

/// Makes `attempt` the best if it fixes, or is the first that helps. True if it
/// fixes, so that no other need be tried.
bool keepBest(FixAttempt &best, FixAttempt attempt);

} // namespace tileproof::fix

#endif
