// A pool deals its objects in turn to two shim channels.
// RUN: %computes 96 'a.reshape(3, 2, 16).transpose(1, 0, 2)' %s
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  aie.route_endpoint @source(%shim) DMA {fifoName = "in"}
  aie.route_endpoint @even(%shim) DMA
  aie.route_endpoint @odd(%shim) DMA
  aie.objectfifo.pool @p(%mem) {depth = 3 : i32} : memref<16xi32> {
    aie.objectfifo.segment @all {offset = 0 : i32, size = 16 : i32}
  }
  aie.objectfifo.dma_endpoint @fill(%mem) fills @p
  aie.objectfifo.dma_endpoint @deal(%mem) drains @p {dispatch = [@even, @odd]}
  aie.route from @source to [@fill]
  aie.route from @deal to [@even] {packet = #aie.packet_info<>}
  aie.route from @deal to [@odd] {packet = #aie.packet_info<>}
  aie.runtime_sequence(%a : memref<96xi32>, %b : memref<96xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 96][0, 0, 0, 1]) {id = 0 : i64, metadata = @source} : memref<96xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 48][0, 0, 0, 1]) {id = 1 : i64, metadata = @even} : memref<96xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 48][1, 1, 1, 48][0, 0, 0, 1]) {id = 2 : i64, metadata = @odd} : memref<96xi32>
    aiex.npu.dma_wait {symbol = @even}
    aiex.npu.dma_wait {symbol = @odd}
  }
}
