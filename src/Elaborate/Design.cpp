#include "Elaborate/Design.h"

#include "Dialect/Ops.h"
#include "Elaborate/Fifos.h"
#include "Elaborate/Steps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Whatever no step looks at must not pass in silence.
void noteUnknownOps(Elaboration &work) {
  for (Operation &op : work.design.device.getBodyRegion().getOps()) {
    bool known =
        isa<aie::TileOp, aie::LogicalTileOp, aie::CoreOp, aie::BufferOp,
            aie::ExternalBufferOp, aie::LockOp, aie::MemOp, aie::MemTileDmaOp,
            aie::ShimDmaOp, aie::ShimDmaAllocationOp, aie::FlowOp, aie::FifoOp,
            aie::FifoLinkOp, aie::FifoAllocateOp, aie::FifoExternalBuffersOp,
            aie::CascadeFlowOp, aie::ConfigureCascadeOp, aie::RuntimeSequenceOp,
            aie::BdChainOp, aie::PacketFlowOp, aie::SwitchboxOp, aie::ShimMuxOp,
            aie::ShimSwitchboxOp, aie::WireOp, aie::PlioOp, aie::EndOp,
            func::FuncOp, memref::GlobalOp>(op);
    if (!known && !op.hasTrait<OpTrait::ConstantLike>() && !isTraceOp(&op))
      work.gap(&op);
  }
}

} // namespace

std::optional<Design> elaborate(aie::DeviceOp device,
                                const ElaborationOptions &options,
                                Report &report) {
  Elaboration work(device, options, report);
  if (!placeTiles(work))
    return work.failed() ? std::nullopt : std::optional(std::move(work.design));
  noteUnknownOps(work);
  inlineFunctions(work);
  declareStorage(work);
  reserveChannels(work);
  Fifos fifos(work);
  fifos.allocate();
  assignAddresses(work);
  programDmas(work);
  fifos.program();
  connectStreams(work);
  checkCoreReach(work);

  // All sequences must fit, but only the gaps of the chosen one matter.
  for (auto sequence : device.getOps<aie::RuntimeSequenceOp>()) {
    bool chosen =
        !work.design.sequenceOp &&
        (options.sequence.empty() || options.sequence == sequence.getSymName());
    Report gaps = work.design.gaps;
    Sequence translated = translateSequence(work, sequence);
    if (chosen) {
      work.design.sequenceOp = sequence;
      work.design.sequence = std::move(translated);
    } else {
      work.design.gaps = std::move(gaps);
    }
  }
  if (work.failed())
    return std::nullopt;
  if (!options.fitOnly && work.design.gaps.findings().empty())
    outlineCores(work);
  return std::move(work.design);
}

} // namespace tileproof
