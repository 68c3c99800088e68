// The sequence sets one switch itself, as a router would have.
// RUN: %computes 64 a %s
// RUN: grep -v '0x3F1\|0x3F0' %s | %exits 1 %check | FileCheck %s --check-prefix=UNSET
// UNSET: error: {{.*}} no route leads to S2MM 0 of tile (0, 0) [stream-unrouted]

// Where a router has yet to choose, a switch's register has no known meaning.
// RUN: sed 's/^  aie.shim_dma_allocation @in.*/&\n%%t = aie.tile(0, 2)\naie.flow(%%shim, DMA : 1, %%t, DMA : 0)/' %s \
// RUN:   | %exits 3 %check | FileCheck %s --check-prefix=FLOW
// FLOW: warning: this changes a switch that a router has yet to set

// A register with no effect is no doubt, and one that stops a clock is.
// RUN: sed 's/0x34008/0xFFF00/' %s | %exits 3 %check | FileCheck %s --check-prefix=CLOCK
// CLOCK: warning: tileproof does not model the register at 0xFFF00 of tile (0, 0)
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  aie.shim_mux(%shim) {
    aie.connect<DMA : 0, North : 3>
    aie.connect<North : 2, DMA : 0>
  }
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.runtime_sequence(%a : memref<64xi32>, %b : memref<64xi32>) {
    aiex.npu.write32 {address = 0x34008 : ui32, value = 127 : ui32}
    // South 3 is input 5, and South 2 is output 4.
    aiex.npu.write32 {address = 0x3F114 : ui32, value = 0x80000000 : ui32}
    aiex.npu.write32 {address = 0x3F010 : ui32, value = 0x80000005 : ui32}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<64xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
