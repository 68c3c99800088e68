// Two streams through mem tiles, driven by tasks. Tests change it with sed.
aie.device(npu2) {
  %shim0 = aie.tile(0, 0)
  %shim1 = aie.tile(1, 0)
  %mem0 = aie.tile(0, 1)
  %mem1 = aie.tile(1, 1)
  aie.objectfifo @in0(%shim0, {%mem0}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.objectfifo @out0(%mem0, {%shim0}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.objectfifo.link [@in0] -> [@out0] ([] [])
  aie.objectfifo @in1(%shim1, {%mem1}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.objectfifo @out1(%mem1, {%shim1}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.objectfifo.link [@in1] -> [@out1] ([] [])
  aie.runtime_sequence(%a : memref<2048xi32>, %b : memref<2048xi32>, %c : memref<2048xi32>) {
    %fill0 = aiex.dma_configure_task_for @in0 {
      aie.dma_bd(%a : memref<2048xi32>, 0, 2048, [<size = 8, stride = 256>, <size = 256, stride = 1>])
      aie.end
    }
    aiex.dma_start_task(%fill0)
    %drain0 = aiex.dma_configure_task_for @out0 {
      aie.dma_bd(%b : memref<2048xi32>, 0, 2048)
      aie.end
    } {issue_token = true}
    aiex.dma_start_task(%drain0)
    %fill1 = aiex.dma_configure_task_for @in1 {
      aie.dma_bd(%a : memref<2048xi32> offset = 0 len = 2048 sizes = [8, 256] strides = [256, 1])
      aie.end
    }
    aiex.dma_start_task(%fill1)
    %drain1 = aiex.dma_configure_task_for @out1 {
      aie.dma_bd(%c : memref<2048xi32>, 0, 2048)
      aie.end
    } {issue_token = true}
    aiex.dma_start_task(%drain1)
    aiex.dma_await_task(%drain0)
    aiex.dma_await_task(%drain1)
  }
}
