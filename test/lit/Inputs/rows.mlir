// Passes a table of 2 rows of 8 words through the kernel @row.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  func.func private @row(memref<8xi32>, memref<8xi32>)
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<8xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<8xi32>
    func.call @row(%x, %y) : (memref<8xi32>, memref<8xi32>) -> ()
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<2x8xi32>, %b : memref<2x8xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<2x8xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<2x8xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
