#include "Elaborate/Design.h"

#include "Dialect/IR/Ops.h"
#include "Elaborate/Fifos/Endpoints.h"
#include "Elaborate/Fifos/Fifos.h"
#include "Elaborate/Sequence/EntryPoints.h"
#include "Elaborate/Sequence/Loads.h"
#include "Elaborate/Sequence/Parameters.h"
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
            aie::PoolOp, aie::CoreEndpointOp, aie::DmaEndpointOp,
            aie::RouteEndpointOp, aie::RouteOp, aie::FifoRearmBindingOp,
            aiex::MulticastOp, aiex::BroadcastPacketOp, func::FuncOp,
            memref::GlobalOp>(op);
    if (!known && !op.hasTrait<OpTrait::ConstantLike>() && !isTraceOp(&op))
      work.markUnsupported(&op);
  }
}

/// All sequences must fit, but only those that are followed must be supported.
void translateSequences(Elaboration &work, Loads &loads) {
  Design &design = work.design;
  const ElaborationOptions &options = work.options;
  SmallVector<aie::RuntimeSequenceOp> entries = entrySequences(design.device);
  const FindingList ofDevice = design.unsupported;
  for (auto op : design.device.getOps<aie::RuntimeSequenceOp>()) {
    bool followed = options.sequence.empty()
                        ? llvm::is_contained(entries, op) &&
                              (options.everySequence || !design.sequenceOp)
                        : options.sequence == op.getSymName();
    Sequence sequence = translateSequence(
        work, op, followed && !options.fitOnly ? &loads : nullptr);
    FindingList all = std::exchange(design.unsupported, ofDevice);
    FindingList own;
    for (const Finding &finding :
         llvm::drop_begin(all.findings(), ofDevice.findings().size()))
      own.add(finding);
    if (followed && design.sequenceOp) {
      design.otherSequences.push_back(
          {op, std::move(sequence), std::move(own)});
    } else if (followed) {
      design.sequenceOp = op;
      design.sequence = std::move(sequence);
      if (!options.sequenceIsReplaced)
        design.unsupportedInSequence = std::move(own);
    }
  }
}

} // namespace

std::vector<const CoreCode *> Design::allCores() const {
  std::vector<const CoreCode *> all;
  for (uint32_t number = 0; number <= others.size(); ++number)
    llvm::append_range(all, llvm::make_pointer_range(numbered(number).cores));
  return all;
}

std::vector<const Sequence *> Design::allSequences() const {
  std::vector<const Sequence *> all = {&sequence};
  for (const OtherSequence &other : otherSequences)
    all.push_back(&other.sequence);
  return all;
}

bool configureDevice(Elaboration &work) {
  FindingList refused;
  work.sharing.reportRefused(refused);
  work.addErrors(refused.takeFindings());
  for (auto core : work.design.device.getOps<aie::CoreOp>())
    checkReleases(work, core);
  if (!placeTiles(work))
    return false;
  noteUnknownOps(work);
  inlineFunctions(work);
  if (!work.options.fitOnly)
    passParameters(work);
  declareStorage(work);
  reserveChannels(work);
  readFlows(work);
  Fifos fifos(work);
  Endpoints endpoints(work);
  fifos.allocate();
  endpoints.allocate();
  work.reportChannelShortages();
  assignAddresses(work);
  programDmas(work);
  std::vector<Ring> rings;
  fifos.program(rings);
  endpoints.program(rings);
  programRings(work, rings);
  checkCorePushes(work);
  addControlOverlay(work);
  connectStreams(work);
  routeTraces(work);
  checkRoutable(work);
  checkCoreReach(work);
  return true;
}

std::optional<Design> elaborate(aie::DeviceOp device,
                                const ElaborationOptions &options,
                                FindingList &report) {
  Elaboration work(device, options, report);
  Design &design = work.design;
  if (!configureDevice(work))
    return work.failed() ? std::nullopt : std::optional(std::move(design));

  Loads loads(work);
  translateSequences(work, loads);
  assumeControlOverlay(work);
  constexpr uint8_t scratchpadWords = 32;
  if (options.sequenceIsReplaced)
    for (uint8_t place = 0; place < scratchpadWords; ++place)
      design.scratchpad.push_back(scratchpadWord(work, place));
  if (work.failed() ||
      llvm::any_of(loads.others, std::mem_fn(&Elaboration::failed)))
    return std::nullopt;

  auto finish = [](Elaboration &each) {
    if (!each.options.fitOnly && each.design.device &&
        each.design.unsupported.findings().empty())
      outlineCores(each);
  };
  finish(work);
  for (Elaboration &other : loads.others) {
    finish(other);
    for (const Finding &unsupported : other.design.unsupported.findings())
      design.unsupported.add(unsupported);
    design.others.push_back(std::move(other.design));
  }
  for (const Finding &unsupported : design.unsupportedInSequence.findings())
    design.unsupported.add(unsupported);
  return std::move(design);
}

} // namespace tileproof
