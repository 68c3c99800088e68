// As pipe.mlir, with locks, descriptors and flows spelled out.
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %x = aie.buffer(%tile) {sym_name = "x"} : memref<256xi32>
  %y = aie.buffer(%tile) {sym_name = "y"} : memref<256xi32>
  %x_free = aie.lock(%tile) {init = 1 : i32, sym_name = "x_free"}
  %x_full = aie.lock(%tile) {init = 0 : i32, sym_name = "x_full"}
  %y_free = aie.lock(%tile) {init = 1 : i32, sym_name = "y_free"}
  %y_full = aie.lock(%tile) {init = 0 : i32, sym_name = "y_full"}
  aie.flow(%shim, DMA : 0, %tile, DMA : 0)
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    cf.br ^again
  ^again:
    aie.use_lock(%x_full, AcquireGreaterEqual, 1)
    aie.use_lock(%y_free, AcquireGreaterEqual, 1)
    affine.for %i = 0 to 256 {
      %v = affine.load %x[%i] : memref<256xi32>
      %w = arith.addi %v, %one : i32
      affine.store %w, %y[%i] : memref<256xi32>
    }
    aie.use_lock(%x_free, Release, 1)
    aie.use_lock(%y_full, Release, 1)
    cf.br ^again
  }
  aie.mem(%tile) {
    aie.dma_start(S2MM, 0, ^fill, ^second)
  ^fill:
    aie.use_lock(%x_free, AcquireGreaterEqual, 1)
    aie.dma_bd(%x : memref<256xi32>, 0, 256)
    aie.use_lock(%x_full, Release, 1)
    aie.next_bd ^fill
  ^second:
    aie.dma_start(MM2S, 0, ^drain, ^end)
  ^drain:
    aie.use_lock(%y_full, AcquireGreaterEqual, 1)
    aie.dma_bd(%y : memref<256xi32>, 0, 256)
    aie.use_lock(%y_free, Release, 1)
    aie.next_bd ^drain
  ^end:
    aie.end
  }
  aie.runtime_sequence(%a : memref<4096xi32>, %b : memref<4096xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4096xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
