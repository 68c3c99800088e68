// The buffers and locks that a design declares, and which cores reach them.

#include "Elaborate/Steps.h"

#include "Dialect/IR/DmaOps.h"

using namespace mlir;

namespace tileproof {
namespace {

void declareBuffer(Elaboration &work, aie::BufferOp op) {
  auto type = cast<MemRefType>(op.getType());
  Buffer buffer = {op.getSymName() ? symbolName(*op.getSymName())
                                   : "an unnamed buffer",
                   idOf(op), work.tileOf(op.getTile()), aie::byteSize(type)};
  if (ElementsAttr initial = op.getInitialValueAttr();
      initial && buffer.bytes <= work.device.limits(buffer.tile).memoryBytes) {
    if (initial.getNumElements() != type.getNumElements())
      initial = cast<DenseElementsAttr>(initial).resizeSplat(
          initial.getShapedType().clone(type.getShape()));
    buffer.initial = bytesOf(initial);
  }
  buffer.symbol = op.getSymName().value_or("");
  buffer.isPinned = op.getAddress() || !op.getAligned();
  work.design.buffers[op] = work.addBuffer(
      std::move(buffer), {op.getAddress(), op.getMemBank(), op.getAligned()});
}

void declareExternal(Elaboration &work, aie::ExternalBufferOp op) {
  std::vector<Buffer> &all = work.configuration.externals;
  if (HostAddress::firstExternal + all.size() >= HostAddress::arguments)
    return work.markUnsupported(
        op, cat("more than ", all.size(), " external buffers"));
  auto type = cast<MemRefType>(op.getType());
  work.externals[op] = all.size();
  all.push_back({.name = op.getSymName() ? symbolName(*op.getSymName())
                                         : "an unnamed buffer",
                 .at = idOf(op),
                 .tile = {},
                 .bytes = type.hasStaticShape() ? aie::byteSize(type) : 0,
                 .symbol = op.getSymName().value_or("").str()});
}

void declareLock(Elaboration &work, aie::LockOp op) {
  LockInfo info = {op.getSymName() ? symbolName(*op.getSymName()) : "",
                   idOf(op), static_cast<int32_t>(op.getInit().value_or(0))};
  info.symbol = op.getSymName().value_or("");
  if (info.initial < 0 || info.initial > maxLockValue)
    work.error(Rule::LockOutOfRange, info.at,
               cat("this lock starts at ", info.initial,
                   ", but a lock holds only 0 to ", maxLockValue));
  if (std::optional<LockId> lock =
          work.takeLock(work.tileOf(op.getTile()), op.getLockID(), info))
    work.design.locks[op] = *lock;
}

} // namespace

void declareStorage(Elaboration &work) {
  SmallVector<aie::LockOp> unnumbered;
  work.design.device.walk([&](Operation *op) {
    if (auto buffer = dyn_cast<aie::BufferOp>(op))
      declareBuffer(work, buffer);
    else if (auto external = dyn_cast<aie::ExternalBufferOp>(op))
      declareExternal(work, external);
    else if (auto lock = dyn_cast<aie::LockOp>(op))
      lock.getLockID() ? declareLock(work, lock) : unnumbered.push_back(lock);
  });
  for (aie::LockOp lock : unnumbered)
    declareLock(work, lock);
}

void checkCoreReach(Elaboration &work) {
  const Configuration &configuration = work.configuration;
  for (auto core : work.design.device.getOps<aie::CoreOp>()) {
    Coord tile = work.tileOf(core.getTile());
    DenseSet<Value> seen;
    auto require = [&](Operation *user, Value value, Coord owner,
                       const std::string &name) {
      if (work.device.coreReaches(tile, owner) || !seen.insert(value).second)
        return;
      if (work.placedTiles)
        return work.markUnsupported(user,
                                    "a placement that puts this within reach");
      work.error(Rule::OutOfReach, idOf(user),
                 cat("core ", tile, " cannot reach ", name, " on tile ", owner))
          .note(idOf(value.getLoc()), "it is declared here");
    };
    core.walk([&](Operation *op) {
      for (Value operand : op->getOperands()) {
        if (operand.getDefiningOp<aie::BufferOp>()) {
          const Buffer &buffer =
              configuration.buffers[work.design.buffers.lookup(operand)];
          require(op, operand, buffer.tile, buffer.name);
        } else if (auto lock = operand.getDefiningOp<aie::LockOp>()) {
          require(op, operand, work.tileOf(lock.getTile()), "this lock");
        } else if (operand.getDefiningOp<aie::ExternalBufferOp>()) {
          work.error(Rule::OutOfReach, idOf(op),
                     cat("core ", tile, " cannot reach an external buffer"));
        }
      }
    });
  }
}

} // namespace tileproof
