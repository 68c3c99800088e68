// Core (0, 3) takes the lock that the DMA of tile (0, 2) needs.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %other = aie.tile(0, 3)
  %y = aie.buffer(%tile) {initial_value = dense<0> : tensor<64xi32>} : memref<64xi32>
  %full = aie.lock(%tile) {init = 1 : i32, sym_name = "full"}
  %sent = aie.lock(%tile) {init = 0 : i32, sym_name = "sent"}
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.core(%other) {
    aie.use_lock(%full, AcquireGreaterEqual, 1)
    aie.end
  }
  aie.mem(%tile) {
    aie.dma(MM2S, 0) [{
      aie.use_lock(%full, AcquireGreaterEqual, 1)
      aie.dma_bd(%y : memref<64xi32>)
      aie.use_lock(%sent, Release, 1)
    }]
    aie.end
  }
  aie.runtime_sequence(%b : memref<128xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 128][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<128xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
