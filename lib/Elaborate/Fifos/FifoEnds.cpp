// Who is at each end of a fifo: a core, a link, or the host.

#include "Elaborate/Fifos/Fifos.h"

#include "Elaborate/Routes/Flows.h"

using namespace mlir;

namespace tileproof {

PayloadInfo Fifos::Fifo::payload(unsigned end) const {
  aie::FifoOp fifo = op;
  MemRefType type =
      end == 0 ? fifo.getObjectType() : fifo.getConsumerObjectType();
  return {symbolName(fifo.getSymName()), idOf(fifo), aie::byteSize(type),
          aie::elementBytes(type)};
}

std::string Fifos::Fifo::symbol(unsigned end) const {
  std::string name = aie::FifoOp(op).getSymName().str();
  if (end == 0)
    return name;
  return ends.size() == 2 ? name + "_cons" : cat(name, "_", end - 1, "_cons");
}

Fifos::End &Fifos::Fifo::endOn(Coord tile, bool produces) {
  return *llvm::find_if(ends, [&](const End &end) {
    return end.tile == tile && end.produces == produces;
  });
}

void Fifos::collectAccesses(aie::CoreOp core) {
  Coord tile = work.tileOf(core.getTile());
  auto add = [&](auto op, uint32_t acquired) {
    if (!op.getPort())
      return;
    Fifo *fifo = byName.lookup(op.getObjFifoName());
    End *end = &fifo->endOn(tile, op.getPort() == aie::FifoPort::Produce);
    end->largestAcquire = std::max(end->largestAcquire, acquired);
    end->isUnrolled |= acquired > 0 && op->getParentOp() != core &&
                       !core.getDynamicObjfifoLowering().value_or(
                           work.compilers.choice.flags.dynamicFifos);
    accesses.push_back(
        {op, fifo, static_cast<unsigned>(end - fifo->ends.data())});
  };
  core.walk([&](Operation *op) {
    if (auto acquire = dyn_cast<aie::FifoAcquireOp>(op))
      add(acquire, acquire.getSize());
    else if (auto release = dyn_cast<aie::FifoReleaseOp>(op))
      add(release, 0);
  });
}

Fifos::LinkEnds Fifos::endsOf(aie::FifoLinkOp link) {
  LinkEnds ends;
  for (StringRef name : link.getFifoOuts().getAsValueRange<FlatSymbolRefAttr>())
    ends.outputs.push_back(byName.lookup(name));
  Coord tile = ends.outputs.front()->ends.front().tile;
  for (StringRef name :
       link.getFifoIns().getAsValueRange<FlatSymbolRefAttr>()) {
    Fifo *input = byName.lookup(name);
    ends.inputs.emplace_back(input, &input->endOn(tile, /*produces=*/false) -
                                        input->ends.data());
  }
  return ends;
}

void Fifos::collect() {
  aie::DeviceOp device = work.design.device;
  for (auto op : device.getOps<aie::FifoOp>()) {
    Fifo &fifo = fifos.emplace_back(Fifo{op});
    byName[op.getSymName()] = &fifo;
    if (op.getPacket())
      fifo.packet = takePacketId(work, op.getPacket());
    fifo.ends.push_back({work.tileOf(op.getProducerTile()), true});
    for (Value consumer : op.getConsumerTiles())
      fifo.ends.push_back({work.tileOf(consumer)});
  }
  for (auto op : device.getOps<aie::FifoAllocateOp>())
    byName.lookup(op.getObjFifoName())->allocate = op;
  for (auto op : device.getOps<aie::FifoExternalBuffersOp>())
    for (End &end : byName.lookup(op.getObjFifoName())->ends)
      if (end.tile == work.tileOf(op.getTile()))
        end.externals = op;
  for (auto link : device.getOps<aie::FifoLinkOp>()) {
    LinkEnds ends = endsOf(link);
    for (auto [input, end] : ends.inputs)
      input->ends[end].link = link;
    for (Fifo *output : ends.outputs)
      output->ends.front().link = link;
  }
  for (auto core : device.getOps<aie::CoreOp>())
    collectAccesses(core);
}

void Fifos::takePort(Fifo &fifo, unsigned index) {
  End &end = fifo.ends[index];
  PayloadInfo payload = fifo.payload(index);
  Direction direction = end.produces ? Direction::MM2S : Direction::S2MM;
  aie::EndPortAttr wanted = fifo.op.getEndPort(index);
  std::optional<uint32_t> number;
  if (wanted && wanted.getChannel())
    number = *wanted.getChannel();
  if (fifo.op.getPlio() && end.tile.row == 0) {
    end.port = {end.tile, Port::Outside, direction, number.value_or(0)};
    while (!plioPorts.insert(*end.port).second && !number)
      ++end.port->number;
    return;
  }
  if (fifo.op.isStreamEnd(index))
    end.port = {end.tile, Port::Core, direction, number.value_or(0)};
  else
    end.port =
        work.takeChannel(end.tile, direction, number, payload.at, payload.name);
  if (!end.port)
    return;
  work.configuration.payloads[*end.port] = payload;
  if (work.device.kindOf(end.tile) == TileKind::Shim) {
    StringRef name = fifo.op.getSymName();
    NamedChannel named = {*end.port, end.produces ? fifo.packet : std::nullopt};
    work.namedChannels.try_emplace(name, named);
    work.namedChannels.try_emplace(name.str() + "_shim_alloc", named);
  }
}

void Fifos::sendAllAsPackets() {
  for (Fifo &fifo : fifos) {
    if (!fifo.split || fifo.packet || fifo.op.isStreamEnd(0) ||
        fifo.op.isStreamEnd(1))
      continue;
    if (work.packetIdsTaken == UINT32_MAX) {
      work.error(Rule::TileOverfull, idOf(fifo.op),
                 cat("with --packet-sw-objFifos each fifo takes one of the ",
                     packetIds, " packet ids, and none is left for this one"));
      return;
    }
    fifo.packet = takePacketId(work, nullptr);
  }
}

void Fifos::takePorts() {
  // Pinned channels go first, then those that must reach a neighbour's memory.
  auto urgency = [&](Fifo &fifo, unsigned index) {
    if (aie::EndPortAttr port = fifo.op.getEndPort(index);
        port && port.getChannel())
      return 0;
    const End &end = fifo.ends[index];
    for (const PoolSlice &slice : end.slices)
      if (const Pool &pool = work.configuration.pools[slice.pool];
          !pool.external)
        for (uint32_t buffer : pool.buffers)
          if (work.configuration.buffers[buffer].tile != end.tile)
            return 1;
    return 2;
  };
  for (int round = 0; round < 3; ++round)
    for (Fifo &fifo : fifos)
      for (unsigned index = 0; fifo.split && index < fifo.ends.size(); ++index)
        if (!fifo.ends[index].shares && urgency(fifo, index) == round)
          takePort(fifo, index);
  for (Fifo &fifo : fifos)
    for (End &end : fifo.ends)
      if (end.shares)
        end.port = end.shares->port;
}

void Fifos::exposeToCores() {
  std::map<const End *, uint32_t> exposed;
  std::vector<FifoEnd> &fifoEnds = work.configuration.fifoEnds;
  for (const Access &access : accesses) {
    const End &end = access.fifo->ends[access.end];
    PayloadInfo payload = access.fifo->payload(access.end);
    if (end.link) {
      work.error(Rule::OutOfReach, idOf(access.op),
                 cat("core ", end.tile, " cannot use the objects of ",
                     payload.name, ", because this end of it is linked"));
      continue;
    }
    if (end.slices.empty())
      continue;
    auto [slot, fresh] = exposed.try_emplace(&end, fifoEnds.size());
    const PoolSlice &slice = end.slices.front();
    if (fresh)
      fifoEnds.push_back({payload, slice.pool, end.produces,
                          end.produces ? slice.free : slice.full,
                          end.produces ? slice.full : slice.free,
                          end.produces ? slice.repeats : 1});
    work.fifoEndOf[access.op] = slot->second;
  }
}

} // namespace tileproof
