#include "Sim/DescriptorWords.h"

#include "Target/LinearOrder.h"

namespace tileproof {
namespace {

using enum Field;

constexpr unsigned lowAddressBits = 32;

/// The first generation's tiles store a length less one.
uint32_t lengthBias(const TargetModel &device, Coord tile) {
  return !device.architecture->countingLocks &&
         device.kindOf(tile) == TileKind::Core;
}

void encodeLocks(const BufferDescriptor &descriptor, bool counting,
                 RegisterWords &words) {
  if (const std::optional<LockUse> &use = descriptor.acquire) {
    words.set(Acquires, 1);
    words.set(AcquireLock, use->lock);
    words.set(UseAcquireValue, use->value != anyLockValue);
    if (counting || use->value != anyLockValue)
      words.set(AcquireValue, use->action == LockAction::AcquireAtLeast
                                  ? -use->value
                                  : use->value);
  }
  if (const std::optional<LockUse> &use = descriptor.release) {
    words.set(Releases, 1);
    words.set(ReleaseLock, use->lock);
    words.set(UseReleaseValue, use->value != anyLockValue);
    if (counting || use->value != anyLockValue)
      words.set(ReleaseValue, use->value);
  }
}

void decodeLocks(const RegisterWords &words, bool counting,
                 BufferDescriptor &descriptor) {
  auto valueOf = [&](Field value, Field used) {
    if (counting)
      return words.getSigned(value);
    return words.get(used) ? static_cast<int32_t>(words.get(value))
                           : anyLockValue;
  };
  int32_t takes = valueOf(AcquireValue, UseAcquireValue);
  int32_t gives = valueOf(ReleaseValue, UseReleaseValue);
  if (words.get(Acquires))
    descriptor.acquire =
        counting && takes < 0
            ? LockUse{words.get(AcquireLock), LockAction::AcquireAtLeast,
                      -takes}
            : LockUse{words.get(AcquireLock), LockAction::Acquire, takes};
  if (counting ? gives != 0 : words.get(Releases) != 0)
    descriptor.release = {words.get(ReleaseLock), LockAction::Release, gives};
}

bool isExotic(const RegisterWords &words) {
  return words.get(Compression) || words.get(DoubleBuffer) ||
         words.get(Interleave) || words.get(FifoMode) ||
         hasTwoDimensions(words);
}

} // namespace

void setAddress(RegisterWords &words, uint64_t address) {
  words.set(Address, address / wordBytes);
  words.set(AddressHigh, address >> lowAddressBits);
}

uint64_t addressIn(const RegisterWords &words) {
  return uint64_t{words.get(Address)} * wordBytes |
         uint64_t{words.get(AddressHigh)} << lowAddressBits;
}

RegisterWords encode(const TargetModel &device, Coord tile,
                     const BufferDescriptor &descriptor) {
  RegisterWords words = {
      RegisterMap(device, tile).find(Register::BufferDescriptor)};
  if (!descriptor.valid)
    return words;
  words.set(Valid, 1);
  setAddress(words, descriptor.address);
  words.set(Length, descriptor.length - lengthBias(device, tile));
  for (unsigned d = 0; d < maxDimensions; ++d) {
    const Dimension &dimension = descriptor.pattern[d];
    words.set(Stride0 + d, dimension.stride - 1);
    if (d + 1 == maxDimensions)
      break;
    words.set(Wrap0 + d, dimension.wrap);
    words.set(PadBefore0 + d, dimension.padBefore);
    words.set(PadAfter0 + d, dimension.padAfter);
  }
  for (auto [field, value] : linearOrder)
    words.set(field, value);
  words.set(IterationStride, descriptor.iteration.stride - 1);
  words.set(IterationWrap, descriptor.iteration.wrap - 1);
  words.set(IterationCurrent, descriptor.iteration.current);
  encodeLocks(descriptor, device.architecture->countingLocks, words);
  words.set(UseNext, descriptor.next.has_value());
  words.set(Next, descriptor.next.value_or(0));
  if (const std::optional<PacketHeader> &packet = descriptor.packet) {
    words.set(Packets, 1);
    words.set(PacketId, packet->id);
    words.set(PacketType, packet->type);
    words.set(OutOfOrderId, packet->descriptor);
  }
  words.set(SuppressLast, descriptor.suppressLast);
  return words;
}

BufferDescriptor decode(const TargetModel &device, Coord tile,
                        const RegisterWords &words) {
  BufferDescriptor descriptor = {.valid = words.get(Valid) != 0,
                                 .address = addressIn(words),
                                 .length = uint64_t{words.get(Length)} +
                                           lengthBias(device, tile)};
  for (unsigned d = 0; d < maxDimensions; ++d) {
    Dimension &dimension = descriptor.pattern[d];
    dimension.stride = words.get(Stride0 + d) + 1;
    if (d + 1 == maxDimensions)
      break;
    dimension.wrap = words.get(Wrap0 + d);
    dimension.padBefore = words.get(PadBefore0 + d);
    dimension.padAfter = words.get(PadAfter0 + d);
  }
  descriptor.iteration = {words.get(IterationWrap) + 1,
                          words.get(IterationStride) + 1,
                          words.get(IterationCurrent)};
  decodeLocks(words, device.architecture->countingLocks, descriptor);
  if (words.get(UseNext))
    descriptor.next = words.get(Next);
  if (words.get(Packets))
    descriptor.packet = {words.get(PacketId), words.get(PacketType),
                         words.get(OutOfOrderId)};
  descriptor.suppressLast = words.get(SuppressLast) != 0;
  descriptor.exotic = isExotic(words);
  return descriptor;
}

} // namespace tileproof
