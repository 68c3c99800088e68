aie.device(npu1_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  func.func private @scale(memref<64xi32>, memref<64xi32>)

  aie.core(%tile) {
    %inView = aie.objectfifo.acquire @in(Consume, 1) : !aie.objectfifosubview<memref<64xi32>>
    %in = aie.objectfifo.subview.access %inView[0] : !aie.objectfifosubview<memref<64xi32>> -> memref<64xi32>
    %outView = aie.objectfifo.acquire @out(Produce, 1) : !aie.objectfifosubview<memref<64xi32>>
    %out = aie.objectfifo.subview.access %outView[0] : !aie.objectfifosubview<memref<64xi32>> -> memref<64xi32>
    func.call @scale(%in, %out) : (memref<64xi32>, memref<64xi32>) -> ()
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }

  aie.trace @core(%tile) {
    aie.trace.packet id=1 type=core
    aie.trace.event<"INSTR_EVENT_0">
    aie.trace.event<"INSTR_EVENT_1">
    aie.trace.event<"INSTR_VECTOR">
    aie.trace.event<"LOCK_STALL">
    aie.trace.event<"PORT_RUNNING_0">
    aie.trace.port<0> port=DMA channel=0 direction=S2MM
    aie.trace.start broadcast=15
    aie.trace.stop broadcast=14
  }
  aie.trace @memory(%tile) {
    aie.trace.packet id=2 type=mem
    aie.trace.event<"DMA_MM2S_0_START_TASK">
    aie.trace.event<"EDGE_DETECTION_EVENT_1">
    aie.trace.event<"COMBO_EVENT_0"> label = "any conflict"
    aie.trace.edge_event<1> event=<"DMA_S2MM_0_STALLED_LOCK"> trigger=RISING
    aie.trace.combo_event<0> <"CONFLICT_DM_BANK_0"> OR <"CONFLICT_DM_BANK_1">
    aie.trace.start broadcast=15
    aie.trace.stop broadcast=14
  }

  aie.runtime_sequence(%a: memref<64xi32>, %b: memref<64xi32>) {
    aie.trace.host_config buffer_size = 8192
    aie.trace.start_config @core
    aie.trace.start_config @memory
  }
}
