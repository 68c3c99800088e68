// RUN: %expect %s --dispatches=1

// Two senders draw on one lock. Each asks as soon as it has its BD, so each gets one of the two units.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %x = aie.buffer(%mem) : memref<64xi32> = dense<1>
  %full = aie.lock(%mem) {init = 2 : i32}
  %free = aie.lock(%mem)
  aie.flow(%mem, DMA : 0, %shim, DMA : 0)
  aie.flow(%mem, DMA : 1, %shim, DMA : 1)
  aie.shim_dma_allocation @left(%shim, S2MM, 0)
  aie.shim_dma_allocation @right(%shim, S2MM, 1)
  aie.memtile_dma(%mem) {
    aie.dma(MM2S, 0) [{
      aie.use_lock(%full, AcquireGreaterEqual, 1)
      aie.dma_bd(%x : memref<64xi32>)
      aie.use_lock(%free, Release, 1)
    }]
    aie.dma(MM2S, 1) [{
      aie.use_lock(%full, AcquireGreaterEqual, 1)
      // expected-remark@below {{compete for this lock; 'check' has tried only some of their orders}}
      aie.dma_bd(%x : memref<64xi32>)
      aie.use_lock(%free, Release, 1)
    }]
    aie.end
  }
  aie.runtime_sequence(%b : memref<128xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 0 : i64, metadata = @left} : memref<128xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 64][1, 1, 1, 64][0, 0, 0, 1]) {id = 1 : i64, metadata = @right} : memref<128xi32>
    aiex.npu.dma_wait {symbol = @left}
    aiex.npu.dma_wait {symbol = @right}
  }
}

// -----

// If each sends something else first, a quick one can come back for the unit of a slow one.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %x = aie.buffer(%mem) : memref<64xi32> = dense<1>
  %full = aie.lock(%mem) {init = 2 : i32}
  %free = aie.lock(%mem)
  aie.flow(%mem, DMA : 0, %shim, DMA : 0)
  aie.flow(%mem, DMA : 1, %shim, DMA : 1)
  aie.shim_dma_allocation @left(%shim, S2MM, 0)
  aie.shim_dma_allocation @right(%shim, S2MM, 1)
  aie.memtile_dma(%mem) {
    aie.dma(MM2S, 0) [{
      aie.dma_bd(%x : memref<64xi32>)
    }, {
      aie.use_lock(%full, AcquireGreaterEqual, 1)
      aie.dma_bd(%x : memref<64xi32>)
      aie.use_lock(%free, Release, 1)
    }]
    aie.dma(MM2S, 1) [{
      aie.dma_bd(%x : memref<64xi32>)
    }, {
      aie.use_lock(%full, AcquireGreaterEqual, 1)
      aie.dma_bd(%x : memref<64xi32>)
      aie.use_lock(%free, Release, 1)
    }]
    aie.end
  }
  aie.runtime_sequence(%b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 128][0, 0, 0, 1]) {id = 0 : i64, metadata = @left} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 128][1, 1, 1, 128][0, 0, 0, 1]) {id = 1 : i64, metadata = @right} : memref<256xi32>
    // expected-warning@below {{is slow, the host waits for 128 elements}}
    aiex.npu.dma_wait {symbol = @left}
    aiex.npu.dma_wait {symbol = @right}
  }
}
