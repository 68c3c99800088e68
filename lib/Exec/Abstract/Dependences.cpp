#include "Exec/Abstract/Dependences.h"

#include "Exec/Abstract/MemoryUses.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;

namespace tileproof {
namespace {

using Source = CoreAccess::Source;

/// How many values are looked at for one write. What lies further back escapes.
constexpr size_t mostValuesPerWrite = 512;

bool keepsLanes(Operation *op) {
  auto isVector = llvm::IsaPred<VectorType>;
  return op->hasTrait<OpTrait::Elementwise>() ||
         (llvm::none_of(op->getOperandTypes(), isVector) &&
          llvm::none_of(op->getResultTypes(), isVector));
}

class DependenceFinder {
public:
  DependenceFinder(const CoreCode &code, ArrayRef<AccessOrigin> origins,
                   std::span<CoreAccess> accesses)
      : code(code), origins(origins), accesses(accesses) {}

  void run();

private:
  /// A value, and how it goes into what the walk has started from.
  using Item = std::pair<Value, Source::Kind>;

  static void addOperands(Operation *op, Source::Kind kind,
                          SmallVectorImpl<Item> &items);
  /// Adds what a value is computed from, and the reads that give it.
  void stepBack(Item item, SmallVectorImpl<Item> &items,
                SmallVectorImpl<Source> &reads) const;
  bool goInStep(uint32_t read, uint32_t write) const;
  void findSources(CoreAccess &write);
  void markEscapes();

  const CoreCode &code;
  ArrayRef<AccessOrigin> origins;
  std::span<CoreAccess> accesses;
  DenseMap<Operation *, SmallVector<uint32_t, 2>> accessesOf;
  /// By private root: the ops that may write it.
  DenseMap<Value, SmallVector<Operation *>> writersOf;
  /// Values that go where no access shows.
  SmallVector<Item> escaping;
};

void DependenceFinder::addOperands(Operation *op, Source::Kind kind,
                                   SmallVectorImpl<Item> &items) {
  op->walk([&](Operation *each) {
    for (OpOperand &operand : each->getOpOperands()) {
      Value value = operand.get();
      if (isa<BaseMemRefType>(value.getType())) {
        if (isPrivate(rootOf(value)))
          items.emplace_back(rootOf(value), std::max(kind, Source::Mixed));
      } else if (isa<arith::SelectOp>(each) && operand.getOperandNumber() > 0) {
        items.emplace_back(value, Source::Conditional);
      } else {
        items.emplace_back(value, kind);
      }
    }
  });
}

void DependenceFinder::stepBack(Item item, SmallVectorImpl<Item> &items,
                                SmallVectorImpl<Source> &reads) const {
  auto [value, kind] = item;
  Source::Kind mixed = std::max(kind, Source::Mixed);
  auto addOp = [&](Operation *op, Source::Kind how, Source::Kind operands) {
    for (uint32_t number : accessesOf.lookup(op))
      reads.push_back({number, how});
    addOperands(op, operands, items);
  };
  if (isa<BaseMemRefType>(value.getType())) {
    for (Operation *writer : writersOf.lookup(value))
      addOp(writer, mixed, mixed);
  } else if (Operation *op = value.getDefiningOp()) {
    // An index picks the whole of what is read.
    bool isPlain = !accessesOf.contains(op) && keepsLanes(op);
    addOp(op, isa<func::CallOp>(op) ? mixed : kind, isPlain ? kind : mixed);
  } else if (!code.counters.contains(value)) {
    Block *block = value.getParentBlock();
    for (auto from = block->pred_begin(); from != block->pred_end(); ++from)
      if (auto branch = dyn_cast<BranchOpInterface>((*from)->getTerminator()))
        items.emplace_back(branch.getSuccessorOperands(from.getSuccessorIndex())
                               [cast<BlockArgument>(value).getArgNumber()],
                           mixed);
  }
}

bool DependenceFinder::goInStep(uint32_t read, uint32_t write) const {
  const AccessOrigin &from = origins[read];
  const AccessOrigin &to = origins[write];
  auto isPlain = [&](uint32_t number) {
    const CoreAccess &access = accesses[number];
    return access.hasExtent && access.sweeps.empty() && !access.byKernel;
  };
  return isPlain(read) && isPlain(write) &&
         (from.owner == to.owner || from.strides.empty()) &&
         from.strides.size() == to.strides.size() &&
         llvm::all_of(from.strides, [&](const auto &each) {
           return each.second * static_cast<int64_t>(to.bytes) ==
                  to.strides.lookup(each.first) *
                      static_cast<int64_t>(from.bytes);
         });
}

void DependenceFinder::findSources(CoreAccess &write) {
  SmallVector<Item> items;
  SmallVector<Source> reads;
  std::set<std::pair<void *, Source::Kind>> seen;
  addOperands(origins[write.number].op, Source::Elementwise, items);
  while (!items.empty() && seen.size() < mostValuesPerWrite)
    if (Item item = items.pop_back_val();
        seen.emplace(item.first.getAsOpaquePointer(), item.second).second)
      stepBack(item, items, reads);
  llvm::append_range(escaping, items);
  for (Source source : reads) {
    if (source.kind == Source::Elementwise &&
        !goInStep(source.number, write.number))
      source.kind = Source::Mixed;
    if (!llvm::is_contained(write.sources, source))
      write.sources.push_back(source);
  }
}

void DependenceFinder::markEscapes() {
  DenseSet<Value> seen;
  SmallVector<Source> reads;
  while (!escaping.empty())
    if (Item item = escaping.pop_back_val(); seen.insert(item.first).second)
      stepBack(item, escaping, reads);
  for (Source read : reads)
    accesses[read.number].escapes = true;
}

void DependenceFinder::run() {
  for (auto [number, origin] : llvm::enumerate(origins))
    accessesOf[origin.op].push_back(number);
  for (Operation &op : code.body->getOps()) {
    for (const MemoryUse &use : memoryUsesOf(&op))
      if (use.use != Use::Read && isPrivate(use.root))
        writersOf[use.root].push_back(&op);
    if (op.getNumSuccessors() > 1)
      escaping.emplace_back(op.getOperand(0), Source::Mixed);
    else if (isa<func::CallOp>(op) ||
             (code.siteOf.contains(&op) && op.getNumSuccessors() == 0))
      addOperands(&op, Source::Mixed, escaping);
  }
  for (CoreAccess &access : accesses) {
    // A kernel may keep what it reads for a later call.
    access.escapes = access.byKernel;
    if (access.use != Use::Read)
      findSources(access);
  }
  markEscapes();
}

} // namespace

void findDependences(const CoreCode &code, ArrayRef<AccessOrigin> origins,
                     std::span<CoreAccess> accesses) {
  DependenceFinder(code, origins, accesses).run();
}

} // namespace tileproof
