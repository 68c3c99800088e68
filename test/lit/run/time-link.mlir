// RUN: %computes 96 'a.reshape(3, 2, 16).transpose(1, 0, 2)' %s
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  aie.objectfifo @in(%shim, {%mem}, 3 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @even(%mem, {%shim}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @odd(%mem, {%shim}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo.link [@in] -> [@even, @odd] ([] []) {mode = #aie.link_mode<time>}
  aie.runtime_sequence(%a : memref<96xi32>, %b : memref<96xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 96][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<96xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 48][0, 0, 0, 1]) {id = 1 : i64, metadata = @even} : memref<96xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 48][1, 1, 1, 48][0, 0, 0, 1]) {id = 2 : i64, metadata = @odd} : memref<96xi32>
    aiex.npu.dma_wait {symbol = @even}
    aiex.npu.dma_wait {symbol = @odd}
  }
}
