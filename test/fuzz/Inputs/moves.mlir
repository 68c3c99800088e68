// Moves four types of element, in several orders. With no core to compile, it loads quickly.
aie.device(npu2) {
  %left = aie.tile(0, 0)
  %right = aie.tile(1, 0)
  %first = aie.tile(0, 1)
  %second = aie.tile(1, 1)
  %tile = aie.tile(0, 2)
  %table = aie.buffer(%tile) {sym_name = "table"} : memref<2x4xi8> = dense<3>
  %gain = aie.buffer(%tile) {sym_name = "gain"} : memref<f32> = dense<0.5>
  aie.objectfifo @rows(%left, {%first}, 2 : i32) : !aie.objectfifo<memref<4x4xi32>>
  aie.objectfifo @columns(%first dimensionsToStream [<size = 4, stride = 1>, <size = 4, stride = 4>], {%left}, 2 : i32) : !aie.objectfifo<memref<4x4xi32>>
  aie.objectfifo.link [@rows] -> [@columns]([] [])
  aie.objectfifo @in(%right, {%second}, 2 : i32) : !aie.objectfifo<memref<8xbf16>>
  aie.objectfifo @out(%second, {%right}, 2 : i32) : !aie.objectfifo<memref<8xbf16>>
  aie.objectfifo.link [@in] -> [@out]([] [])
  aie.runtime_sequence(%a : memref<8x4xi32>, %b : memref<8x4xi32>, %c : memref<32xbf16>, %d : memref<32xbf16>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 0 : i64, metadata = @rows} : memref<8x4xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 1 : i64, metadata = @columns} : memref<8x4xi32>
    aiex.npu.dma_memcpy_nd(%c[0, 0, 0, 0][1, 2, 2, 8][0, 8, 16, 1]) {id = 0 : i64, metadata = @in} : memref<32xbf16>
    aiex.npu.dma_memcpy_nd(%d[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<32xbf16>
    aiex.npu.dma_wait {symbol = @columns}
    aiex.npu.dma_wait {symbol = @out}
  }
}
