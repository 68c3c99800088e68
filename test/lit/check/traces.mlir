// RUN: %expect %s --dispatches=1

// The unit of core (0, 2) starts on broadcast 15, which the shim raises with a user event.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.packet_flow(3) {
    aie.packet_source<%tile, Trace : 0>
    aie.packet_dest<%shim, DMA : 1>
  } {keep_pkt_header = true}
  aie.shim_dma_allocation @log(%shim, S2MM, 1)
  aie.runtime_sequence(%t : memref<64xi32>) {
    aiex.npu.write32 {address = 0x340D0 : ui32, column = 0 : i32, row = 2 : i32, value = 0x7A0000 : ui32}
    aiex.npu.write32 {address = 0x340D4 : ui32, column = 0 : i32, row = 2 : i32, value = 3 : ui32}
    aiex.npu.write32 {address = 0x3404C : ui32, column = 0 : i32, row = 0 : i32, value = 127 : ui32}
    aiex.npu.write32 {address = 0x34008 : ui32, column = 0 : i32, row = 0 : i32, value = 127 : ui32}
    aiex.npu.dma_memcpy_nd(%t[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 15 : i64, metadata = @log} : memref<64xi32>
  }
}

// -----

// Nothing is put on that line.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.packet_flow(3) {
    aie.packet_source<%tile, Trace : 0>
    aie.packet_dest<%shim, DMA : 1>
  } {keep_pkt_header = true}
  aie.shim_dma_allocation @log(%shim, S2MM, 1)
  aie.runtime_sequence(%t : memref<64xi32>) {
    // expected-warning@below {{the trace of core (0, 2) starts on BROADCAST_15, which nothing raises [trace-silent]}}
    aiex.npu.write32 {address = 0x340D0 : ui32, column = 0 : i32, row = 2 : i32, value = 0x7A0000 : ui32}
    aiex.npu.write32 {address = 0x340D4 : ui32, column = 0 : i32, row = 2 : i32, value = 3 : ui32}
    aiex.npu.write32 {address = 0x34008 : ui32, column = 0 : i32, row = 0 : i32, value = 127 : ui32}
    aiex.npu.dma_memcpy_nd(%t[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 15 : i64, metadata = @log} : memref<64xi32>
  }
}

// -----

// The user event is never generated.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.packet_flow(3) {
    aie.packet_source<%tile, Trace : 0>
    aie.packet_dest<%shim, DMA : 1>
  } {keep_pkt_header = true}
  aie.shim_dma_allocation @log(%shim, S2MM, 1)
  aie.runtime_sequence(%t : memref<64xi32>) {
    // expected-warning@below {{starts on BROADCAST_15, which nothing raises}}
    aiex.npu.write32 {address = 0x340D0 : ui32, column = 0 : i32, row = 2 : i32, value = 0x7A0000 : ui32}
    aiex.npu.write32 {address = 0x340D4 : ui32, column = 0 : i32, row = 2 : i32, value = 3 : ui32}
    aiex.npu.write32 {address = 0x3404C : ui32, column = 0 : i32, row = 0 : i32, value = 127 : ui32}
    aiex.npu.dma_memcpy_nd(%t[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 15 : i64, metadata = @log} : memref<64xi32>
  }
}

// -----

// The unit has an event to record, and no start.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.packet_flow(3) {
    aie.packet_source<%tile, Trace : 0>
    aie.packet_dest<%shim, DMA : 1>
  } {keep_pkt_header = true}
  aie.shim_dma_allocation @log(%shim, S2MM, 1)
  aie.runtime_sequence(%t : memref<64xi32>) {
    aiex.npu.write32 {address = 0x340D4 : ui32, column = 0 : i32, row = 2 : i32, value = 3 : ui32}
    // expected-warning@below {{has events to record, but none that starts it}}
    aiex.npu.write32 {address = 0x340E0 : ui32, column = 0 : i32, row = 2 : i32, value = 26 : ui32}
    aiex.npu.dma_memcpy_nd(%t[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 15 : i64, metadata = @log} : memref<64xi32>
  }
}

// -----

// The route is from the tile's other unit.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.packet_flow(4) {
    aie.packet_source<%tile, Trace : 1>
    aie.packet_dest<%shim, DMA : 1>
  } {keep_pkt_header = true}
  aie.shim_dma_allocation @log(%shim, S2MM, 1)
  aie.runtime_sequence(%t : memref<64xi32>) {
    aiex.npu.write32 {address = 0x340D0 : ui32, column = 0 : i32, row = 2 : i32, value = 0x10000 : ui32}
    // expected-warning@below {{no route leads from its trace port}}
    aiex.npu.write32 {address = 0x340D4 : ui32, column = 0 : i32, row = 2 : i32, value = 3 : ui32}
    aiex.npu.dma_memcpy_nd(%t[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 15 : i64, metadata = @log} : memref<64xi32>
  }
}

// -----

// The route takes another id than the unit's.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.packet_flow(4) {
    aie.packet_source<%tile, Trace : 0>
    aie.packet_dest<%shim, DMA : 1>
  } {keep_pkt_header = true}
  aie.shim_dma_allocation @log(%shim, S2MM, 1)
  aie.runtime_sequence(%t : memref<64xi32>) {
    aiex.npu.write32 {address = 0x340D0 : ui32, column = 0 : i32, row = 2 : i32, value = 0x10000 : ui32}
    // expected-warning@below {{no route takes its packets, which have id 3}}
    aiex.npu.write32 {address = 0x340D4 : ui32, column = 0 : i32, row = 2 : i32, value = 3 : ui32}
    aiex.npu.dma_memcpy_nd(%t[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 15 : i64, metadata = @log} : memref<64xi32>
  }
}

// -----

// No transfer receives the packets.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.packet_flow(3) {
    aie.packet_source<%tile, Trace : 0>
    aie.packet_dest<%shim, DMA : 1>
  } {keep_pkt_header = true}
  aie.shim_dma_allocation @log(%shim, S2MM, 1)
  aie.runtime_sequence(%t : memref<64xi32>) {
    aiex.npu.write32 {address = 0x340D0 : ui32, column = 0 : i32, row = 2 : i32, value = 0x10000 : ui32}
    // expected-warning@below {{no transfer is started on S2MM 1 of tile (0, 0)}}
    aiex.npu.write32 {address = 0x340D4 : ui32, column = 0 : i32, row = 2 : i32, value = 3 : ui32}
  }
}

// -----

// The transfer is longer than its argument.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.packet_flow(3) {
    aie.packet_source<%tile, Trace : 0>
    aie.packet_dest<%shim, DMA : 1>
  } {keep_pkt_header = true}
  aie.shim_dma_allocation @log(%shim, S2MM, 1)
  aie.runtime_sequence(%t : memref<32xi32>) {
    aiex.npu.write32 {address = 0x340D0 : ui32, column = 0 : i32, row = 2 : i32, value = 0x10000 : ui32}
    aiex.npu.write32 {address = 0x340D4 : ui32, column = 0 : i32, row = 2 : i32, value = 3 : ui32}
    // expected-warning@below {{a long trace is written up to byte 255 of argument 0, which has 128}}
    aiex.npu.dma_memcpy_nd(%t[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 15 : i64, metadata = @log} : memref<32xi32>
  }
}

// -----

// A trace over data.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 1 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.trace @probe(%tile) {
    aie.trace.packet id = 1 type = core
    aie.trace.event<"LOCK_STALL">
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%a : memref<64xi32>, %t : memref<16xi32>) {
    // expected-error@below {{the trace is written over elements 0 to 15 of argument 0, which hold data [trace-conflict]}}
    aie.trace.host_config buffer_size = 64 arg_idx = 0
    aie.trace.start_config @probe
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 0 : i64, metadata = @in, issue_token = true} : memref<64xi32>
    aiex.npu.dma_wait {symbol = @in}
  }
}

// -----

// A transfer takes the trace's BD.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 1 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.trace @probe(%tile) {
    aie.trace.packet id = 1 type = core
    aie.trace.event<"LOCK_STALL">
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%a : memref<64xi32>, %t : memref<16xi32>) {
    aie.trace.host_config buffer_size = 64 arg_idx = 1
    aie.trace.start_config @probe
    // expected-error@below {{this transfer uses BD 15 of tile (0, 0)}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 15 : i64, metadata = @in, issue_token = true} : memref<64xi32>
    aiex.npu.dma_wait {symbol = @in}
  }
}
