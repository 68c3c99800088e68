// Other initial values for the locks that a design declares itself.

#include "Driver/Fixes/FixStrategies.h"

#include "Support/Wording.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace tileproof::fix {

static Change startAt(const FixContext &context, aie::LockOp lock,
                      int64_t value) {
  return {
      cat("start ",
          lock.getSymName() ? cat("lock @", *lock.getSymName()) : "this lock",
          " at ", value, ", not ", lock.getInit().value_or(0)),
      {context.textOf(lock).setAttribute("init", cat(value), " : i32")}};
}

FixAttempt raiseLock(FixContext &context) {
  if (!context.waitGraph)
    return {};
  std::vector<Change> changes;
  // A lock that counts data would, if raised, only vouch for what is not there.
  for (const WaitNode &node : context.waitGraph->nodes)
    if (node.lock && node.lack != WaitNode::Lack::Data && node.shortBy > 0)
      if (auto lock =
              dyn_cast_if_present<aie::LockOp>(context.opAt(node.lock->at)))
        changes.push_back(
            startAt(context, lock, node.lock->initial + node.shortBy));
  return context.attemptEach(std::move(changes));
}

/// How much one round of a tile's descriptors takes of a lock, or gives to it.
static int64_t worthOfRing(aie::UseLockOp use) {
  int64_t worth = 0;
  use->getParentOp()->walk([&](aie::UseLockOp each) {
    if (each.getLock() == use.getLock() && each.getAction() == use.getAction())
      worth += getConstantIntValue(each.getValue()).value_or(maxLockValue);
  });
  return worth;
}

/// A value below the ring's worth would hide a race by leaving buffers idle,
/// even where core and ring disagree about whose turn it is.
FixAttempt lowerLock(FixContext &context) {
  std::vector<Change> changes;
  for (OpId at : context.places())
    if (Operation *descriptor = context.opAt(at))
      for (auto use : descriptor->getBlock()->getOps<aie::UseLockOp>())
        if (auto lock = use.getLock().getDefiningOp<aie::LockOp>();
            lock && lock.getInit().value_or(0) > worthOfRing(use))
          changes.push_back(startAt(context, lock, worthOfRing(use)));
  return context.attemptEach(std::move(changes));
}

} // namespace tileproof::fix
