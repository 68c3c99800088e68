// The first packet names the second descriptor, so the halves change places.
// RUN: %computes 16 'np.roll(a, 8)' %s
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %x = aie.buffer(%mem) : memref<16xi32>
  %free = aie.lock(%mem) {init = 2 : i32}
  %full = aie.lock(%mem) {init = 0 : i32}
  aie.packet_flow(3) {
    aie.packet_source<%shim, DMA : 0>
    aie.packet_dest<%mem, DMA : 0>
  } {keep_pkt_header = true}
  aie.flow(%mem, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.memtile_dma(%mem) {
    aie.dma(S2MM, 0) {out_of_order, repeat_count = 1 : i32} [{
      aie.dma_bd(%x : memref<16xi32> offset = 0 len = 8) {bd_id = 4 : i32, packet = #aie.packet_info<pkt_id = 3>}
      aie.use_lock(%full, Release, 1)
    }, {
      aie.dma_bd(%x : memref<16xi32> offset = 8 len = 8) {bd_id = 5 : i32, packet = #aie.packet_info<pkt_id = 3>}
      aie.use_lock(%full, Release, 1)
    }]
    aie.dma(MM2S, 0) [{
      aie.use_lock(%full, AcquireGreaterEqual, 2)
      aie.dma_bd(%x : memref<16xi32>)
      aie.use_lock(%free, Release, 2)
    }]
    aie.end
  }
  aie.runtime_sequence(%a : memref<16xi32>, %b : memref<16xi32>) {
    %t = aiex.dma_configure_task(%shim, MM2S, 0) {
      aie.dma_bd(%a : memref<16xi32> offset = 0 len = 8) {packet = #aie.packet_info<pkt_id = 3>, out_of_order_id = 5 : i32}
      aie.next_bd ^second
    ^second:
      aie.dma_bd(%a : memref<16xi32> offset = 8 len = 8) {packet = #aie.packet_info<pkt_id = 3>, out_of_order_id = 4 : i32}
      aie.end
    }
    aiex.dma_start_task(%t)
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 9 : i64, metadata = @out} : memref<16xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
