// RUN: tileproof opt --split-input-file --tileproof-lower-traces %s | FileCheck %s

// A channel that has a name is taken, though nothing is routed to it.
// CHECK: aiex.npu.push_queue(2, 0, S2MM : 0)
// CHECK: aie.packet_dest<%tile_2_0, DMA : 0>
aie.device(npu2) {
  %shim = aie.tile(2, 0)
  %tile = aie.tile(2, 3)
  aie.shim_dma_allocation @spare(%shim, S2MM, 1)
  aie.trace @watch(%tile) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence() {
    aie.trace.host_config {buffer_size = 64 : i32, egress_shim_col = 2 : i32}
    aie.trace.start_config @watch
  }
}

// -----

// Each column that some sequence uses gets a flow, on its own free channel.
// CHECK: aiex.npu.push_queue(0, 0, S2MM : 0)
// CHECK: aiex.npu.push_queue(1, 0, S2MM : 1)
// CHECK: aie.packet_source<%tile_0_2, Trace : 0>
// CHECK-NEXT: aie.packet_dest<%tile_0_0, DMA : 0>
// CHECK: aie.packet_source<%tile_0_2, Trace : 0>
// CHECK-NEXT: aie.packet_dest<%tile_1_0, DMA : 1>
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.flow(%mem, Trace : 0, %shim, DMA : 1)
  aie.trace @watch(%tile) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence @here() {
    aie.trace.host_config {buffer_size = 64 : i32}
    aie.trace.start_config @watch
  }
  aie.runtime_sequence @beside() {
    aie.trace.host_config {buffer_size = 64 : i32, egress_shim_col = 1 : i32}
    aie.trace.start_config @watch
  }
}
