// Lowers each core's body to plain blocks, and lists where it synchronises.

#include "Elaborate/Cores/Loops.h"
#include "Elaborate/Dma/Layout.h"
#include "Elaborate/Steps.h"

#include "Dialect/IR/DmaOps.h"
#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/RegisterOps.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

namespace tileproof {
namespace {

LogicalResult lowerAffine(ArrayRef<Operation *> cores, MLIRContext &context) {
  if (!context.getLoadedDialect<affine::AffineDialect>())
    return success();
  context.loadDialect<memref::MemRefDialect, scf::SCFDialect,
                      vector::VectorDialect>();
  RewritePatternSet patterns(&context);
  populateAffineToStdConversionPatterns(patterns);
  populateAffineToVectorConversionPatterns(patterns);
  ConversionTarget target(context);
  target.addIllegalDialect<affine::AffineDialect>();
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  ConversionConfig config;
  config.allowPatternRollback = false;
  config.foldingMode = DialectConversionFoldingMode::Never;
  return applyPartialConversion(cores, target, std::move(patterns), config);
}

SmallVector<Operation *> outermostScfOps(Operation *core) {
  SmallVector<Operation *> found;
  core->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!isa_and_nonnull<scf::SCFDialect>(op->getDialect()))
      return WalkResult::advance();
    found.push_back(op);
    return WalkResult::skip();
  });
  return found;
}

/// Lowering an op moves the rest of its block, so the last goes first. MLIR's
/// own driver goes forwards, in a time that grows with the square of the ops.
LogicalResult lowerScf(ArrayRef<Operation *> cores, MLIRContext &context) {
  RewritePatternSet patterns(&context);
  populateSCFToControlFlowConversionPatterns(patterns);
  FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();
  PatternRewriter rewriter(&context);
  for (Operation *core : cores)
    for (SmallVector<Operation *> level;
         !(level = outermostScfOps(core)).empty();)
      for (Operation *op : llvm::reverse(level))
        if (failed(applicator.matchAndRewrite(op, rewriter)))
          return failure();
  return success();
}

LogicalResult lowerToBlocks(ArrayRef<Operation *> cores, MLIRContext &context) {
  context.loadDialect<arith::ArithDialect, cf::ControlFlowDialect>();
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  return success(succeeded(lowerAffine(cores, context)) &&
                 succeeded(lowerScf(cores, context)));
}

class Outliner {
public:
  Outliner(Elaboration &work, aie::CoreOp op)
      : outline{work.tileOf(op.getTile()), idOf(op), {}, {}}, work(work) {
    code.tile = outline.tile;
    code.body = &op.getBody();
  }

  void run();

  CoreCode code;
  CoreOutline outline;

private:
  std::optional<Site> siteFor(Operation *op);
  Site lockSite(aie::UseLockOp op);
  Site pushSite(aie::DmaPushQueueOp op);
  template <typename Op>
  Port channelOf(Op op) const {
    return {outline.tile, Port::Dma, aie::directionOf(op.getChannelDir()),
            static_cast<uint32_t>(op.getChannelIndex())};
  }
  Site wordSite(Operation *op, Port::Kind kind, Direction direction, Type type);
  bool computesAfter(Operation *op) const;

  Elaboration &work;
  LoopBranches branches;
};

Site Outliner::lockSite(aie::UseLockOp op) {
  Site site = {.kind = Site::UseLock, .action = actionOf(op.getAction())};
  if (auto lock = work.design.locks.find(op.getLock());
      lock != work.design.locks.end())
    site.lock = lock->second;
  else if (std::optional<int64_t> number = getConstantIntValue(op.getLock()))
    site.lock = lockOfCore(work.device, outline.tile, *number);
  if (op.getBlocking() == aie::LockBlocking::NonBlocking)
    work.markUnsupported(op, "a lock request that does not wait");
  return site;
}

Site Outliner::pushSite(aie::DmaPushQueueOp op) {
  Site site = {.kind = Site::PushTask,
               .count = static_cast<uint32_t>(op.getRepeatCount() + 1),
               .port = channelOf(op)};
  site.descriptor =
      op.getBdId() ? *op.getBdId()
                   : work.taggedDescriptors[{outline.tile, *op.getBdTag()}];
  bool startsOutOfOrder =
      llvm::any_of(work.configuration.setUp, [&](const Instruction &each) {
        const auto *mode = std::get_if<ReceiveOutOfOrder>(&each.action);
        return mode && mode->channel == site.port;
      });
  if (op.getOutOfOrder() != startsOutOfOrder)
    work.markUnsupported(
        op, "a push that changes whether its channel is out_of_order");
  return site;
}

Site Outliner::wordSite(Operation *op, Port::Kind kind, Direction direction,
                        Type type) {
  Site site = {.kind = Site::MoveWords,
               .port = {outline.tile, kind, direction}};
  site.count = llvm::divideCeil(aie::bitWidth(type), wordBytes * 8);
  if (kind == Port::Core) {
    std::optional<int64_t> number = getConstantIntValue(op->getOperand(0));
    if (!number)
      work.markUnsupported(op, "a stream port whose number is computed");
    site.port.number = number.value_or(0);
  }
  return site;
}

std::optional<Site> Outliner::siteFor(Operation *op) {
  if (auto use = dyn_cast<aie::UseLockOp>(op))
    return lockSite(use);
  if (auto acquire = dyn_cast<aie::FifoAcquireOp>(op))
    return Site{.kind = Site::AcquireObjects,
                .fifoEnd = work.fifoEndOf.lookup(op),
                .count = static_cast<uint32_t>(acquire.getSize())};
  if (auto release = dyn_cast<aie::FifoReleaseOp>(op))
    return Site{.kind = Site::ReleaseObjects,
                .fifoEnd = work.fifoEndOf.lookup(op),
                .count = static_cast<uint32_t>(release.getSize())};
  if (isa<aie::PutCascadeOp, aie::PutStreamOp>(op))
    return wordSite(op, isa<aie::PutStreamOp>(op) ? Port::Core : Port::Cascade,
                    Direction::MM2S, op->getOperands().back().getType());
  if (isa<aie::GetCascadeOp, aie::GetStreamOp>(op))
    return wordSite(op, isa<aie::GetStreamOp>(op) ? Port::Core : Port::Cascade,
                    Direction::S2MM, op->getResultTypes().front());
  if (auto push = dyn_cast<aie::DmaPushQueueOp>(op))
    return pushSite(push);
  if (auto poll = dyn_cast<aie::DmaPollQueueOp>(op))
    return Site{.kind = Site::AwaitQueue, .port = channelOf(poll)};
  if (isa<aie::EndOp>(op))
    return Site{Site::End};
  if (branches.polls.contains(op))
    return Site{Site::Poll};
  if (branches.pollEntries.contains(op))
    return Site{Site::Pause};
  if (branches.latches.contains(op))
    return Site{Site::Yield};

  bool ours =
      isa_and_nonnull<aie::AieDialect, aiex::AiexDialect>(op->getDialect());
  if ((ours && !isa<aie::EventOp, aie::DebugOp, aie::BufferOp, aie::LockOp,
                    aie::TileOp, aiex::ReadParameterOp>(op)) ||
      (op->hasTrait<OpTrait::IsTerminator>() &&
       !isa<cf::BranchOp, cf::CondBranchOp, cf::SwitchOp>(op)) ||
      (op->getNumRegions() > 0 && !isa<vector::MaskOp>(op)) ||
      isa<func::CallIndirectOp>(op))
    work.markUnsupported(op);
  return std::nullopt;
}

/// Looks only a few blocks ahead, as this just decides what is worth a thread.
bool Outliner::computesAfter(Operation *op) const {
  constexpr int blocksAhead = 8;
  SmallVector<Operation *> pending = {op->getNextNode()};
  for (int i = 0; i < blocksAhead && !pending.empty(); ++i)
    for (Operation *at = pending.pop_back_val(); at; at = at->getNextNode()) {
      if (isa<func::CallOp>(at) || (code.countedLatches.contains(at) && i > 0))
        return true;
      if (code.siteOf.contains(at) && at->getNumSuccessors() == 0)
        break;
      for (Block *next : at->getSuccessors())
        pending.push_back(&next->front());
    }
  return false;
}

void Outliner::run() {
  branches = classifyLoops(code);
  if (work.compilers.has(Feature::CoreModes))
    code.arithmetic = findNarrowings(*code.body, *work.device.architecture,
                                     work.design.warnings);
  DenseMap<Block *, uint32_t> numbers;
  for (Block &block : *code.body)
    numbers.try_emplace(&block, numbers.size());
  for (Block &block : *code.body) {
    std::vector<uint32_t> &successors = outline.successors.emplace_back();
    for (Block *next : block.getSuccessors())
      successors.push_back(numbers[next]);
    outline.callsKernels |= !block.getOps<func::CallOp>().empty();
    for (Operation &op : block)
      if (std::optional<Site> site = siteFor(&op)) {
        site->at = idOf(&op) ? idOf(&op) : outline.at;
        site->block = numbers[&block];
        code.siteOf[&op] = outline.sites.size();
        outline.sites.push_back(*site);
      }
  }
  for (auto [op, site] : code.siteOf)
    outline.sites[site].computes = computesAfter(op);
}

} // namespace

void outlineCores(Elaboration &work) {
  // These follow the others, which keep their places in `Design::cores`.
  std::vector<CoreOutline> leftOut;
  auto leavesOut = [&](aie::CoreOp core) {
    std::vector<Finding> why = work.design.unsupported.takeFindings();
    if (!why.empty())
      leftOut.push_back({.tile = work.tileOf(core.getTile()),
                         .at = idOf(core),
                         .sites = {},
                         .successors = {{}},
                         .unsupported = why.front()});
    return !why.empty();
  };
  SmallVector<Operation *> cores;
  for (auto core : work.design.device.getOps<aie::CoreOp>()) {
    bool empty = core.getBody().empty() ||
                 isa<aie::EndOp>(core.getBody().front().front());
    if (core.getElfFile() && empty)
      work.markUnsupported(core, "a core whose program is in an ELF file");
    if (!leavesOut(core) && !core.getBody().empty())
      cores.push_back(core);
  }
  if (!cores.empty() &&
      failed(lowerToBlocks(cores, *work.design.device.getContext())))
    return work.markUnsupported(cores.front(),
                                "some of the loops in these cores");
  for (Operation *core : cores) {
    Outliner outliner(work, cast<aie::CoreOp>(core));
    outliner.run();
    if (leavesOut(cast<aie::CoreOp>(core)))
      continue;
    work.design.cores.push_back(std::move(outliner.code));
    work.configuration.cores.push_back(std::move(outliner.outline));
  }
  std::set<std::string> reasons;
  for (CoreOutline &outline : leftOut) {
    if (reasons.insert(outline.unsupported->message).second)
      work.design.unsupported.add(*outline.unsupported);
    work.configuration.cores.push_back(std::move(outline));
  }
}

} // namespace tileproof
