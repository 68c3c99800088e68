// The core keeps two counters for each end: which object is its oldest, and how
// many it holds. The second is left out where the text alone gives it.

#include "Transforms/Passes/FifoAccesses.h"

#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/Queries.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace tileproof::opt {
namespace {

class Lowering {
public:
  Lowering(aie::CoreOp core, ArrayRef<Operation *> accesses,
           const LoweredEnd &end);
  void lower(Operation *access);

private:
  bool countHeld(Region &region, int32_t held);
  Value number(int64_t value);
  Value counter();
  Value load(Value counter);
  void store(Value counter, Value value);
  Value slotAt(Value offset);
  Value choose(Value slot, TypeRange type,
               function_ref<ValueRange(size_t)> build);
  void useEach(ArrayRef<Value> locks, Value from, int32_t to,
               aie::LockAction action, int32_t value);
  void acquire(aie::FifoAcquireOp op);
  void release(aie::FifoReleaseOp op);

  const LoweredEnd &end;
  bool counting;
  OpBuilder builder;
  Location where;
  /// Before each access; only of use while `held` is null.
  DenseMap<Operation *, int32_t> heldBefore;
  Value held;
  /// Null for a pool of one.
  Value oldest;
};

} // namespace

void useLock(OpBuilder &builder, Location where, Value lock,
             aie::LockAction action, int32_t amount) {
  Value value = arith::ConstantOp::create(builder, where,
                                          builder.getI32IntegerAttr(amount));
  aie::UseLockOp::create(
      builder, where, TypeRange(), ValueRange({lock, value}),
      builder.getNamedAttr(
          "action", aie::LockActionAttr::get(builder.getContext(), action)));
}

Lowering::Lowering(aie::CoreOp core, ArrayRef<Operation *> accesses,
                   const LoweredEnd &end)
    : end(end), counting(aie::targetOf(core)->architecture->countingLocks),
      builder(OpBuilder::atBlockBegin(&core.getBody().front())),
      where(accesses.front()->getLoc()) {
  for (Operation *access : accesses)
    heldBefore[access] = 0;
  if (!countHeld(core.getBody(), 0))
    held = counter();
  if (end.objects.size() > 1)
    oldest = counter();
}

/// True if every block that others may follow leaves as many held as it found.
bool Lowering::countHeld(Region &region, int32_t held) {
  for (Block &block : region) {
    int32_t now = held;
    for (Operation &op : block) {
      if (!llvm::all_of(op.getRegions(),
                        [&](Region &inner) { return countHeld(inner, now); }))
        return false;
      if (!heldBefore.contains(&op))
        continue;
      heldBefore[&op] = now;
      auto acquire = dyn_cast<aie::FifoAcquireOp>(op);
      now = acquire ? std::max(now, acquire.getSize())
                    : std::max(now - cast<aie::FifoReleaseOp>(op).getSize(), 0);
    }
    if (now != held && !isa<aie::EndOp>(block.back()))
      return false;
  }
  return true;
}

Value Lowering::number(int64_t value) {
  return arith::ConstantIndexOp::create(builder, where, value);
}

Value Lowering::counter() {
  Value cell = memref::AllocaOp::create(
      builder, where, MemRefType::get({}, builder.getI32Type()));
  store(cell, number(0));
  return cell;
}

Value Lowering::load(Value counter) {
  return arith::IndexCastOp::create(
      builder, where, builder.getIndexType(),
      memref::LoadOp::create(builder, where, counter));
}

void Lowering::store(Value counter, Value value) {
  memref::StoreOp::create(builder, where,
                          builder.createOrFold<arith::IndexCastOp>(
                              where, builder.getI32Type(), value),
                          counter);
}

/// The number of the object that is `offset` after the oldest.
Value Lowering::slotAt(Value offset) {
  if (!oldest)
    return nullptr;
  Value sum = builder.createOrFold<arith::AddIOp>(where, load(oldest), offset);
  if (isZeroInteger(offset))
    return sum;
  return arith::RemUIOp::create(builder, where, sum,
                                number(std::ssize(end.objects)));
}

/// Branches on a slot; `build` makes the ops for one, and gives their result.
Value Lowering::choose(Value slot, TypeRange type,
                       function_ref<ValueRange(size_t)> build) {
  if (!slot) {
    ValueRange only = build(0);
    return only.empty() ? nullptr : only.front();
  }
  auto cases = llvm::to_vector(llvm::seq(std::ssize(end.objects) - 1));
  auto choice = scf::IndexSwitchOp::create(builder, where, type, slot, cases,
                                           cases.size());
  OpBuilder::InsertionGuard guard(builder);
  for (size_t i = 0; i < end.objects.size(); ++i) {
    builder.createBlock(i < cases.size() ? &choice.getCaseRegions()[i]
                                         : &choice.getDefaultRegion());
    scf::YieldOp::create(builder, where, build(i));
  }
  return type.empty() ? nullptr : choice.getResult(0);
}

/// Uses the lock of each object from `from` after the oldest, up to `to`.
void Lowering::useEach(ArrayRef<Value> locks, Value from, int32_t to,
                       aie::LockAction action, int32_t value) {
  auto loop = scf::ForOp::create(builder, where, from, number(to), number(1));
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(loop.getBody());
  choose(locks.size() > 1 ? slotAt(loop.getInductionVar()) : nullptr, {},
         [&](size_t slot) {
           useLock(builder, where, locks[slot], action, value);
           return ValueRange();
         });
}

void Lowering::acquire(aie::FifoAcquireOp op) {
  int32_t wanted = op.getSize();
  int32_t known = heldBefore[op];
  if (end.takes.empty()) {
    // The fifo does not synchronise.
  } else if (counting && !held) {
    if (wanted > known)
      useLock(builder, where, end.takes[0],
              aie::LockAction::AcquireGreaterEqual,
              (wanted - known) * end.weight);
  } else {
    Value before = held ? load(held) : number(known);
    useEach(end.takes, before, wanted,
            counting ? aie::LockAction::AcquireGreaterEqual
                     : aie::LockAction::Acquire,
            counting ? end.weight : !end.produces);
    if (held)
      store(held,
            arith::MaxSIOp::create(builder, where, before, number(wanted)));
  }
  for (OpResult result : op->getResults()) {
    if (result.use_empty())
      continue;
    result.replaceAllUsesWith(choose(
        slotAt(number(result.getResultNumber())), result.getType(),
        [&](size_t slot) { return ArrayRef(end.objects).slice(slot, 1); }));
  }
}

void Lowering::release(aie::FifoReleaseOp op) {
  int32_t count = op.getSize();
  if (!end.gives.empty() && counting)
    useLock(builder, where, end.gives[0], aie::LockAction::Release,
            count * end.weight);
  else if (!end.gives.empty())
    useEach(end.gives, number(0), count, aie::LockAction::Release,
            end.produces);
  if (oldest)
    store(oldest, slotAt(number(count)));
  if (held)
    store(held,
          arith::MaxSIOp::create(
              builder, where,
              arith::SubIOp::create(builder, where, load(held), number(count)),
              number(0)));
}

void Lowering::lower(Operation *access) {
  builder.setInsertionPoint(access);
  where = access->getLoc();
  if (auto op = dyn_cast<aie::FifoAcquireOp>(access))
    acquire(op);
  else
    release(cast<aie::FifoReleaseOp>(access));
  access->erase();
}

void lowerAccesses(aie::CoreOp core, ArrayRef<Operation *> accesses,
                   const LoweredEnd &end) {
  Lowering lowering(core, accesses, end);
  for (Operation *access : accesses)
    lowering.lower(access);
}

} // namespace tileproof::opt
