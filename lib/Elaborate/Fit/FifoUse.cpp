// What mlir-aie refuses when it lowers a fifo, apart from shortages.

#include "Elaborate/Fit/Checks.h"

#include "Dialect/IR/FifoQueries.h"
#include "Dialect/IR/Positions.h"
#include "Dialect/IR/Queries.h"
#include "Support/Wording.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof {

/// False only if that is certain.
static bool mayReach(Value user, Value owner) {
  TileInfo from = *tileInfo(user);
  TileInfo to = *tileInfo(owner);
  if (from.kind != to.kind || from.limits().memoryBytes == 0)
    return false;
  if (!from.coord() || !to.coord())
    return true;
  return from.kind == TileKind::Memory
             ? from.device->dmaWindow(*from.coord(), *to.coord()).has_value()
             : from.device->coreReaches(*from.coord(), *to.coord());
}

static void checkAllocation(FifoAllocateOp op, FifoOp fifo,
                            FindingList &report) {
  for (auto [end, tile] : llvm::enumerate(fifo->getOperands())) {
    // An end on another kind of tile has a pool of its own, or none.
    bool alone = tileInfo(tile)->kind != tileInfo(op.getDelegateTile())->kind;
    if (alone || mayReach(tile, op.getDelegateTile()))
      continue;
    report
        .add(Rule::OutOfReach, positionOf(op),
             cat("the ", end == 0 ? "producer" : "consumer", " of @",
                 fifo.getSymName(),
                 " cannot reach the memory of the tile that this names"))
        .note(positionOf(tile.getLoc()), "it is on this tile");
    return;
  }
}

static void checkSharing(FifoOp fifo, FindingList &report) {
  Value from = fifo.getProducerTile();
  Value to = fifo.getConsumerTiles().front();
  if (fifo.getConsumerTiles().size() > 1 ||
      (!mayReach(from, to) && !mayReach(to, from)))
    report.add(Rule::OutOfReach, positionOf(fifo),
               cat("@", fifo.getSymName(),
                   " asks for shared_mem, which needs one consumer on a tile "
                   "that shares memory with the producer's"));
}

/// Follows one end of a fifo through a loop that uses it only in its own block.
/// The core holds at most `held` objects when the loop starts.
static void checkReleases(scf::ForOp loop, ArrayRef<Operation *> uses,
                          int64_t held, FindingList &report) {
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
      Finding &finding = report.add(
          Rule::ReleaseNotHeld, positionOf(use),
          cat("each trip of this loop releases ", counted(-balance, "object"),
              " more of @", release.getObjFifoName(), " than it acquires"));
      finding.severity = Severity::Error;
      finding.note(positionOf(first),
                   cat("this acquires ", first.getSize(), " in all"));
      return;
    }
}

static void checkLoops(CoreOp core, FindingList &report) {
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
    checkReleases(cast<scf::ForOp>(key.first), ops, largest.lookup(key.second),
                  report);
}

void checkFifoUse(DeviceOp device, FindingList &report) {
  SymbolTableCollection symbols;
  DenseSet<Attribute> linked;
  for (auto link : device.getOps<FifoLinkOp>())
    for (ArrayAttr names : {link.getFifoIns(), link.getFifoOuts()})
      linked.insert_range(names);
  DenseSet<Operation *> allocated;
  for (auto op : device.getOps<FifoAllocateOp>()) {
    auto fifo = symbols.lookupSymbolIn<FifoOp>(device, op.getObjFifoNameAttr());
    allocated.insert(fifo);
    // A linked fifo that cannot share is given a stream instead.
    if (!linked.contains(op.getObjFifoNameAttr()))
      checkAllocation(op, fifo, report);
  }
  for (auto fifo : device.getOps<FifoOp>())
    if (fifo.getTransportMode() == TransportMode::SharedMem &&
        !allocated.contains(fifo))
      checkSharing(fifo, report);
  for (auto core : device.getOps<CoreOp>())
    checkLoops(core, report);
}

} // namespace tileproof
