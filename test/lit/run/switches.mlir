// The sequence sets one switch itself, as a router would have.
// RUN: %computes 64 a %s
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
