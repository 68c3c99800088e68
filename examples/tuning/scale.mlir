// Multiplies a million numbers by three, in objects of 1,024.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 1 : i32) : !aie.objectfifo<memref<1024xi16>>
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<1024xi16>>
  func.func private @scale(memref<1024xi16>, memref<1024xi16>)

  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<1024xi16>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<1024xi16>
    func.call @scale(%x, %y) : (memref<1024xi16>, memref<1024xi16>) -> ()
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }

  aie.runtime_sequence(%a : memref<1048576xi16>, %b : memref<1048576xi16>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 1048576][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<1048576xi16>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 1048576][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<1048576xi16>
    aiex.npu.dma_wait {symbol = @out}
  }
}
