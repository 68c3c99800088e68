// Core (0, 2) sums 6 rows; core (2, 2) needs that sum before it takes them too.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %first = aie.tile(0, 2)
  %second = aie.tile(2, 2)
  aie.objectfifo @rows(%shim, {%first, %second}, 2 : i32) : !aie.objectfifo<memref<1024xi32>>
  aie.objectfifo @sum(%first, {%second}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @out(%second, {%shim}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  func.func private @add(memref<1024xi32>, memref<4xi32>)
  aie.core(%first) {
    cf.br ^again
  ^again:
    %sum = aie.objectfifo.acquire @sum(Produce, 1) : memref<4xi32>
    affine.for %i = 0 to 6 {
      %row = aie.objectfifo.acquire @rows(Consume, 1) : memref<1024xi32>
      func.call @add(%row, %sum) : (memref<1024xi32>, memref<4xi32>) -> ()
      aie.objectfifo.release @rows(Consume, 1)
    }
    aie.objectfifo.release @sum(Produce, 1)
    cf.br ^again
  }
  aie.core(%second) {
    cf.br ^again
  ^again:
    %sum = aie.objectfifo.acquire @sum(Consume, 1) : memref<4xi32>
    %out = aie.objectfifo.acquire @out(Produce, 1) : memref<4xi32>
    affine.for %i = 0 to 6 {
      %row = aie.objectfifo.acquire @rows(Consume, 1) : memref<1024xi32>
      func.call @add(%row, %out) : (memref<1024xi32>, memref<4xi32>) -> ()
      aie.objectfifo.release @rows(Consume, 1)
    }
    aie.objectfifo.release @sum(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<6144xi32>, %b : memref<4xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 6, 1024][0, 0, 1024, 1]) {id = 0 : i64, metadata = @rows} : memref<6144xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
