// For each object, a call of @clear and two of @add.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  func.func private @clear(memref<16xi32>)
  func.func private @add(memref<16xi32>)
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %sum = aie.objectfifo.acquire @out(Produce, 1) : memref<16xi32>
    func.call @clear(%sum) : (memref<16xi32>) -> ()
    func.call @add(%sum) : (memref<16xi32>) -> ()
    func.call @add(%sum) : (memref<16xi32>) -> ()
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.trace @probe(%tile) {
    aie.trace.packet id = 1 type = core
    aie.trace.event<"INSTR_EVENT_0">
    aie.trace.event<"INSTR_EVENT_1">
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%b : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 8192 : i32}
    aie.trace.start_config @probe
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<64xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
