#include "Exec/Abstract/Slice.h"

#include "Analysis/Hazards/OpenLocks.h"
#include "Dialect/IR/FifoOps.h"
#include "Elaborate/Elaboration.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace tileproof {
namespace {

/// No core has more memory than this, so nothing larger is followed.
constexpr uint64_t largestStore = uint64_t{1} << 20;

/// Calls `visit(branch, value)` for each way into a block's argument.
template <typename Visit>
void forEachIncoming(BlockArgument argument, Visit visit) {
  for (BlockOperand &edge : argument.getOwner()->getUses())
    visit(edge.getOwner(),
          cast<BranchOpInterface>(edge.getOwner())
              .getSuccessorOperands(
                  edge.getOperandNumber())[argument.getArgNumber()]);
}

bool hasSite(const Configuration &configuration, const Port &port) {
  return llvm::any_of(configuration.cores, [&](const CoreOutline &core) {
    return core.tile == port.tile &&
           llvm::any_of(core.sites, [&](const Site &site) {
             return site.kind == Site::MoveWords && site.port == port;
           });
  });
}

} // namespace

Slice::Slice(const Design &design)
    : design(design), openLocks(findOpenLocks(
                          {design.configuration, 0, design.allSequences()})) {
  const Configuration &configuration = design.configuration;
  for (const Buffer &buffer : configuration.buffers)
    stores.push_back(
        {.bytes = buffer.bytes,
         .startsKnown = llvm::none_of(configuration.cores, [&](auto &core) {
           return core.unsupported &&
                  configuration.device->coreReaches(core.tile, buffer.tile);
         })});
  for (uint32_t core = 0; core < design.cores.size(); ++core)
    seed(core);
  close();
}

ArrayRef<Operation *> Slice::decidersOf(Block *block) const {
  auto found = deciders.find(block);
  return found == deciders.end() ? ArrayRef<Operation *>() : found->second;
}

void Slice::require(uint32_t core, Value value) {
  add(core, value);
  close();
}

bool Slice::isPolled(uint32_t core, Value memref) {
  return !polled.empty() &&
         llvm::any_of(storesOf(core, memref),
                      [&](uint32_t store) { return polled.contains(store); });
}

void Slice::close() {
  while (!pending.empty() || !pendingArguments.empty()) {
    if (!pending.empty()) {
      Item item = pending.back();
      pending.pop_back();
      follow(item);
      continue;
    }
    auto [core, argument] = pendingArguments.back();
    pendingArguments.pop_back();
    forEachIncoming(argument, [&](Operation *branch, Value passed) {
      add(core, branch);
      add(core, passed);
    });
  }
}

void Slice::findOpaqueCalls(uint32_t core) {
  const Configuration &configuration = design.configuration;
  Coord tile = configuration.cores[core].tile;
  // A port that is routed, but that the core's own ops leave alone.
  std::optional<Port> spare;
  std::optional<Port> spareCascade;
  auto consider = [&](const Port &own, const Port &other) {
    if (own.tile != tile ||
        (own.kind != Port::Core && own.kind != Port::Cascade) ||
        hasSite(configuration, own))
      return;
    // Between two kernels a cascade can only add waits, so the rest still
    // holds.
    bool hidden = own.kind == Port::Cascade && !hasSite(configuration, other);
    (hidden ? spareCascade : spare) = own;
  };
  for (const Route &route : configuration.wiring.routes)
    for (const Route::Sink &sink : route.sinks) {
      consider(route.source, sink.port);
      consider(sink.port, route.source);
    }

  const TargetModel &device = *configuration.device;
  auto open = llvm::find_if(openLocks, [&](LockId lock) {
    return device.coreReaches(tile, device.tileAt(lock / lockIdsPerTile));
  });

  for (auto call : design.cores[core].body->getOps<func::CallOp>()) {
    if (llvm::any_of(call.getOperands(),
                     [&](Value each) { return design.locks.contains(each); }))
      opaqueCalls[call] = "the lock that it is given";
    else if (spare)
      opaqueCalls[call] = cat(*spare);
    else if (open != openLocks.end())
      opaqueCalls[call] = cat(configuration.nameOfLock(*open),
                              " by its number, since only a BD uses it");
    if (spareCascade && !cascadeDoubt)
      cascadeDoubt.emplace(
          Rule::KernelMaySynchronise, idOf(call),
          cat("@", call.getCallee(), " may use ", *spareCascade,
              ", where a wait cannot be seen; 'aie.put_cascade' and "
              "'aie.get_cascade' can be followed"));
  }
}

void Slice::seed(uint32_t core) {
  const CoreCode &code = design.cores[core];
  joins.insert_range(findJoins(code));
  findOpaqueCalls(core);
  for (Block &block : *code.body) {
    Operation *branch = block.getTerminator();
    if (block.getNumSuccessors() > 1) {
      Block *join = joinOf(&block);
      for (Block *next : block.getSuccessors())
        for (; next && next != join; next = joinOf(next))
          deciders[next].push_back(branch);
      if (!join || code.openBranches.contains(branch))
        add(core, branch);
    }
    for (Operation &op : block)
      if (auto site = code.siteOf.find(&op);
          opaqueCalls.contains(&op) ||
          (site != code.siteOf.end() &&
           design.configuration.cores[core].sites[site->second].kind !=
               Site::Yield))
        add(core, &op);
  }
  for (auto [op, site] : code.siteOf)
    if (design.configuration.cores[core].sites[site].kind == Site::Poll)
      for (auto load : op->getSuccessor(0)->getOps<memref::LoadOp>())
        polled.insert_range(storesOf(core, load.getMemref()));
}

void Slice::add(uint32_t core, Operation *op) {
  if (ops.insert(op).second)
    pending.push_back({core, op});
}

void Slice::add(uint32_t core, Value value) {
  if (!values.insert(value).second)
    return;
  if (auto argument = dyn_cast<BlockArgument>(value))
    pendingArguments.emplace_back(core, argument);
  else if (isa<aie::CoreOp>(value.getDefiningOp()->getParentOp()))
    add(core, value.getDefiningOp());
}

void Slice::follow(Item item) {
  auto [core, op] = item;
  for (Operation *branch : decidersOf(op->getBlock()))
    add(core, branch);

  if (op->getNumSuccessors() > 0) {
    if (op->getNumSuccessors() > 1)
      add(core, op->getOperand(0));
    return;
  }
  auto load = dyn_cast<memref::LoadOp>(op);
  // What the other ops give is unknown, whatever they are given.
  if (load || isa<memref::StoreOp, aie::UseLockOp>(op) ||
      isMemoryEffectFree(op) || isa<ViewLikeOpInterface>(op))
    for (Value operand : op->getOperands())
      add(core, operand);
  if (load)
    for (uint32_t store : storesOf(core, load.getMemref()))
      watch(store);
}

void Slice::watch(uint32_t store) {
  if (stores[store].bytes > largestStore ||
      std::exchange(stores[store].watched, true))
    return;
  if (store < design.configuration.buffers.size())
    stores[store].initial = design.configuration.buffers[store].initial;
  if (!writers) {
    writers.emplace();
    for (uint32_t core = 0; core < design.cores.size(); ++core)
      for (Operation &op : design.cores[core].body->getOps())
        for (uint32_t written : writes(core, &op))
          (*writers)[written].push_back({core, &op});
  }
  for (Item writer : writers->lookup(store))
    add(writer.core, writer.op);
}

uint32_t Slice::privateStore(uint32_t core, Operation *op) {
  auto type = cast<MemRefType>(op->getResult(0).getType());
  Store store = {.bytes = type.hasStaticShape() ? aie::byteSize(type) : 0,
                 .startsKnown = false};
  auto use = dyn_cast<memref::GetGlobalOp>(op);
  auto global = use ? SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
                          use, use.getNameAttr())
                    : nullptr;
  auto [slot, fresh] =
      privateStores.try_emplace({core, global ? global : op}, stores.size());
  if (!fresh)
    return slot->second;
  if (auto value = dyn_cast_or_null<DenseElementsAttr>(
          global ? global.getInitialValueAttr() : nullptr);
      value && store.bytes <= largestStore) {
    store.startsKnown = true;
    store.initial = bytesOf(value);
  }
  stores.push_back(std::move(store));
  return slot->second;
}

SmallVector<uint32_t> Slice::storesOf(uint32_t core, Value memref) {
  SmallVector<uint32_t> found;
  llvm::SmallDenseSet<Value> seen;
  SmallVector<Value> open = {memref};
  while (!open.empty()) {
    Value value = open.pop_back_val();
    if (!isa<BaseMemRefType>(value.getType()) || !seen.insert(value).second)
      continue;
    Operation *op = value.getDefiningOp();
    if (!op) {
      forEachIncoming(
          cast<BlockArgument>(value),
          [&](Operation *, Value passed) { open.push_back(passed); });
    } else if (isa<aie::BufferOp>(op)) {
      found.push_back(design.buffers.lookup(value));
    } else if (isa<aie::FifoAcquireOp>(op)) {
      const Configuration &configuration = design.configuration;
      const Site &site =
          configuration.cores[core].sites[design.cores[core].siteOf.lookup(op)];
      llvm::append_range(
          found, configuration.pools[configuration.fifoEnds[site.fifoEnd].pool]
                     .buffers);
    } else if (isa<memref::AllocaOp, memref::AllocOp, memref::GetGlobalOp>(
                   op)) {
      found.push_back(privateStore(core, op));
    } else {
      llvm::append_range(open, op->getOperands());
    }
  }
  return found;
}

SmallVector<uint32_t> Slice::writes(uint32_t core, Operation *op) {
  SmallVector<uint32_t> written;
  op->walk([&](Operation *each) {
    auto effects = dyn_cast<MemoryEffectOpInterface>(each);
    for (Value operand : each->getOperands()) {
      if (!isa<BaseMemRefType>(operand.getType()))
        continue;
      auto acquire = operand.getDefiningOp<aie::FifoAcquireOp>();
      if (effects ? effects.getEffectOnValue<MemoryEffects::Write>(operand)
                        .has_value()
                  : !acquire || acquire.getPort() != aie::FifoPort::Consume)
        llvm::append_range(written, storesOf(core, operand));
    }
  });
  return written;
}

SmallVector<uint32_t> Slice::watchedWrites(uint32_t core, Operation *op) {
  SmallVector<uint32_t> written;
  if (writers)
    written = writes(core, op);
  llvm::erase_if(written,
                 [&](uint32_t store) { return !stores[store].watched; });
  return written;
}

} // namespace tileproof
