// Adds to each of 32 words how many objects the core has passed on, this one included.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %count = aie.buffer(%tile) {sym_name = "count"} : memref<i32> = dense<0>
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<32xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<32xi32>>
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<32xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<32xi32>
    %before = memref.load %count[] : memref<i32>
    %now = arith.addi %before, %one : i32
    memref.store %now, %count[] : memref<i32>
    affine.for %i = 0 to 32 {
      %word = affine.load %x[%i] : memref<32xi32>
      %sum = arith.addi %word, %now : i32
      affine.store %sum, %y[%i] : memref<32xi32>
    }
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence @once(%a : memref<32xi32>, %b : memref<32xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<32xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<32xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
  // It asks for two objects, and gives as many as the scalar says.
  aie.runtime_sequence @some(%a : memref<64xi32>, %b : memref<64xi32>, %given : i64) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, %given, 32][0, 0, 32, 1]) {id = 0 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<64xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
