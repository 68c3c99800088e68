// RUN: tileproof opt --tileproof-lower-traces --spelling=2026-04 %s | FileCheck %s --implicit-check-not=aie.trace

// CHECK: aie.runtime_sequence @sequence(%arg0: memref<8xi32>, %arg1: memref<4096xi8>)
// Broadcasts 15 and 14 are a core's events 122 and 121, and INSTR_EVENT_0 is 33.
// CHECK: aiex.npu.write32 {address = [[#0x340D0]] : ui32, column = 0 : i32, row = 2 : i32, value = [[#0x797A0000]] : ui32}
// CHECK: aiex.npu.write32 {address = [[#0x340E0]] : ui32, column = 0 : i32, row = 2 : i32, value = 33 : ui32}
// CHECK: aiex.npu.writebd {bd_id = 15 : i32, buffer_length = 1024 : i32,
// CHECK: aiex.npu.address_patch {addr = [[#0x1D1E4]] : ui32, arg_idx = 1 : i32, arg_plus = 0 : i32}
// CHECK: aiex.npu.push_queue(0, 0, S2MM : 0) {bd_id = 15 : i32
// CHECK: aie.packet_flow(1) {
// CHECK-NEXT: aie.packet_source<%tile_0_2, Trace : 0>
// CHECK-NEXT: aie.packet_dest<%tile_0_0, DMA : 0>
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.logical_tile<CoreTile>(?, ?)
  aie.flow(%tile, Core : 0, %shim, DMA : 1)
  aie.trace @watch(%tile) {
    aie.trace.event<"INSTR_EVENT_0">
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%out : memref<8xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
    aie.trace.start_config @watch
  }
}
