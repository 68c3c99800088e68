// Follows the descriptor numbers that a sequence's tasks choose themselves.

#include "Elaborate/Fit/Checks.h"

#include "Dialect/IR/DmaOps.h"
#include "Dialect/IR/Positions.h"
#include "Dialect/IR/Queries.h"
#include "Dialect/IR/SequenceOps.h"
#include "Support/Wording.h"

#include <map>

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof {

static void checkSequence(RuntimeSequenceOp sequence, FindingList &report) {
  std::map<std::pair<Coord, int32_t>, DmaBdOp> taken;
  for (Operation &op : sequence.getOps()) {
    if (isa<aiex::AwaitTaskOp, aiex::FreeTaskOp>(op)) {
      std::erase_if(taken, [&](const auto &each) {
        return each.second->getParentOp() == op.getOperand(0).getDefiningOp();
      });
      continue;
    }
    auto task = dyn_cast<aiex::ConfigureTaskOp>(op);
    std::optional<Coord> tile =
        task ? tileInfo(task.getTile())->coord() : std::nullopt;
    // A task that enters a loop or a branch may be freed there.
    if (!tile || !llvm::all_of(task->getUsers(), [&](Operation *user) {
          return user->getBlock() == op.getBlock() &&
                 user->getNumRegions() == 0 && user->getNumResults() == 0;
        }))
      continue;
    for (DmaBdOp descriptor : task.getOps<DmaBdOp>()) {
      std::optional<int32_t> number = descriptor.getBdId();
      if (!number)
        continue;
      auto [holder, isFree] = taken.try_emplace({*tile, *number}, descriptor);
      if (!isFree)
        report
            .add(Rule::BadDescriptor, positionOf(task),
                 cat("this task takes descriptor ", *number, " of tile ", *tile,
                     ", which is neither awaited nor freed yet"))
            .note(positionOf(holder->second), "it is taken here");
    }
  }
}

void checkTaskNumbers(DeviceOp device, FindingList &report) {
  for (auto sequence : device.getOps<RuntimeSequenceOp>())
    checkSequence(sequence, report);
}

} // namespace tileproof
