// Makes packets, and plays the part of the firmware that takes them.

#include "Host/Library/Queue.h"

#include "Host/Library/Connection.h"
#include "Support/Wording.h"
#include "memory_allocator.h"
#include "test_library.h"

#include <bit>

using namespace tileproof;
using namespace tileproof::host;

namespace {

using Packet = hsa_agent_dispatch_packet_t;

/// A field among a packet's arguments.
struct Bits {
  unsigned word;
  unsigned shift;
  unsigned width;

  uint64_t mask() const { return UINT64_MAX >> (64 - width); }
  uint64_t of(const Packet &packet) const {
    return packet.arg[word] >> shift & mask();
  }
};

namespace bits {
constexpr Bits pointer = {0, 0, 64};
constexpr Bits columns = {0, 40, 8};
constexpr Bits isRange = {0, 48, 4};
constexpr Bits memorySpace = {0, 16, 8};
constexpr Bits channel = {0, 24, 8};
constexpr Bits column = {0, 32, 8};
constexpr Bits burst = {0, 52, 8};
constexpr Bits sends = {0, 60, 1};
constexpr Bits address = {1, 0, 64};
constexpr Bits length1 = {2, 0, 32};
constexpr Bits length2 = {2, 32, 16};
constexpr Bits stride2 = {2, 48, 16};
constexpr Bits length3 = {3, 0, 16};
constexpr Bits stride3 = {3, 16, 16};
constexpr Bits length4 = {3, 32, 16};
constexpr Bits stride4 = {3, 48, 16};
} // namespace bits

constexpr uint16_t dispatchHeader = HSA_PACKET_TYPE_AGENT_DISPATCH
                                    << HSA_PACKET_HEADER_TYPE;

hsa_status_t make(Packet &packet, hsa_air_packet_type_t type,
                  std::initializer_list<std::pair<Bits, uint64_t>> fields) {
  packet = {};
  for (auto [field, value] : fields) {
    if (value > field.mask()) {
      refuse(Result::BadArguments, cat("a packet's field holds at most ",
                                       field.mask(), ", not ", value));
      return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    }
    packet.arg[field.word] |= value << field.shift;
  }
  packet.header = dispatchHeader;
  packet.type = type;
  return HSA_STATUS_SUCCESS;
}

Result start(Packet &packet) {
  if (packet.header != dispatchHeader)
    return refuse(Result::BadArguments,
                  "the doorbell was rung for a packet that is not written");
  switch (packet.type) {
  case AIR_PKT_TYPE_DEVICE_INITIALIZE:
    return call(Call::StopShims, bits::columns.of(packet)).result;
  case AIR_PKT_TYPE_TRANSLATE: {
    u64 address = mlir_aie_get_device_address(
        nullptr, std::bit_cast<void *>(bits::pointer.of(packet)));
    packet.return_address = std::bit_cast<void *>(address);
    return address == 0 ? Result::BadArguments : Result::Ok;
  }
  case AIR_PKT_TYPE_ND_MEMCPY: {
    uint64_t address = bits::address.of(packet);
    return call(Call::Copy, bits::column.of(packet), bits::sends.of(packet),
                bits::channel.of(packet),
                deviceAddressOf(address).value_or(address),
                bits::length1.of(packet), bits::length2.of(packet),
                bits::stride2.of(packet), bits::length3.of(packet),
                bits::stride3.of(packet), bits::length4.of(packet),
                bits::stride4.of(packet))
        .result;
  }
  default:
    return refuse(
        Result::BadArguments,
        cat("packets of type ", hex(packet.type), " are not modelled"));
  }
}

struct Queue : hsa_queue_t {
  Queue()
      : hsa_queue_t{nullptr, {reinterpret_cast<uint64_t>(this)}, 64},
        packets(size) {
    base_address = packets.data();
  }

  /// False if one of the packets is refused.
  bool ring(uint64_t last) {
    std::scoped_lock guard(Connection::get().mutex);
    if (last < started || last - started >= size)
      return refuse(Result::BadArguments,
                    cat("the doorbell was rung for packet ", last,
                        ", but the queue's next is ", started)) == Result::Ok;
    bool accepted = true;
    for (; started <= last; ++started) {
      Packet &packet = packets[started % size];
      accepted &= start(packet) == Result::Ok;
      packet.header = HSA_PACKET_TYPE_INVALID << HSA_PACKET_HEADER_TYPE;
    }
    return accepted;
  }

  std::vector<Packet> packets;
  uint64_t reserved = 0;
  uint64_t started = 0;
};

Queue &queueOf(hsa_signal_t doorbell) {
  return *std::bit_cast<Queue *>(doorbell.handle);
}

} // namespace

hsa_queue_t *host::createQueue() { return new Queue; }

void host::destroyQueue(hsa_queue_t *queue) {
  delete static_cast<Queue *>(queue);
}

uint64_t hsa_queue_add_write_index_relaxed(const hsa_queue_t *queue,
                                           uint64_t packets) {
  std::scoped_lock guard(Connection::get().mutex);
  return (queueOf(queue->doorbell_signal).reserved += packets) - packets;
}

void hsa_signal_store_screlease(hsa_signal_t doorbell, int64_t index) {
  queueOf(doorbell).ring(index);
}

hsa_status_t mlir_aie_packet_device_init(Packet *packet, uint32_t columns) {
  return make(*packet, AIR_PKT_TYPE_DEVICE_INITIALIZE,
              {{bits::isRange, 1}, {bits::columns, columns}});
}

hsa_status_t mlir_aie_packet_req_translation(Packet *packet, uint64_t pointer) {
  return make(*packet, AIR_PKT_TYPE_TRANSLATE, {{bits::pointer, pointer}});
}

hsa_status_t mlir_aie_packet_nd_memcpy(
    Packet *packet, uint16_t /*herd*/, uint8_t column, uint8_t direction,
    uint8_t channel, uint8_t burst, uint8_t memorySpace, uint64_t address,
    uint32_t length1, uint32_t length2, uint32_t stride2, uint32_t length3,
    uint32_t stride3, uint32_t length4, uint32_t stride4) {
  return make(*packet, AIR_PKT_TYPE_ND_MEMCPY,
              {{bits::column, column},
               {bits::sends, direction},
               {bits::channel, channel},
               {bits::burst, burst},
               {bits::memorySpace, memorySpace},
               {bits::address, address},
               {bits::length1, length1},
               {bits::length2, length2},
               {bits::stride2, stride2},
               {bits::length3, length3},
               {bits::stride3, stride3},
               {bits::length4, length4},
               {bits::stride4, stride4}});
}

hsa_status_t mlir_aie_queue_dispatch_and_wait(hsa_agent_t *, hsa_queue_t *queue,
                                              uint64_t slot, uint64_t doorbell,
                                              Packet *packet,
                                              bool /*destroySignal*/) {
  Queue &own = queueOf(queue->doorbell_signal);
  Packet &written = own.packets[slot % own.size];
  written = *packet;
  if (!own.ring(doorbell))
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  packet->return_address = written.return_address;
  if (packet->type != AIR_PKT_TYPE_ND_MEMCPY)
    return HSA_STATUS_SUCCESS;
  Reply reply = call(Call::AwaitCopies, bits::column.of(*packet),
                     bits::sends.of(*packet), bits::channel.of(*packet));
  return reply.result == Result::Ok ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR;
}
