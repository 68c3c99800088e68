// Each design has two faults of one kind, of which neither may hide the other in any form.

// Two cores write past their buffers.
aie.device(npu2) {
  %left = aie.tile(0, 2)
  %right = aie.tile(2, 2)
  %x = aie.buffer(%left) {sym_name = "x"} : memref<4xi32>
  %y = aie.buffer(%right) {sym_name = "y"} : memref<4xi32>
  aie.core(%left) {
    %one = arith.constant 1 : i32
    affine.for %i = 0 to 5 {
      affine.store %one, %x[%i] : memref<4xi32>
    }
    aie.end
  }
  aie.core(%right) {
    %one = arith.constant 1 : i32
    affine.for %i = 0 to 9 {
      affine.store %one, %y[%i] : memref<4xi32>
    }
    aie.end
  }
  aie.runtime_sequence() {}
}

// -----

// Two objects are sent that nothing has written, and neither result is awaited.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @left(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @right(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @left(Produce, 1) : memref<4xi32>
    %y = aie.objectfifo.acquire @right(Produce, 1) : memref<4xi32>
    aie.objectfifo.release @left(Produce, 1)
    aie.objectfifo.release @right(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<4xi32>, %b : memref<4xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @left} : memref<4xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @right} : memref<4xi32>
  }
}

// -----

// Two tiles are overfull.
aie.device(npu2) {
  %left = aie.tile(0, 2)
  %right = aie.tile(2, 2)
  %x = aie.buffer(%left) {sym_name = "x"} : memref<20000xi32>
  %y = aie.buffer(%right) {sym_name = "y"} : memref<20000xi32>
}
