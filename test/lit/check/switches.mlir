// Writes to a switch's registers. run/switches.mlir sets one rightly.
// RUN: %expect %s

// Nothing sets the switch between the two sides of the multiplexer.
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  aie.shim_mux(%shim) {
    aie.connect<DMA : 0, North : 3>
    aie.connect<North : 2, DMA : 0>
  }
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.runtime_sequence(%a : memref<64xi32>, %b : memref<64xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<64xi32>
    // expected-error@below {{no route leads to S2MM 0 of tile (0, 0) [stream-unrouted]}}
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// Where a router has yet to choose, a switch's register has no known meaning.
// verdict: undecided
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.flow(%shim, DMA : 1, %tile, DMA : 0)
  aie.runtime_sequence() {
    // expected-warning@below {{this changes a switch that a router has yet to set}}
    aiex.npu.write32 {address = 0x3F114 : ui32, value = 0x80000000 : ui32}
  }
}

// -----

// A register with no effect is no doubt, and one that stops a clock is.
// verdict: undecided
aie.device(npu1) {
  aie.runtime_sequence() {
    aiex.npu.write32 {address = 0x34008 : ui32, value = 127 : ui32}
    // expected-warning@below {{tileproof does not model the register at 0xFFF00 of tile (0, 0)}}
    aiex.npu.write32 {address = 0xFFF00 : ui32, value = 127 : ui32}
  }
}
