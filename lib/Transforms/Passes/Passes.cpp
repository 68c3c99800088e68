// The table of passes, and those that only write numbers into ops.

#include "Transforms/Passes/Passes.h"

#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/Queries.h"
#include "Elaborate/DeviceContext.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Transform/Transforms/Passes.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::opt {

LogicalResult require(const ResourceUsage &usage) {
  DiagnosticEngine &engine = usage.opAt({})->getContext()->getDiagEngine();
  const Finding *doubt = usage.doubt();
  if (!doubt)
    return success();
  if (doubt->severity == Severity::Error) {
    for (const Finding &finding : usage.report.findings())
      if (finding.severity == Severity::Error)
        engine.emit(usage.diagnosticOf(finding));
    return failure();
  }
  Finding error = *doubt;
  error.severity = Severity::Error;
  engine.emit(usage.diagnosticOf(error));
  return failure();
}

Value tileAt(DeviceOp device, Coord place) {
  for (TileOp tile : device.getOps<TileOp>())
    if (tile.getCoord() == place)
      return tile;
  auto builder = OpBuilder::atBlockBegin(device.getBody());
  return TileOp::create(builder, device.getLoc(), builder.getIndexType(),
                        place.column, place.row, StringAttr());
}

LogicalResult placeTiles(DeviceOp device) {
  if (device.getOps<LogicalTileOp>().empty())
    return success();
  ResourceUsage usage(device);
  if (llvm::any_of(device.getOps<LogicalTileOp>(),
                   [&](LogicalTileOp tile) { return !usage.placeOf(tile); }))
    return require(usage);
  std::map<Coord, Operation *> first;
  for (Operation &op : llvm::make_early_inc_range(*device.getBody())) {
    if (!isa<TileOp, LogicalTileOp>(op))
      continue;
    Coord place = *usage.placeOf(op.getResult(0));
    Operation *&tile = first[place];
    if (!tile) {
      OpBuilder builder(&op);
      tile = TileOp::create(builder, op.getLoc(), builder.getIndexType(),
                            place.column, place.row, StringAttr());
    }
    for (NamedAttribute each : op.getAttrs())
      if (each.getName() != "tile_type")
        tile->setAttr(each.getName(), each.getValue());
    op.replaceAllUsesWith(tile);
    op.erase();
  }
  return success();
}

static LogicalResult assignAddresses(DeviceOp device) {
  if (auto fifos = device.getOps<FifoOp>(); !fifos.empty())
    return emitError((*fifos.begin()).getLoc(),
                     "a fifo's objects get addresses only as buffers; run "
                     "--tileproof-lower-fifos first");
  ResourceUsage usage(device);
  if (failed(require(usage)))
    return failure();
  device.walk([&](BufferOp op) {
    const Buffer &buffer = usage.bufferOf(op);
    op.setAddress(static_cast<int32_t>(buffer.address));
  });
  return success();
}

static LogicalResult checkFit(DeviceOp device) {
  ResourceUsage usage(device);
  // Finding the usage also verifies the devices that this one names.
  for (const Finding &finding : usage.report.findings()) {
    Operation *op = usage.opAt(finding.at);
    Operation *owner = isa<DeviceOp>(op) ? op : op->getParentOfType<DeviceOp>();
    if (finding.severity == Severity::Error && (!owner || owner == device))
      device.getContext()->getDiagEngine().emit(usage.diagnosticOf(finding));
  }
  return success(usage.report.verdict() != Verdict::Faulty);
}

namespace {

struct PassInfo {
  StringRef argument;
  StringRef description;
  bool placesFirst;
  LogicalResult (*run)(DeviceOp);
};

/// It runs on the module, as a device may name the others.
struct DevicePass : PassWrapper<DevicePass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DevicePass)
  explicit DevicePass(const PassInfo &info) : info(info) {}

  StringRef getArgument() const override { return info.argument; }
  StringRef getDescription() const override { return info.description; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<aiex::AiexDialect, cf::ControlFlowDialect,
                    memref::MemRefDialect, scf::SCFDialect>();
  }

protected:
  StringRef getName() const override { return info.argument; }
  void runOnOperation() override {
    FixedModules fixed;
    getOperation().walk<WalkOrder::PreOrder>([&](DeviceOp device) {
      if ((info.placesFirst && failed(placeTiles(device))) ||
          failed(info.run(device)))
        signalPassFailure();
      return WalkResult::skip();
    });
  }

private:
  const PassInfo &info;
};

} // namespace

constexpr auto passes = std::to_array<PassInfo>({
    {"tileproof-fit", "Report what a compiler would refuse", false, checkFit},
    {"tileproof-place", "Give each logical tile its place", false, placeTiles},
    {"tileproof-lower-fifos",
     "Turn objectFIFOs into buffers, locks, BDs and flows", true, lowerFifos},
    {"tileproof-assign-addresses", "Give each buffer its address", true,
     assignAddresses},
    {"tileproof-lower-traces", "Turn trace ops into register writes", true,
     lowerTraces},
});

void registerPasses() {
  for (const PassInfo &info : passes)
    registerPass([&info] { return std::make_unique<DevicePass>(info); });
  registerCanonicalizer();
  registerCSE();
  registerLoopInvariantCodeMotion();
  registerStripDebugInfo();
  registerSymbolDCE();
  registerPass([] { return createLowerAffinePass(); });
  registerPass([] { return createSCFToControlFlowPass(); });
  mlir::transform::registerTransformPasses();
}

} // namespace tileproof::opt
