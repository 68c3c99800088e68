// RUN: %expect %s

// Whatever the core in the ELF file does, no transfer into @in issues a TCT.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  // expected-warning@below {{a core whose program is in an ELF file}}
  aie.core(%tile) { aie.end } {elf_file = "core.elf"}
  aie.runtime_sequence(%a : memref<1024xi32>, %b : memref<1024xi32>) {
    // expected-note@below {{this transfer needs issue_token = true}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<1024xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<1024xi32>
    aiex.npu.dma_wait {symbol = @out}
    // expected-error@below {{its last transfer issues none [token-missing]}}
    aiex.npu.dma_wait {symbol = @in}
  }
}

// -----

// The second wait has no TCT left, though the first cannot be followed.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  // expected-warning@below {{[not-modelled]}}
  aie.core(%tile) { aie.end } {elf_file = "core.elf"}
  aie.runtime_sequence(%b : memref<8xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<8xi32>
    aiex.npu.dma_wait {symbol = @out}
    // expected-error@below {{earlier waits have taken the 1 TCT that it issues}}
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// A hang in another column shows after a wait for a core with an unsupported op.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %shim3 = aie.tile(3, 0)
  %mem3 = aie.tile(3, 1)
  %lock = aie.lock(%tile)
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @up(%shim3, {%mem3}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @down(%mem3, {%shim3}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo.link [@up] -> [@down] ([] [])
  aie.core(%tile) {
    // expected-warning@below {{a lock request that does not wait}}
    aie.use_lock(%lock, AcquireGreaterEqual, 1, NonBlocking)
    aie.end
  }
  aie.runtime_sequence(%a : memref<8xi32>, %b : memref<8xi32>, %c : memref<16xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<8xi32>
    aiex.npu.dma_wait {symbol = @out}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 0 : i64, metadata = @up} : memref<8xi32>
    aiex.npu.dma_memcpy_nd(%c[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 1 : i64, metadata = @down} : memref<16xi32>
    // expected-error@below {{the host waits for 2 objects from @down, but only 1 can be made}}
    aiex.npu.dma_wait {symbol = @down}
  }
}

// -----

// Nothing that the ELF file may do is a fault: it may fill the buffer before the
// DMA reads it, and feed its neighbour's cascade. Nor is a BD that is used again
// after a wait.
// verdict: undecided
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 3)
  %below = aie.tile(0, 2)
  %table = aie.buffer(%tile) : memref<8xi32>
  aie.flow(%tile, DMA : 0, %shim, DMA : 1)
  aie.shim_dma_allocation @table(%shim, S2MM, 1)
  aie.objectfifo @out(%below, {%shim}, 1 : i32) : !aie.objectfifo<memref<16xi32>>
  // expected-warning@below {{[not-modelled]}}
  aie.core(%tile) { aie.end } {elf_file = "core.elf"}
  aie.mem(%tile) {
    aie.dma_start(MM2S, 0, ^send, ^end)
  ^send:
    aie.dma_bd(%table : memref<8xi32>)
    aie.next_bd ^end
  ^end:
    aie.end
  }
  aie.core(%below) {
    %c0 = arith.constant 0 : index
    cf.br ^again
  ^again:
    %sums = aie.get_cascade() : vector<16xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<16xi32>
    vector.store %sums, %y[%c0] : memref<16xi32>, vector<16xi32>
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<8xi32>, %b : memref<16xi32>, %c : memref<16xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 0 : i64, metadata = @table} : memref<8xi32>
    aiex.npu.dma_wait {symbol = @table}
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<16xi32>
    aiex.npu.dma_wait {symbol = @out}
    aiex.npu.dma_memcpy_nd(%c[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<16xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// Only the BD uses these locks, so the kernel may take them by their numbers.
// verdict: undecided
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %above = aie.tile(0, 3)
  %y = aie.buffer(%tile) : memref<8xi32>
  %free = aie.lock(%tile, 0) {init = 1 : i32}
  %full = aie.lock(%tile, 1) {sym_name = "full"}
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  func.func private @serve(memref<8xi32>)
  aie.core(%above) {
    // expected-warning@below {{@serve may use lock @full by its number}}
    func.call @serve(%y) : (memref<8xi32>) -> ()
    aie.end
  }
  aie.mem(%tile) {
    aie.dma(MM2S, 0) [{
      aie.use_lock(%full, AcquireGreaterEqual, 1)
      aie.dma_bd(%y : memref<8xi32>)
      aie.use_lock(%free, Release, 1)
    }]
    aie.end
  }
  aie.runtime_sequence(%b : memref<8xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<8xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// A core that takes one lock of the pair with an op has forgotten the other.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %y = aie.buffer(%tile) : memref<8xi32>
  %free = aie.lock(%tile, 0) {init = 1 : i32}
  %full = aie.lock(%tile, 1) {sym_name = "full"}
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  func.func private @fill(memref<8xi32>)
  aie.core(%tile) {
    aie.use_lock(%free, AcquireGreaterEqual, 1)
    func.call @fill(%y) : (memref<8xi32>) -> ()
    aie.end
  }
  aie.mem(%tile) {
    aie.dma(MM2S, 0) [{
      aie.use_lock(%full, AcquireGreaterEqual, 1)
      aie.dma_bd(%y : memref<8xi32>)
      aie.use_lock(%free, Release, 1)
    }]
    aie.end
  }
  aie.runtime_sequence(%b : memref<8xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<8xi32>
    // expected-error@below {{nothing is left to release lock @full}}
    aiex.npu.dma_wait {symbol = @out}
  }
}
