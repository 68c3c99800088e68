// As call.mlir, for AIE2 in place of AIE2P.
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  func.func private @kernel(memref<256xi32>, memref<256xi32>, i32) attributes {link_with = "kernel.o"}
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %rounds = arith.constant 16 : index
    %number = arith.constant -3 : i32
    scf.for %round = %c0 to %rounds step %c1 {
      %x = aie.objectfifo.acquire @in(Consume, 1) : memref<256xi32>
      %y = aie.objectfifo.acquire @out(Produce, 1) : memref<256xi32>
      func.call @kernel(%x, %y, %number) : (memref<256xi32>, memref<256xi32>, i32) -> ()
      aie.objectfifo.release @in(Consume, 1)
      aie.objectfifo.release @out(Produce, 1)
    }
    aie.end
  }
  aie.runtime_sequence(%a : memref<4096xi32>, %b : memref<4096xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4096xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
