// Two cores share each object, and each counts its calls in its own global.
// RUN: %computes 128 'a.reshape(4, 32) + np.arange(1, 5)[:, None]' %s --kernel=%S/Inputs/count.cc

aie.device(npu1_1col) {
  %shim = aie.logical_tile<ShimNOCTile>(?, ?)
  %mem = aie.logical_tile<MemTile>(?, ?)
  %left = aie.logical_tile<CoreTile>(?, ?)
  %right = aie.logical_tile<CoreTile>(?, ?)
  aie.objectfifo @in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<32xi32>>
  aie.objectfifo @in0(%mem, {%left}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @in1(%mem, {%right}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo.link [@in] -> [@in0, @in1] ([] [0, 16])
  aie.objectfifo @out0(%left, {%mem}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @out1(%right, {%mem}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @out(%mem, {%shim}, 2 : i32) : !aie.objectfifo<memref<32xi32>>
  aie.objectfifo.link [@out0, @out1] -> [@out] ([0, 16] [])
  func.func private @add_calls(memref<16xi32>, memref<16xi32>)
  aie.core(%left) {
    affine.for %i = 0 to 4 {
      %x = aie.objectfifo.acquire @in0(Consume, 1) : memref<16xi32>
      %y = aie.objectfifo.acquire @out0(Produce, 1) : memref<16xi32>
      func.call @add_calls(%x, %y) : (memref<16xi32>, memref<16xi32>) -> ()
      aie.objectfifo.release @in0(Consume, 1)
      aie.objectfifo.release @out0(Produce, 1)
    }
    aie.end
  }
  aie.core(%right) {
    affine.for %i = 0 to 4 {
      %x = aie.objectfifo.acquire @in1(Consume, 1) : memref<16xi32>
      %y = aie.objectfifo.acquire @out1(Produce, 1) : memref<16xi32>
      func.call @add_calls(%x, %y) : (memref<16xi32>, memref<16xi32>) -> ()
      aie.objectfifo.release @in1(Consume, 1)
      aie.objectfifo.release @out1(Produce, 1)
    }
    aie.end
  }
  aie.runtime_sequence(%a : memref<128xi32>, %b : memref<128xi32>) {
    %fill = aiex.dma_configure_task_for @in {
      aie.dma_bd(%a : memref<128xi32>)
      aie.end
    }
    %drain = aiex.dma_configure_task_for @out {
      aie.dma_bd(%b : memref<128xi32>)
      aie.end
    } {issue_token = true}
    aiex.dma_start_task(%fill)
    aiex.dma_start_task(%drain)
    aiex.dma_await_task(%drain)
    aiex.dma_free_task(%fill)
  }
}
