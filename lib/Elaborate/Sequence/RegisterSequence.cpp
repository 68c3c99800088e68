// The ops of a runtime sequence that read and write registers.

#include "Elaborate/Sequence/Parameters.h"
#include "Elaborate/Sequence/Translator.h"
#include "Sim/DescriptorWords.h"
#include "Sim/InstructionStream.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tileproof {
namespace {

/// The attributes of `aiex.npu.writebd` that are a field as they stand.
constexpr auto descriptorAttributes =
    std::to_array<std::pair<StringLiteral, Field>>({
        {"buffer_length", Field::Length},
        {"enable_packet", Field::Packets},
        {"out_of_order_id", Field::OutOfOrderId},
        {"packet_id", Field::PacketId},
        {"packet_type", Field::PacketType},
        {"d0_size", Field::Wrap0},
        {"d0_stride", Field::Stride0},
        {"d1_size", Field::Wrap1},
        {"d1_stride", Field::Stride1},
        {"d2_stride", Field::Stride2},
        {"iteration_current", Field::IterationCurrent},
        {"iteration_size", Field::IterationWrap},
        {"iteration_stride", Field::IterationStride},
        {"next_bd", Field::Next},
        {"use_next_bd", Field::UseNext},
        {"valid_bd", Field::Valid},
        {"lock_rel_val", Field::ReleaseValue},
        {"lock_rel_id", Field::ReleaseLock},
        {"lock_acq_enable", Field::Acquires},
        {"lock_acq_val", Field::AcquireValue},
        {"lock_acq_id", Field::AcquireLock},
        {"d0_zero_before", Field::PadBefore0},
        {"d1_zero_before", Field::PadBefore1},
        {"d2_zero_before", Field::PadBefore2},
        {"d0_zero_after", Field::PadAfter0},
        {"d1_zero_after", Field::PadAfter1},
        {"d2_zero_after", Field::PadAfter2},
    });

} // namespace

std::optional<TileAddress> Translator::absolute(int64_t address,
                                                Operation *op) {
  TileAddress split =
      splitAddress(*work.device.architecture, static_cast<uint32_t>(address));
  if (!tileAt(split.tile.column, split.tile.row, op))
    return std::nullopt;
  if (split.offset % wordBytes == 0)
    return split;
  work.error(Rule::OutOfReach, idOf(op),
             cat("the address ", hex(split.offset), " is not that of a word"));
  return std::nullopt;
}

template <typename Op>
std::optional<TileAddress>
Translator::addressOf(Op op, std::optional<int64_t> address) {
  const Architecture &architecture = *work.device.architecture;
  if (!address)
    return std::nullopt;
  std::optional<Coord> tile;
  if (op.getBuffer()) {
    auto index = work.buffersByName.find(*op.getBuffer());
    if (index == work.buffersByName.end()) {
      work.markUnsupported(op, "a write to a buffer that is not declared here");
      return std::nullopt;
    }
    // Here the address counts words.
    const Buffer &buffer = work.configuration.buffers[index->second];
    address = buffer.address + static_cast<uint32_t>(*address) * wordBytes;
    tile = buffer.tile;
  } else if (op.getColumn() && op.getRow()) {
    tile = tileAt(*op.getColumn(), *op.getRow(), op);
    if (!tile)
      return std::nullopt;
  }
  if (tile)
    address = joinAddress(architecture,
                          {*tile, splitAddress(architecture, *address).offset});
  return absolute(*address, op);
}

std::optional<uint32_t> Translator::wordOf(Value value, Operation *user) {
  return numberOf(value, user);
}

void Translator::write(Operation *op, std::optional<TileAddress> first,
                       ValueRange values, std::optional<uint32_t> mask) {
  if (!first || !mask)
    return;
  WriteWords write = {*first, {}, *mask};
  for (Value value : values)
    write.words.push_back(wordOf(value, op).value_or(0));
  emit(op, actionOfWrite(work.device, std::move(write)));
}

void Translator::writeBlock(aiex::BlockWriteOp op) {
  auto use = resolve(op.getData()).getDefiningOp<memref::GetGlobalOp>();
  auto global = use ? work.symbols.lookupNearestSymbolFrom<memref::GlobalOp>(
                          use, use.getNameAttr())
                    : nullptr;
  auto data = dyn_cast_or_null<DenseElementsAttr>(
      global ? global.getInitialValueAttr() : nullptr);
  uint64_t tileBytes = uint64_t{1} << work.device.architecture->rowShift;
  if (!data || aie::byteSize(global.getType()) > tileBytes)
    return work.markUnsupported(
        op, "a block that is not a constant of a tile's size");
  std::optional<TileAddress> first = addressOf(op, op.getAddress());
  if (!first)
    return;
  std::vector<std::byte> bytes = bytesOf(data);
  WriteWords write = {*first, std::vector<uint32_t>(bytes.size() / wordBytes)};
  std::copy_n(bytes.data(), write.words.size() * wordBytes,
              reinterpret_cast<std::byte *>(write.words.data()));
  emit(op, actionOfWrite(work.device, std::move(write)));
}

void Translator::writeDescriptor(aiex::WriteBdOp op) {
  std::optional<Coord> tile = tileAt(op.getColumn(), op.getRow(), op);
  if (!tile)
    return;
  const RegisterBlock *block =
      RegisterMap(work.device, *tile).find(Register::BufferDescriptor);
  if (!block || op.getBdId() < 0 ||
      std::cmp_greater_equal(op.getBdId(), block->count)) {
    work.error(Rule::BadDescriptor, idOf(op),
               cat(work.describe(*tile), " has no BD ", op.getBdId()));
    return;
  }
  if (block->find(Field::Wrap2) && op.getD2Size() > 1 &&
      int64_t{op.getD0Size()} * op.getD1Size() * op.getD2Size() <
          op.getBufferLength() &&
      op.getD0Size() > 0 && op.getD1Size() > 0)
    work.design.warnings.add(Rule::LoweringDiffers, idOf(op),
                             "mlir-aie never writes d2_size, so this "
                             "BD's third dimension does not wrap");
  RegisterWords words = {block};
  for (auto [name, field] : descriptorAttributes)
    if (auto value = op->getAttrOfType<IntegerAttr>(name))
      words.set(field, value.getValue().getSExtValue());
  // mlir-aie passes a mem tile's offset on as it is, where the field counts
  // words.
  uint64_t unit = work.device.kindOf(*tile) == TileKind::Memory ? wordBytes : 1;
  setAddress(words, static_cast<uint32_t>(op.getBufferOffset()) * unit);
  emit(op,
       WriteWords{{*tile, block->offsetOf(op.getBdId())},
                  {words.words.begin(), words.words.begin() + block->words}});
}

void Translator::patch(aiex::AddressPatchOp op) {
  std::optional<int64_t> address =
      op.getAddrVal() ? numberOf(op.getAddrVal(), op) : op.getAddr();
  std::optional<int64_t> offset = numberOf(op.getArgPlus(), op);
  std::optional<TileAddress> low =
      address ? absolute(*address, op) : std::nullopt;
  auto index = static_cast<uint32_t>(op.getArgIdx().value_or(0));
  std::optional<uint64_t> base;
  if (op.getBuffer())
    base = hostAddressOf(op.getBuffer());
  else if (index < sequenceArguments.size() &&
           std::holds_alternative<HostView>(sequenceArguments[index]))
    base = std::get<HostView>(sequenceArguments[index]).address;
  else if (index < HostAddress::firstExternal)
    base = HostAddress::of(index, 0);
  if (!base)
    return work.markUnsupported(op, "the address of this buffer");
  if (op.getArgPlus().getType().isInteger(32) && offset)
    offset = static_cast<uint32_t>(*offset);
  if (low && offset)
    emit(op, PatchAddress{*low, *base + *offset});
}

void Translator::update(aiex::UpdateFromScratchpadOp op) {
  auto step = static_cast<ScratchpadStep>(
      op.getFunc().value_or(aie::ScratchpadFunction::Incr));
  std::optional<uint32_t> word = scratchpadWord(work, op.getStateTableIdx());
  if (std::optional<TileAddress> low = addressOf(op, op.getAddress()))
    emit(op, updateFromScratchpad(*low, word, step, op.getFuncArg()));
}

void Translator::push(aiex::PushQueueOp op) {
  std::optional<Port> channel =
      channelAt(op.getColumn(), op.getRow(),
                aie::directionOf(op.getDirection()), op.getChannel(), op);
  std::optional<int64_t> first = numberOf(op.getBdId(), op);
  std::optional<int64_t> moreRuns = numberOf(op.getRepeatCount(), op);
  if (channel && first && moreRuns &&
      work.descriptorExists(*channel, *first, idOf(op)) &&
      checkRuns(work, *moreRuns + 1, idOf(op)))
    emit(op, Push{*channel, static_cast<uint32_t>(*first),
                  static_cast<uint32_t>(*moreRuns + 1), op.getIssueToken()});
}

bool Translator::translateRegisters(Operation *op) {
  auto placeOf = [&](auto each) {
    return addressOf(each, numberOf(each.getAddress(), op));
  };
  bool known = true;
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](aiex::Write32Op each) {
        write(op, placeOf(each), each.getValue());
      })
      .Case([&](aiex::MaskWrite32Op each) {
        write(op, placeOf(each), each.getValue(), wordOf(each.getMask(), op));
      })
      .Case([&](aiex::BlockWriteValuesOp each) {
        write(op, placeOf(each), each.getValues());
      })
      .Case([&](aiex::MaskPollOp each) {
        if (std::optional<TileAddress> word = placeOf(each))
          emit(op, Poll{*word, wordOf(each.getValue(), op).value_or(0),
                        wordOf(each.getMask(), op).value_or(0)});
      })
      .Case([&](aiex::ControlPacketOp each) {
        std::optional<TileAddress> first = absolute(each.getAddress(), op);
        known = each.getOpcode() == 0 && each.getData();
        if (first && known)
          emit(op,
               WriteWords{*first,
                          {each.getData()->begin(), each.getData()->end()}});
      })
      .Case([&](aiex::BlockWriteOp each) { writeBlock(each); })
      .Case([&](aiex::WriteBdOp each) { writeDescriptor(each); })
      .Case([&](aiex::AddressPatchOp each) { patch(each); })
      .Case([&](aiex::UpdateFromScratchpadOp each) { update(each); })
      .Case([&](aiex::PushQueueOp each) { push(each); })
      .Default([&](Operation *) {
        known = isa<aiex::PreemptOp, aiex::CreateScratchpadOp>(op);
      });
  return known;
}

} // namespace tileproof
