// Two faults that have fixes in Python, with the locations that `tileproof python` gives to ops.
aie.device(npu2) @shallow {
  %shim = aie.tile(0, 0)
  %first = aie.tile(0, 2)
  %second = aie.tile(0, 4)
  aie.objectfifo @early(%first, {%second}, 1 : i32) : !aie.objectfifo<memref<1024xi32>> loc(fused["a.py":1:9, "0"("a.py":2:7), "1"("a.py":3:7)])
  aie.objectfifo @late(%first, {%second}, 1 : i32) : !aie.objectfifo<memref<1024xi32>> loc("b.py":1:8)
  aie.objectfifo @out(%second, {%shim}, 1 : i32) : !aie.objectfifo<memref<1024xi32>> loc("absent.py":7:1)
  func.func private @fill(memref<1024xi32>)
  aie.core(%first) {
    affine.for %i = 0 to 3 {
      %x = aie.objectfifo.acquire @early(Produce, 1) : memref<1024xi32> loc("a.py":2:1)
      func.call @fill(%x) : (memref<1024xi32>) -> ()
      aie.objectfifo.release @early(Produce, 1)
    }
    %y = aie.objectfifo.acquire @late(Produce, 1) : memref<1024xi32>
    func.call @fill(%y) : (memref<1024xi32>) -> ()
    aie.objectfifo.release @late(Produce, 1)
    aie.end
  } loc("split"("a.py":2:1))
  aie.core(%second) {
    %y = aie.objectfifo.acquire @late(Consume, 1) : memref<1024xi32> loc("b.py":2:1)
    aie.objectfifo.release @late(Consume, 1)
    affine.for %i = 0 to 3 {
      %x = aie.objectfifo.acquire @early(Consume, 1) : memref<1024xi32>
      aie.objectfifo.release @early(Consume, 1)
    }
    %z = aie.objectfifo.acquire @out(Produce, 1) : memref<1024xi32>
    func.call @fill(%z) : (memref<1024xi32>) -> ()
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  } loc("swap"("a.py":3:1))
  aie.runtime_sequence(%b : memref<1024xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<1024xi32>
    aiex.npu.dma_wait {symbol = @out} loc("b.py":3:1)
  }
}
aie.device(npu2) @hasty {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<1024xi32>>
  func.func private @fill(memref<1024xi32>)
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<1024xi32>
    func.call @fill(%y) : (memref<1024xi32>) -> ()
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%b : memref<1024xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<1024xi32> loc("a.py":4:1)
  }
}
