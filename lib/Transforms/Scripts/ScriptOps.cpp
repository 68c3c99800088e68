// The ops through which a script asks the checker, and reports.

#include "Transforms/Scripts/Extension.h"

#include "Dialect/IR/DmaOps.h"
#include "Dialect/IR/FifoOps.h"
#include "Elaborate/DeviceContext.h"
#include "Elaborate/ResourceUsage.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/IR/TransformTypes.h"

using namespace mlir;
using mlir::transform::TransformResults;
using mlir::transform::TransformRewriter;
using mlir::transform::TransformState;

namespace tileproof::transform {
namespace {

/// Each has one of the two functions.
struct Fact {
  StringRef name;
  uint64_t (*ofTile)(const ResourceUsage &, Coord) = nullptr;
  uint64_t (*ofPools)(ArrayRef<uint32_t>) = nullptr;
};

/// Whether any op of the script that holds `member` does.
bool mayChangeDesign(Operation *member) {
  while (member->getParentOp())
    member = member->getParentOp();
  return member
      ->walk([](mlir::transform::TransformOpInterface op) {
        // These count as changes for fear of what they call, which is seen too.
        bool calls =
            isa<mlir::transform::IncludeOp, mlir::transform::ForeachMatchOp>(
                op);
        return !calls && mlir::transform::doesModifyPayload(op)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// The resource usage of each device, for as long as the script leaves it
/// unchanged.
struct ResourceUsages : TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ResourceUsages)
  explicit ResourceUsages(TransformState &state) : Extension(state) {}

  const ResourceUsage &of(aie::DeviceOp device, Operation *asker) {
    if (!changesDesign && !changesDesign.emplace(mayChangeDesign(asker)))
      fixed.emplace();
    // A matcher asks once for each op, and a fingerprint reads them all.
    std::vector<OperationFingerPrint> now;
    if (*changesDesign)
      for (Operation *op : contextOf(device))
        now.emplace_back(op);
    auto &[print, usage] = known[device];
    if (!usage || print != now) {
      print = now;
      usage = std::make_unique<ResourceUsage>(device);
    }
    return *usage;
  }

  DenseMap<Operation *, std::pair<std::vector<OperationFingerPrint>,
                                  std::unique_ptr<ResourceUsage>>>
      known;
  std::optional<bool> changesDesign;
  std::optional<FixedModules> fixed;
};

} // namespace

constexpr auto facts = std::to_array<Fact>({
    {"memory",
     [](const ResourceUsage &all, Coord tile) { return all.bytesUsed(tile); }},
    {"locks",
     [](const ResourceUsage &all, Coord tile) -> uint64_t {
       return all.locksUsed(tile);
     }},
    {"descriptors",
     [](const ResourceUsage &all, Coord tile) -> uint64_t {
       return all.descriptorsUsed(tile);
     }},
    {"s2mm_channels",
     [](const ResourceUsage &all, Coord tile) -> uint64_t {
       return all.channelsUsed(tile, Direction::S2MM);
     }},
    {"mm2s_channels",
     [](const ResourceUsage &all, Coord tile) -> uint64_t {
       return all.channelsUsed(tile, Direction::MM2S);
     }},
    {"smallest_pool", nullptr,
     [](ArrayRef<uint32_t> sizes) -> uint64_t {
       return *llvm::min_element(sizes);
     }},
    {"largest_pool", nullptr,
     [](ArrayRef<uint32_t> sizes) -> uint64_t {
       return *llvm::max_element(sizes);
     }},
});

static const Fact *findFact(StringRef name) {
  const auto *found = std::ranges::find(facts, name, &Fact::name);
  return found == facts.end() ? nullptr : found;
}

/// The tile that an op is, or that it belongs to; null if there is none.
static Value tileOf(Operation *op) {
  if (isa<aie::TileOp, aie::LogicalTileOp>(op))
    return op->getResult(0);
  if (isa<aie::CoreOp, aie::BufferOp, aie::LockOp, aie::MemOp,
          aie::MemTileDmaOp, aie::ShimDmaOp>(op))
    return op->getOperand(0);
  return nullptr;
}

template <typename Extension>
static Extension &extensionOf(TransformState &state) {
  auto *present = state.getExtension<Extension>();
  return present ? *present : state.addExtension<Extension>();
}

LogicalResult MeasureOp::verify() {
  if (findFact(getFact()))
    return success();
  InFlightDiagnostic error = emitOpError("knows no fact '");
  error << getFact() << "'; there are ";
  llvm::interleaveComma(facts, error,
                        [&](const Fact &each) { error << each.name; });
  return error;
}

void MeasureOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  mlir::transform::onlyReadsHandle(getTargetMutable(), effects);
  mlir::transform::producesHandle(getOperation()->getOpResults(), effects);
  mlir::transform::onlyReadsPayload(effects);
}

DiagnosedSilenceableFailure MeasureOp::apply(TransformRewriter &,
                                             TransformResults &results,
                                             TransformState &state) {
  const Fact &fact = *findFact(getFact());
  SmallVector<Attribute> values;
  SmallVector<Location> subjects;
  FixedModules fixed;
  DenseMap<Operation *, const ResourceUsage *> usages;
  for (Operation *op : state.getPayloadOps(getTarget())) {
    auto device = op->getParentOfType<aie::DeviceOp>();
    if (!device || (fact.ofTile ? !tileOf(op) : !isa<aie::FifoOp>(op))) {
      DiagnosedSilenceableFailure error = emitSilenceableFailure(op);
      error << op->getName() << " has no fact '" << fact.name << "'";
      error.attachNote(getLoc()) << "it is asked for here";
      return error;
    }
    const ResourceUsage *&usage = usages[device];
    if (!usage)
      usage = &extensionOf<ResourceUsages>(state).of(device, *this);
    if (const Finding *doubt = usage->doubt()) {
      // A matcher would swallow a silenceable failure, and so hide the doubt.
      ScopedDiagnosticHandler annotate(getContext(), [&](Diagnostic &each) {
        each.attachNote(getLoc()) << "it is asked for here";
        return failure();
      });
      warnUndecided(usage->diagnosticOf(*doubt),
                    "what the fact '" + fact.name + "' is");
      return DiagnosedSilenceableFailure::definiteFailure();
    }
    uint64_t value = 0;
    if (fact.ofTile)
      value = fact.ofTile(*usage, *usage->placeOf(tileOf(op)));
    else if (SmallVector<const Pool *> pools = usage->poolsOf(op);
             !pools.empty())
      value = fact.ofPools(
          llvm::map_to_vector(pools, [](const Pool *each) -> uint32_t {
            return each->buffers.size();
          }));
    values.push_back(
        Builder(op).getI64IntegerAttr(static_cast<int64_t>(value)));
    subjects.push_back(op->getLoc());
  }
  extensionOf<Measured>(state).subjects[getLoc()] = std::move(subjects);
  results.setParams(cast<OpResult>(getResult()), values);
  return DiagnosedSilenceableFailure::success();
}

LogicalResult ReportOp::verify() {
  size_t holes = getMessage().count("{}");
  if (holes == getValues().size())
    return success();
  return emitOpError("needs a parameter for each {} of its message, and has ")
         << getValues().size() << " for " << holes;
}

void ReportOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  mlir::transform::onlyReadsHandle(getOperation()->getOpOperands(), effects);
  mlir::transform::onlyReadsPayload(effects);
}

DiagnosedSilenceableFailure ReportOp::apply(TransformRewriter &,
                                            TransformResults &,
                                            TransformState &state) {
  auto ops = llvm::to_vector(state.getPayloadOps(getTarget()));
  for (Value param : getValues())
    if (size_t count = state.getParams(param).size();
        count != 1 && count != ops.size() && !ops.empty())
      return emitDefiniteFailure() << "a parameter has " << count
                                   << " values for " << ops.size() << " ops";
  for (auto [number, op] : llvm::enumerate(ops)) {
    InFlightDiagnostic finding = getWarning() ? mlir::emitWarning(op->getLoc())
                                              : mlir::emitError(op->getLoc());
    StringRef rest = getMessage();
    for (Value param : getValues()) {
      ArrayRef<Attribute> values = state.getParams(param);
      Attribute value = values[values.size() == 1 ? 0 : number];
      std::string text = rest.split("{}").first.str();
      llvm::raw_string_ostream stream(text);
      if (auto words = dyn_cast<StringAttr>(value))
        stream << words.getValue();
      else
        value.print(stream, /*elideType=*/true);
      finding << text;
      rest = rest.split("{}").second;
    }
    finding << rest.str();
    finding.attachNote(getLoc()) << "the rule is here";
  }
  return DiagnosedSilenceableFailure::success();
}

} // namespace tileproof::transform
