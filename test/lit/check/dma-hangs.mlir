// RUN: %expect %s

// The core and the channel each wait for the other.
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %y = aie.buffer(%tile) {sym_name = "y"} : memref<4xi32> = dense<1>
  %free = aie.lock(%tile) {init = 0 : i32, sym_name = "free"}
  %full = aie.lock(%tile) {init = 0 : i32, sym_name = "full"}
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.core(%tile) {
    // expected-note@below {{core (0, 2) is waiting here for lock @free to be at least 1; it is 0}}
    aie.use_lock(%free, AcquireGreaterEqual, 1)
    aie.use_lock(%full, Release, 1)
    aie.end
  }
  aie.mem(%tile) {
    aie.dma(MM2S, 0) [{
      aie.use_lock(%full, AcquireGreaterEqual, 1)
      aie.dma_bd(%y : memref<4xi32>)
      aie.use_lock(%free, Release, 1)
    }]
    aie.end
  }
  aie.runtime_sequence(%b : memref<4xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<4xi32>
    // expected-error@below {{[wait-cycle]}}
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// The core never gives the buffer back.
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %x = aie.buffer(%tile) {sym_name = "x"} : memref<4xi32>
  %free = aie.lock(%tile) {init = 1 : i32, sym_name = "free"}
  %full = aie.lock(%tile) {init = 0 : i32, sym_name = "full"}
  aie.flow(%shim, DMA : 0, %tile, DMA : 0)
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.core(%tile) {
    cf.br ^again
  ^again:
    aie.use_lock(%full, AcquireGreaterEqual, 1)
    cf.br ^again
  }
  aie.mem(%tile) {
    aie.dma(S2MM, 0) [{
      aie.use_lock(%free, AcquireGreaterEqual, 1)
      aie.dma_bd(%x : memref<4xi32>)
      aie.use_lock(%full, Release, 1)
    }]
    aie.end
  }
  aie.runtime_sequence(%a : memref<4096xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 0 : i64, metadata = @in, issue_token = true} : memref<4096xi32>
    // expected-error@below {{nothing is left to release lock @free [lock-starved]}}
    aiex.npu.dma_wait {symbol = @in}
  }
}

// -----

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %y = aie.buffer(%tile) {sym_name = "y"} : memref<4xi32> = dense<1>
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.mem(%tile) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    // expected-note@below {{the chain ends after this BD}}
    aie.dma_bd(%y : memref<4xi32>, 0, 4)
    aie.next_bd ^end
  ^end:
    aie.end
  }
  aie.runtime_sequence(%b : memref<8xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<8xi32>
    // expected-error@below {{MM2S 0 of tile (0, 2) has run out of BDs [dma-finished]}}
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// There is a flow out of the tile, and none into it.
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %x = aie.buffer(%tile) {sym_name = "x"} : memref<4xi32>
  %free = aie.lock(%tile) {init = 1 : i32, sym_name = "free"}
  %full = aie.lock(%tile) {init = 0 : i32, sym_name = "full"}
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.mem(%tile) {
    aie.dma(S2MM, 0) [{
      aie.use_lock(%free, AcquireGreaterEqual, 1)
      aie.dma_bd(%x : memref<4xi32>)
      aie.use_lock(%full, Release, 1)
    }]
    aie.dma(MM2S, 0) [{
      aie.use_lock(%full, AcquireGreaterEqual, 1)
      aie.dma_bd(%x : memref<4xi32>)
      aie.use_lock(%free, Release, 1)
    }]
    aie.end
  }
  aie.runtime_sequence(%b : memref<4xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<4xi32>
    // expected-error@below {{no route leads to S2MM 0 of tile (0, 2) [stream-unrouted]}}
    aiex.npu.dma_wait {symbol = @out}
  }
}
