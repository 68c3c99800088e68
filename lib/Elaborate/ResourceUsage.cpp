#include "Elaborate/ResourceUsage.h"

#include "Dialect/IR/FifoOps.h"
#include "Dialect/Verify/Diagnostics.h"
#include "Elaborate/DeviceContext.h"
#include "Elaborate/Steps.h"
#include "Elaborate/Tiles/Addresses.h"

using namespace mlir;

namespace tileproof {

ResourceUsage::ResourceUsage(aie::DeviceOp device, bool withCores)
    : device(device) {
  Operation *module = device->getParentOp();
  copy = cast<ModuleOp>(module->cloneWithoutRegions(copies));
  OpBuilder builder(module->getContext());
  builder.createBlock(&copy->getBodyRegion());
  for (Operation *op : contextOf(device)) {
    builder.clone(*op, copies);
    op->walk([&](Operation *each) { originals.push_back(each); });
  }
  originals.push_back(module);
  // A pass may have given several ops one location, or none.
  for (auto [index, op] : llvm::enumerate(originals))
    setNumber(copies.lookup(op), index);
  auto twin = cast<aie::DeviceOp>(copies.lookup(device.getOperation()));
  bool isValid = verifyDesign(*copy, Strictness::Compilable, report);
  // The verifier of a container may have asked about the devices in it.
  FixedModules::forget(*copy);
  if (!isValid)
    return;
  if (!aie::targetOf(twin)) {
    report.add(Rule::NotModelled, idOf(twin), "this chip is not modelled");
    return;
  }
  ElaborationOptions options;
  options.fitOnly = !withCores;
  FindingList unused;
  Elaboration placement(twin, options, unused);
  if (placeTiles(placement))
    places = std::move(placement.tiles);
  design = elaborate(twin, options, report);
  if (!design && report.verdict() != Verdict::Faulty)
    report.add(Rule::NotModelled, idOf(twin),
               "tileproof cannot follow a sequence of this device");
}

Operation *ResourceUsage::opAt(OpId at) const {
  aie::DeviceOp whole = device;
  return at.number() ? originals[*at.number()] : whole;
}

Diagnostic ResourceUsage::diagnosticOf(const Finding &finding) const {
  return toDiagnostic(finding, [&](OpId at) { return opAt(at)->getLoc(); });
}

const Finding *ResourceUsage::doubt() const {
  for (const Finding &finding : report.findings())
    if (finding.severity == Severity::Error ||
        finding.rule == Rule::NotModelled)
      return &finding;
  // What a core or a sequence does takes nothing.
  for (const Finding &unsupported : design->unsupported.findings()) {
    Operation *op =
        device->getRegion(0).findAncestorOpInRegion(*opAt(unsupported.at));
    if (op && !isa<aie::CoreOp, aie::RuntimeSequenceOp>(op))
      return &unsupported;
  }
  return nullptr;
}

std::optional<Coord> ResourceUsage::placeOf(Value tile) const {
  auto found = places.find(copies.lookupOrNull(tile));
  return found == places.end() ? std::nullopt : std::optional(found->second);
}

const Buffer &ResourceUsage::bufferOf(Value buffer) const {
  return design->configuration
      .buffers[design->buffers.lookup(copies.lookup(buffer))];
}

uint64_t ResourceUsage::bytesUsed(Coord tile) const {
  uint64_t bytes = 0;
  for (const Buffer &buffer : design->configuration.buffers)
    bytes += buffer.tile == tile ? buffer.bytes : 0;
  for (auto core : device->getRegion(0).getOps<aie::CoreOp>())
    bytes += placeOf(core.getTile()) == tile ? stackBytes(core) : 0;
  return bytes;
}

uint32_t ResourceUsage::locksUsed(Coord tile) const {
  uint32_t index = design->configuration.device->indexOf(tile);
  return llvm::count_if(
      llvm::make_first_range(design->configuration.locks),
      [&](LockId lock) { return lock / lockIdsPerTile == index; });
}

uint32_t ResourceUsage::descriptorsUsed(Coord tile) const {
  std::set<uint32_t> numbers;
  for (const Instruction &each : design->configuration.setUp)
    if (const auto *write = std::get_if<WriteDescriptor>(&each.action);
        write && write->tile == tile)
      numbers.insert(write->number);
  return numbers.size();
}

uint32_t ResourceUsage::channelsUsed(Coord tile, Direction direction) const {
  return llvm::count_if(design->channelsInUse, [&](const Port &port) {
    return port.tile == tile && port.direction == direction;
  });
}

SmallVector<const Pool *> ResourceUsage::poolsOf(Operation *fifo) const {
  // Linked fifos share the pool of one of them, on the tile where they meet.
  auto name = FlatSymbolRefAttr::get(fifo);
  SmallVector<std::pair<aie::FifoLinkOp, std::optional<Coord>>> links;
  for (auto link : device->getRegion(0).getOps<aie::FifoLinkOp>()) {
    auto output = cast<aie::FifoOp>(SymbolTable::lookupSymbolIn(
        device, cast<FlatSymbolRefAttr>(link.getFifoOuts()[0])));
    if (llvm::is_contained(link.getFifoIns(), name) ||
        llvm::is_contained(link.getFifoOuts(), name))
      links.emplace_back(link, placeOf(output.getProducerTile()));
  }
  SmallVector<const Pool *> pools;
  for (const Pool &pool : design->configuration.pools) {
    Operation *owner = opAt(pool.fifo.at);
    auto shares = [&](auto &each) {
      auto other = FlatSymbolRefAttr::get(owner);
      return each.second == pool.tile &&
             (llvm::is_contained(each.first.getFifoIns(), other) ||
              llvm::is_contained(each.first.getFifoOuts(), other));
    };
    if (owner == fifo ||
        (isa<aie::FifoOp>(owner) && llvm::any_of(links, shares)))
      pools.push_back(&pool);
  }
  return pools;
}

} // namespace tileproof
