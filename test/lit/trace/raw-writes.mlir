// Names come from the registers, in whichever way the design writes them.

// RUN: %python %S/Inputs/capture.py > %t
// RUN: tileproof trace summary %t --design %s | FileCheck %s

// CHECK:      core (0, 2): 1100 cycles, 100 of them lost in 1 gap
// CHECK-NEXT: 3 kernel calls: minimum 100, median 200, maximum 300 cycles
// CHECK:      LOCK_STALL 9.9%
// CHECK-NEXT: PORT_RUNNING_0 (S2MM 1, @weights) 9.7%
// CHECK-NEXT: PORT_STALLED_1 (from North 2) 0.0%
// CHECK:      mem (0, 2): 1100 cycles
// CHECK:      DMA_S2MM_1_FINISHED_BD (@weights) 0.1%
// CHECK-NEXT: reserved event 13 0.1%

// RUN: tileproof trace registers %s 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: warning: the design starts no aie.trace

aie.device(npu2) {
  %tile = aie.tile(0, 2)
  %buffer = aie.buffer(%tile) {sym_name = "weights_1_cons_buff_0"} : memref<16xi32>
  aie.mem(%tile) {
    aie.dma_start(S2MM, 1, ^fill, ^end)
  ^fill:
    aie.dma_bd(%buffer : memref<16xi32>, 0, 16)
    aie.next_bd ^fill
  ^end:
    aie.end
  }
  memref.global "private" constant @events : memref<2xi32> = dense<[0x1a252221, 0x504b]>

  aie.runtime_sequence(%a: memref<16xi32>) {
    // The start event, which also resets the timer.
    aiex.npu.write32 {column = 0 : i32, row = 2 : i32, address = 0x340d0 : ui32, value = 0x797a0000 : ui32}
    aiex.npu.write32 {address = 0x234000 : ui32, value = 0x7a00 : ui32}
    %events = memref.get_global @events : memref<2xi32>
    aiex.npu.blockwrite(%events) {address = 0x2340e0 : ui32} : memref<2xi32>
    // Two ports, one at a time.
    aiex.npu.write32 {address = 0x23ff00 : ui32, value = 0x22 : ui32}
    aiex.npu.maskwrite32 {address = 0x23ff00 : ui32, value = 0x11ff : ui32, mask = 0x3f00 : ui32}
    // The memory module's events.
    %address = arith.constant 0x2140e0 : i32
    %value = arith.constant 0x0d18 : i32
    aiex.npu.write32(%address, %value) : i32, i32
  }
}
