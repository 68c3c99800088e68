// Host -> mem tile -> core -> host; the core adds one.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.objectfifo @far(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.objectfifo @in(%mem, {%tile}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.objectfifo.link [@far] -> [@in] ([] [])
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %size = arith.constant 256 : index
    %rounds = arith.constant 4294967295 : index
    %one = arith.constant 1 : i32
    scf.for %round = %c0 to %rounds step %c1 {
      %x = aie.objectfifo.acquire @in(Consume, 1) : memref<256xi32>
      %y = aie.objectfifo.acquire @out(Produce, 1) : memref<256xi32>
      scf.for %i = %c0 to %size step %c1 {
        %v = memref.load %x[%i] : memref<256xi32>
        %w = arith.addi %v, %one : i32
        memref.store %w, %y[%i] : memref<256xi32>
      }
      aie.objectfifo.release @in(Consume, 1)
      aie.objectfifo.release @out(Produce, 1)
    }
    aie.end
  }
  aie.runtime_sequence(%a : memref<4096xi32>, %b : memref<4096xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 0 : i64, metadata = @far} : memref<4096xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4096xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
