// Adds a row of %a, from element %first on, to the sums of all dispatches so far.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %spare = aie.buffer(%tile) {sym_name = "spare", address = 49152 : i32} : memref<1xi32> = dense<77>
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  func.func private @accumulate(memref<4xi32>, memref<4xi32>) attributes {link_with = "accumulate.o"}
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<4xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<4xi32>
    func.call @accumulate(%x, %y) : (memref<4xi32>, memref<4xi32>) -> ()
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<8xi32>, %b : memref<4xi32>, %first : i64, %count : i64) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, %first][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<8xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, %count][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
