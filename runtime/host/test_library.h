// The interface of mlir-aie's host test library, for tileproof's simulated
// array. docs/host.md describes it.

#ifndef TILEPROOF_TEST_LIBRARY_H
#define TILEPROOF_TEST_LIBRARY_H

#include "target.h"

#include <stdio.h>
#include <stdlib.h>

/// If the two differ, says so and counts an error. Each is evaluated once.
#define TILEPROOF_COMPARE(label, text, actual, expected, errors, format, type) \
  {                                                                            \
    auto tileproofActual = (actual);                                           \
    auto tileproofExpected = (expected);                                       \
    if (tileproofActual != tileproofExpected) {                                \
      printf("ERROR %s: %s expected " format ", but was " format "!\n", label, \
             text, static_cast<type>(tileproofExpected),                       \
             static_cast<type>(tileproofActual));                              \
      ++(errors);                                                              \
    }                                                                          \
  }
#define mlir_aie_check(label, actual, expected, errors)                        \
  TILEPROOF_COMPARE(label, #actual, actual, expected, errors, "%lld", long long)
#define mlir_aie_check_float(label, actual, expected, errors)                  \
  TILEPROOF_COMPARE(label, #actual, actual, expected, errors, "%f", double)

/// Counts the cycles from one event to another, with a performance counter.
class EventMonitor {
public:
  /// The third event, which would reset the counter, is not used.
  EventMonitor(aie_libxaie_ctx_t *context, u32 column, u32 row, u32 counter,
               XAie_Events start, XAie_Events stop, XAie_Events,
               XAie_ModuleType module);

  u32 read();
  /// Remembers the count, for `diff`.
  void set() { remembered = read(); }
  /// How much the count has grown since; 0, with a warning, if it has wrapped.
  u32 diff();

private:
  XAie_DevInst *device;
  XAie_LocType tile;
  XAie_ModuleType unit;
  u8 number;
  u32 remembered = 0;
};

template <typename Packet>
void mlir_aie_write_pkt(hsa_queue_t *queue, uint32_t slot, Packet *packet) {
  static_cast<Packet *>(queue->base_address)[slot] = *packet;
}

extern "C" {

/// The design's aie_inc.cpp defines this one.
aie_libxaie_ctx_t *mlir_aie_init_libxaie();
void mlir_aie_deinit_libxaie(aie_libxaie_ctx_t *context);
/// Resets the array. Gives 0, or -1 for any device but number 0.
int mlir_aie_init_device(aie_libxaie_ctx_t *context, uint32_t device = 0);

/// These give 1 on success, whereas the named locks of aie_inc.cpp give 0.
int mlir_aie_acquire_lock(aie_libxaie_ctx_t *context, int column, int row,
                          int lock, int value, int microseconds);
int mlir_aie_release_lock(aie_libxaie_ctx_t *context, int column, int row,
                          int lock, int value, int microseconds);

u64 mlir_aie_get_tile_addr(aie_libxaie_ctx_t *context, int column, int row);
u32 mlir_aie_read32(aie_libxaie_ctx_t *context, u64 address);
void mlir_aie_write32(aie_libxaie_ctx_t *context, u64 address, u32 value);
/// The offset counts bytes.
u32 mlir_aie_data_mem_rd_word(aie_libxaie_ctx_t *context, int column, int row,
                              u64 offset);
void mlir_aie_data_mem_wr_word(aie_libxaie_ctx_t *context, int column, int row,
                               u64 offset, u32 value);

// tileproof/status.h has the same for an array of your own.

void mlir_aie_print_tile_status(aie_libxaie_ctx_t *context, int column,
                                int row);
void mlir_aie_print_dma_status(aie_libxaie_ctx_t *context, int column, int row);
void mlir_aie_print_memtiledma_status(aie_libxaie_ctx_t *context, int column,
                                      int row);
void mlir_aie_print_shimdma_status(aie_libxaie_ctx_t *context, int column,
                                   int row);
void mlir_aie_dump_tile_memory(aie_libxaie_ctx_t *context, int column, int row);
void mlir_aie_clear_tile_memory(aie_libxaie_ctx_t *context, int column,
                                int row);
void mlir_aie_clear_config(aie_libxaie_ctx_t *context, int column, int row);
void mlir_aie_clear_shim_config(aie_libxaie_ctx_t *context, int column,
                                int row);

/// Prints the mean, and the population's standard deviation.
void computeStats(u32 values[], int count);

/// Stops the shim DMAs of the first so many columns.
hsa_status_t mlir_aie_packet_device_init(hsa_agent_dispatch_packet_t *packet,
                                         uint32_t columns);
hsa_status_t
mlir_aie_packet_req_translation(hsa_agent_dispatch_packet_t *packet,
                                uint64_t pointer);
/// Direction 1 sends into the array, and 0 receives. The address is the host's
/// or the device's. The first length and the strides count bytes.
hsa_status_t mlir_aie_packet_nd_memcpy(
    hsa_agent_dispatch_packet_t *packet, uint16_t herd, uint8_t column,
    uint8_t direction, uint8_t channel, uint8_t burst, uint8_t memorySpace,
    uint64_t address, uint32_t length1, uint32_t length2, uint32_t stride2,
    uint32_t length3, uint32_t stride3, uint32_t length4, uint32_t stride4);
/// Writes the packet and rings the doorbell. An error if the packet is refused,
/// or if the array comes to rest before it is done.
hsa_status_t mlir_aie_queue_dispatch_and_wait(
    hsa_agent_t *agent, hsa_queue_t *queue, uint64_t slot, uint64_t doorbell,
    hsa_agent_dispatch_packet_t *packet, bool destroySignal = true);

} // extern "C"

#endif
