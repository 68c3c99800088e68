#include "Elaborate/Fifos/Sharing.h"

#include "Dialect/IR/OpIds.h"
#include "Support/Wording.h"

using namespace mlir;

namespace tileproof {

static bool asksForDma(aie::FifoOp fifo) {
  return fifo.getTransportMode() == aie::TransportMode::Dma ||
         fifo.getRepeatCount() || fifo.isStreamEnd(0) || fifo.isStreamEnd(1) ||
         fifo.getConsumerElemType() || !fifo.getDimensionsToStream().empty() ||
         !fifo.getDimensionsFromStream(0).empty();
}

/// A core reaches an object itself, and a mem tile by its DMA.
static bool reaches(const TargetModel &device, Coord user, Coord owner) {
  return device.kindOf(user) == TileKind::Memory
             ? device.dmaWindow(user, owner).has_value()
             : device.coreReaches(user, owner);
}

FifoSharing::FifoSharing(aie::DeviceOp device) : device(device) {
  DenseMap<Attribute, Operation *> byName;
  auto tileOf = [](Value value) { return Tile{value, aie::tileInfo(value)}; };
  for (auto fifo : device.getOps<aie::FifoOp>()) {
    byName[FlatSymbolRefAttr::get(fifo.getSymNameAttr())] = fifo;
    if (fifo.getConsumerTiles().size() == 1)
      fifos[fifo] = {.producer = tileOf(fifo.getProducerTile()),
                     .consumer = tileOf(fifo.getConsumerTiles().front()),
                     .needsDma = asksForDma(fifo)};
  }
  for (auto link : device.getOps<aie::FifoLinkOp>())
    for (ArrayAttr names : {link.getFifoIns(), link.getFifoOuts()})
      for (Attribute name : names)
        fifos[byName.lookup(name)].linked = true;
  for (auto op : device.getOps<aie::FifoAllocateOp>())
    fifos[byName.lookup(op.getObjFifoNameAttr())].allocate = op;
}

Sharing FifoSharing::of(aie::FifoOp fifo, const Places &places) const {
  auto found = fifos.find(fifo);
  if (found == fifos.end() || !found->second.producer.info ||
      !found->second.consumer.info)
    return {Sharing::OutOfReach};
  const Facts &facts = found->second;
  const aie::TileInfo &first = *facts.producer.info;
  if (first.kind != facts.consumer.info->kind ||
      first.limits().memoryBytes == 0)
    return {Sharing::OutOfReach};
  auto placeOf = [&](const Tile &tile) -> std::optional<Coord> {
    if (auto placed = places.find(tile.value); placed != places.end())
      return placed->second;
    return tile.info ? tile.info->coord() : std::nullopt;
  };
  std::optional<Coord> from = placeOf(facts.producer);
  std::optional<Coord> to = placeOf(facts.consumer);
  bool split = facts.linked || facts.needsDma;
  if (!from || !to)
    return {split ? Sharing::NeedsDma : Sharing::Open};
  std::optional<Coord> asked;
  if (aie::FifoAllocateOp op = facts.allocate)
    asked =
        placeOf({op.getDelegateTile(), aie::tileInfo(op.getDelegateTile())});
  for (std::optional<Coord> owner : {asked, from, to})
    if (owner && reaches(*first.device, *from, *owner) &&
        reaches(*first.device, *to, *owner))
      return {split ? Sharing::NeedsDma : Sharing::Yes, *owner};
  return {Sharing::OutOfReach};
}

static void checkAllocation(aie::FifoAllocateOp op, aie::FifoOp fifo,
                            FindingList &report) {
  aie::TileInfo owner = *aie::tileInfo(op.getDelegateTile());
  for (auto [end, tile] : llvm::enumerate(fifo->getOperands())) {
    // An end on another kind of tile has a pool of its own, or none.
    aie::TileInfo user = *aie::tileInfo(tile);
    if (user.kind != owner.kind ||
        (owner.limits().memoryBytes != 0 &&
         (!user.coord() || !owner.coord() ||
          reaches(*user.device, *user.coord(), *owner.coord()))))
      continue;
    report
        .add(Rule::OutOfReach, idOf(op),
             cat("the ", end == 0 ? "producer" : "consumer", " of @",
                 fifo.getSymName(),
                 " cannot reach the memory of the tile that this names"))
        .note(idOf(tile.getLoc()), "it is on this tile");
    return;
  }
}

void FifoSharing::reportRefused(FindingList &report) const {
  for (auto fifo : device->getRegion(0).getOps<aie::FifoOp>()) {
    Facts facts = fifos.lookup(fifo);
    // A linked fifo that cannot share is given a stream instead.
    if (facts.allocate && !facts.linked)
      checkAllocation(facts.allocate, fifo, report);
    if (!facts.allocate &&
        fifo.getTransportMode() == aie::TransportMode::SharedMem &&
        of(fifo).answer == Sharing::OutOfReach)
      report.add(Rule::OutOfReach, idOf(fifo),
                 cat("@", fifo.getSymName(),
                     " asks for shared_mem, which needs one consumer on a tile "
                     "that shares memory with the producer's"));
  }
}

} // namespace tileproof
