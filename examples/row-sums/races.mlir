// Adds each row of the input to the row after it.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @rows(%shim, {%tile}, 3 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @sums(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  func.func private @add_rows(memref<64xi32>, memref<64xi32>, memref<64xi32>)

  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %forever = arith.constant 9223372036854775807 : index
    scf.for %dispatch = %c0 to %forever step %c1 {
      scf.for %row = %c0 to %c8 step %c1 {
        %a, %b = aie.objectfifo.acquire @rows(Consume, 2) : memref<64xi32>, memref<64xi32>
        %sum = aie.objectfifo.acquire @sums(Produce, 1) : memref<64xi32>
        aie.objectfifo.release @rows(Consume, 1)
        func.call @add_rows(%a, %b, %sum) : (memref<64xi32>, memref<64xi32>, memref<64xi32>) -> ()
        aie.objectfifo.release @sums(Produce, 1)
      }
      aie.objectfifo.release @rows(Consume, 1)
    }
    aie.end
  }

  aie.runtime_sequence(%in : memref<9x64xi32>, %out : memref<8x64xi32>) {
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 0][1, 1, 9, 64][0, 0, 64, 1]) {id = 0 : i64, metadata = @rows} : memref<9x64xi32>
    aiex.npu.dma_memcpy_nd(%out[0, 0, 0, 0][1, 1, 8, 64][0, 0, 64, 1]) {id = 1 : i64, metadata = @sums} : memref<8x64xi32>
    aiex.npu.dma_wait {symbol = @sums}
  }
}
