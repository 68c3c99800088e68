// The second configuration hangs, as nothing fills @back. Its sequence is in @main.
module {
  aie.device(npu2) @main {
    aie.runtime_sequence(%a : memref<64xi32>, %b : memref<64xi32>) {
      aiex.configure @first {
        aiex.run @sequence(%a) : (memref<64xi32>)
      }
      aiex.configure @second {
        aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 3 : i64, metadata = @back} : memref<64xi32>
        aiex.npu.dma_wait {symbol = @back}
      }
    }
  }
  aie.device(npu2) @first {
    %shim = aie.tile(0, 0)
    %tile = aie.tile(0, 2)
    aie.objectfifo @there(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
    aie.runtime_sequence(%a : memref<64xi32>) {
      aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 0 : i64, metadata = @there, issue_token = true} : memref<64xi32>
      aiex.npu.dma_wait {symbol = @there}
    }
  }
  aie.device(npu2) @second {
    %shim = aie.tile(1, 0)
    %tile = aie.tile(1, 3)
    aie.objectfifo @back(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  }
}
