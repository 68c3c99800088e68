// The DMA programs that a design spells out, and its named shim channels.

#include "Elaborate/Dma/Chains.h"
#include "Elaborate/Steps.h"

#include "Dialect/IR/LaterAttributes.h"
#include "Dialect/IR/RouteOps.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace tileproof {
namespace {

/// A channel that `aie.dma_start` or `aie.dma` starts.
struct Start {
  Operation *op;
  Port channel;
  Chain chain;
  int64_t runs = 1;
  uint32_t padWord = 0;
  bool outOfOrder = false;
  std::optional<PacketHeader> packet = {};
};

template <typename Op>
Start startOf(Op op, Coord tile, Chain chain) {
  return {op,
          {tile, Port::Dma, aie::directionOf(op.getChannelDir()),
           static_cast<uint32_t>(op.getChannelIndex())},
          std::move(chain),
          int64_t{op.getRepeatCount()} + 1,
          static_cast<uint32_t>(op.getPadValue()),
          op.getOutOfOrder()};
}

/// Leaves out the channels of endpoints that have none yet.
std::vector<Start> startsIn(Elaboration &work) {
  std::vector<Start> starts;
  for (Operation &program : work.design.device.getOps()) {
    if (!isa<aie::MemOp, aie::MemTileDmaOp, aie::ShimDmaOp>(program))
      continue;
    Coord tile = work.tileOf(program.getOperand(0));
    for (Operation &op : program.getRegion(0).getOps()) {
      if (auto start = dyn_cast<aie::DmaStartOp>(op)) {
        Start found = startOf(start, tile, chainFrom(start.getDest()));
        auto named = work.namedChannels.find(start.getEndpoint().value_or(""));
        if (named != work.namedChannels.end()) {
          found.channel.number = named->second.port.number;
          found.packet = named->second.packet;
        }
        if (named != work.namedChannels.end() || !start.getEndpoint())
          starts.push_back(std::move(found));
      } else if (auto list = dyn_cast<aie::DmaOp>(op)) {
        Chain chain;
        for (Region &region : list.getBds())
          if (descriptorOpIn(region.front()))
            chain.blocks.push_back(&region.front());
        if (list.getLoop())
          chain.loopsTo = 0;
        starts.push_back(startOf(list, tile, std::move(chain)));
      }
    }
  }
  return starts;
}

class StaticScope final : public ChainScope {
public:
  explicit StaticScope(Elaboration &work) : work(work) {}

  std::optional<int64_t> numberOf(OpFoldResult value,
                                  Operation *user) override {
    std::optional<int64_t> number = getConstantIntValue(value);
    if (!number)
      work.markUnsupported(user, "a computed number in a tile's DMA program");
    return number;
  }
  std::optional<uint64_t> hostAddressOf(Value memref) override {
    return work.addressOfExternal(memref);
  }

private:
  Elaboration &work;
};

void nameChannel(Elaboration &work, aie::ShimDmaAllocationOp op) {
  std::string name = symbolName(op.getSymName());
  if (std::optional<Port> port = work.takeChannel(
          work.tileOf(op.getTile()), aie::directionOf(op.getChannelDir()),
          op.getChannelIndex(), idOf(op), name)) {
    work.namedChannels[op.getSymName()] = {*port, headerOf(op.getPacketAttr())};
    work.configuration.payloads.try_emplace(*port, PayloadInfo{name, idOf(op)});
  }
}

void addTag(Elaboration &work, aie::DmaBdOp op, Coord tile, uint32_t tag,
            uint32_t number) {
  if (work.taggedDescriptors.try_emplace({tile, tag}, number).first->second !=
      number)
    work.error(
        Rule::BadDescriptor, idOf(op),
        cat("two BDs of ", work.describe(tile), " have the bd_tag ", tag));
}

} // namespace

void checkCorePushes(Elaboration &work) {
  for (auto core : work.design.device.getOps<aie::CoreOp>())
    core.walk([&](aie::DmaPushQueueOp op) {
      if (std::optional<int32_t> tag = op.getBdTag())
        work.findTagged(work.tileOf(core.getTile()), *tag, idOf(op));
    });
}

void reserveChannels(Elaboration &work) {
  for (auto op : work.design.device.getOps<aie::ShimDmaAllocationOp>())
    nameChannel(work, op);
  for (const Start &start : startsIn(work))
    work.takeChannel(start.channel.tile, start.channel.direction,
                     start.channel.number, idOf(start.op), "this DMA program");
  for (auto flow : work.design.device.getOps<aie::FlowOp>()) {
    auto add = [&](Value tile, Direction direction, uint32_t number) {
      work.addChannelUser({work.tileOf(tile), Port::Dma, direction, number},
                          idOf(flow), "this flow");
    };
    if (flow.getSourceBundle() == aie::WireBundle::DMA)
      add(flow.getSource(), Direction::MM2S, flow.getSourceChannel());
    if (flow.getDestBundle() == aie::WireBundle::DMA)
      add(flow.getDest(), Direction::S2MM, flow.getDestChannel());
  }
}

void programDmas(Elaboration &work) {
  std::vector<Start> starts = startsIn(work);
  std::erase_if(starts, [&](const Start &start) {
    return start.chain.blocks.empty() ||
           start.channel.number >=
               work.device.limits(start.channel.tile).channels;
  });

  // Numbers that the design gives come first, so that none is given twice.
  DenseMap<Block *, std::optional<uint32_t>> numbers;
  for (bool given : {true, false})
    for (const Start &start : starts)
      for (Block *block : start.chain.blocks)
        if (aie::DmaBdOp op = descriptorOpIn(*block);
            op.getBdId().has_value() == given && !numbers.contains(block))
          numbers[block] =
              work.takeDescriptor(start.channel, op.getBdId(), idOf(op));

  for (const Start &start : starts)
    for (Block *block : start.chain.blocks)
      if (auto tag = aie::laterNumber(descriptorOpIn(*block), "bd_tag");
          tag && numbers[block])
        addTag(work, descriptorOpIn(*block), start.channel.tile, *tag,
               *numbers[block]);

  StaticScope scope(work);
  std::vector<Instruction> &setUp = work.configuration.setUp;
  for (const Start &start : starts) {
    const Chain &chain = start.chain;
    OpId at = idOf(start.op);
    if (start.outOfOrder && !start.channel.sends())
      setUp.push_back({at, ReceiveOutOfOrder{start.channel}});
    bool sound = checkRuns(work, start.runs, at);
    for (auto [i, block] : llvm::enumerate(chain.blocks)) {
      std::optional<BufferDescriptor> descriptor =
          describeBlock(work, scope, start.channel, *block);
      sound &= descriptor && numbers[block];
      if (!sound)
        continue;
      if (!descriptor->packet)
        descriptor->packet = start.packet;
      if (i + 1 < chain.blocks.size())
        descriptor->next = numbers[chain.blocks[i + 1]];
      else if (chain.loopsTo)
        descriptor->next = numbers[chain.blocks[*chain.loopsTo]];
      setUp.push_back({at, WriteDescriptor{start.channel.tile, *numbers[block],
                                           *descriptor}});
    }
    if (!sound)
      continue;
    Value buffer = descriptorOpIn(*chain.blocks.front()).getBuffer();
    work.noteElements(start.channel, aie::elementBytes(buffer.getType()));
    setUp.push_back({at, SetPadding{start.channel, start.padWord}});
    if (!start.op->hasAttr("core_pushes"))
      setUp.push_back({at, Push{start.channel, *numbers[chain.blocks.front()],
                                static_cast<uint32_t>(start.runs)}});
  }
}

} // namespace tileproof
