// One configuration leaves data in a mem tile, and the next sends it back.
// RUN: %computes 64 'a[32:]' %s --dispatches=2
// RUN: %check < %s | FileCheck %s --check-prefix=OK
// OK-NOT: warning
// OK: <stdin>: ok
module {
  aie.device(npu2) @main {
    aie.runtime_sequence(%a : memref<64xi32>, %b : memref<32xi32>) {
      %half = memref.subview %a[32] [32] [1] : memref<64xi32> to memref<32xi32, strided<[1], offset: 32>>
      %view = memref.reinterpret_cast %half to offset: [0], sizes: [32], strides: [1] : memref<32xi32, strided<[1], offset: 32>> to memref<32xi32>
      aiex.configure @store {
        aiex.run @sequence(%view) : (memref<32xi32>)
      }
      aiex.configure @fetch {
        aiex.run @sequence(%b) : (memref<32xi32>)
      }
    }
  }
  aie.device(npu2) @store {
    %shim = aie.tile(0, 0)
    %mem = aie.tile(0, 1)
    %x = aie.buffer(%mem) {address = 256 : i32} : memref<32xi32>
    aie.flow(%shim, DMA : 0, %mem, DMA : 0)
    aie.shim_dma_allocation @in(%shim, MM2S, 0)
    aie.packet_flow(26) {
      aie.packet_source<%mem, TileControl : 0>
      aie.packet_dest<%shim, South : 0>
    }
    aie.runtime_sequence(%a : memref<32xi32>) {
      %t = aiex.dma_configure_task(%mem, S2MM, 0) {
        aie.dma_bd(%x : memref<32xi32>)
        aie.end
      } {issue_token = true}
      aiex.dma_start_task(%t)
      aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<32xi32>
      aiex.dma_await_task(%t)
    }
  }
  aie.device(npu2) @fetch {
    %shim = aie.tile(0, 0)
    %mem = aie.tile(0, 1)
    %x = aie.buffer(%mem) {address = 256 : i32, sym_name = "kept"} : memref<32xi32>
    %once = aie.lock(%mem) {sym_name = "once", init = 1 : i32}
    %sent = aie.lock(%mem)
    aie.flow(%mem, DMA : 0, %shim, DMA : 0)
    aie.shim_dma_allocation @out(%shim, S2MM, 0)
    aie.memtile_dma(%mem) {
      aie.dma(MM2S, 0) [{
        aie.use_lock(%once, AcquireGreaterEqual, 1)
        aie.dma_bd(%x : memref<32xi32>)
        aie.use_lock(%sent, Release, 1)
      }]
      aie.end
    }
    aie.runtime_sequence(%b : memref<32xi32>) {
      aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<32xi32>
      aiex.npu.dma_wait {symbol = @out}
    }
  }
}
