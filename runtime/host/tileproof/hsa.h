// The HSA types and calls that test_library.h's queue functions need. The
// simulated array is the one agent, and each context has one queue.

#ifndef TILEPROOF_HSA_H
#define TILEPROOF_HSA_H

#include <stdint.h>

enum hsa_status_t {
  HSA_STATUS_SUCCESS = 0,
  HSA_STATUS_ERROR = 0x1000,
  HSA_STATUS_ERROR_INVALID_ARGUMENT = 0x1001,
};

enum hsa_packet_type_t {
  HSA_PACKET_TYPE_INVALID = 1,
  HSA_PACKET_TYPE_AGENT_DISPATCH = 4,
};
enum hsa_packet_header_t { HSA_PACKET_HEADER_TYPE = 0 };

enum hsa_air_packet_type_t {
  AIR_PKT_TYPE_DEVICE_INITIALIZE = 0x10,
  AIR_PKT_TYPE_TRANSLATE = 0x54,
  AIR_PKT_TYPE_ND_MEMCPY = 0x103,
};

struct hsa_agent_t {
  uint64_t handle;
};

struct hsa_signal_t {
  uint64_t handle;
};

struct hsa_agent_dispatch_packet_t {
  uint16_t header;
  uint16_t type;
  uint32_t reserved0;
  /// Where a translation leaves the device's address.
  void *return_address;
  uint64_t arg[4];
  uint64_t reserved2;
  hsa_signal_t completion_signal;
};

struct hsa_queue_t {
  /// A ring of `size` packets.
  void *base_address;
  hsa_signal_t doorbell_signal;
  uint32_t size;
};

extern "C" {

/// Reserves so many packets, and gives the index of the first.
uint64_t hsa_queue_add_write_index_relaxed(const hsa_queue_t *queue,
                                           uint64_t packets);
/// Rings a queue's doorbell: starts its packets, up to that index.
void hsa_signal_store_screlease(hsa_signal_t doorbell, int64_t index);
/// Signals hold nothing here, so this only succeeds.
inline hsa_status_t hsa_signal_destroy(hsa_signal_t) {
  return HSA_STATUS_SUCCESS;
}

} // extern "C"

#endif
