// RUN: %expect %s --stop-after=fit

// Without the option, what only some versions refuse is a warning that names them,
// if the text has a spelling of theirs.
!half = !aie.objectfifo<memref<8xi32>>
aie.device(npu1_4col) {
  %shim = aie.tile(0, 0)
  %left = aie.tile(0, 2)
  %right = aie.tile(2, 2)
  %meeting = aie.tile(1, 4)
  aie.objectfifo @a(%left, {%meeting}, 2 : i32) : !half
  aie.objectfifo @b(%right, {%meeting}, 2 : i32) : !half
  aie.objectfifo @both(%meeting, {%shim}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  // expected-warning@below {{mlir-aie before 2026-08 refuses this: only a mem tile can join}}
  aie.objectfifo.link [@a, @b] -> [@both] ([0, 8] [])
}

// -----

// options: --compiler=2026-07
!half = !aie.objectfifo<memref<8xi32>>
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %left = aie.tile(0, 2)
  %right = aie.tile(2, 2)
  %meeting = aie.tile(1, 4)
  aie.objectfifo @a(%left, {%meeting}, 2 : i32) : !half
  aie.objectfifo @b(%right, {%meeting}, 2 : i32) : !half
  aie.objectfifo @both(%meeting, {%shim}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  // expected-error@below {{meet on core tile (1, 4); mlir-aie takes this from 2026-08 on [invalid-op]}}
  aie.objectfifo.link [@a, @b] -> [@both] ([0, 8] [])
}

// -----

// options: --compiler=2026-08
!half = !aie.objectfifo<memref<8xi32>>
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %left = aie.tile(0, 2)
  %right = aie.tile(2, 2)
  %meeting = aie.tile(1, 4)
  aie.objectfifo @a(%left, {%meeting}, 2 : i32) : !half
  aie.objectfifo @b(%right, {%meeting}, 2 : i32) : !half
  aie.objectfifo @both(%meeting, {%shim}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo.link [@a, @b] -> [@both] ([0, 8] [])
}

// -----

!fifo = !aie.objectfifo<memref<8xi32>>
aie.device(npu1_4col) {
  %shim = aie.tile(0, 0)
  %near = aie.tile(0, 1)
  %far = aie.tile(3, 1)
  %tile = aie.tile(3, 2)
  aie.objectfifo @in(%shim, {%near}, 2 : i32) : !fifo
  aie.objectfifo @across(%near, {%far}, 2 : i32) : !fifo
  aie.objectfifo @up(%far, {%tile}, 2 : i32) : !fifo
  // expected-note@below {{the first link is here}}
  aie.objectfifo.link [@in] -> [@across] ([] [])
  // expected-warning@below {{mlir-aie before 2026-08 refuses this: @across is linked twice}}
  aie.objectfifo.link [@across] -> [@up] ([] [])
}

// -----

// A spelling that none of those versions reads drops the warning.
aie.device(npu2) {
  %from = aie.tile(0, 2)
  %to = aie.tile(2, 2)
  aie.objectfifo @f(%from, {%to}, 2 : i32) {iter_count = 2 : i32} : !aie.objectfifo<memref<8xi32>>
  aie.core(%to) {
    %x = aie.objectfifo.acquire @f(Consume, 1) : memref<8xi32>
    aie.objectfifo.release @f(Consume, 1)
    aie.end
  }
}

// -----

// It does not overrule the option.
// options: --compiler=2026-04
aie.device(npu2) {
  %from = aie.tile(0, 2)
  %to = aie.tile(2, 2)
  // expected-error@below {{iter_count needs a mem tile}}
  aie.objectfifo @f(%from, {%to}, 2 : i32) {iter_count = 2 : i32} : !aie.objectfifo<memref<8xi32>>
  aie.core(%to) {
    %x = aie.objectfifo.acquire @f(Consume, 1) : memref<8xi32>
    aie.objectfifo.release @f(Consume, 1)
    aie.end
  }
}

// -----

// Each transfer is told of once, however often it runs.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.runtime_sequence(%a : memref<65536xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c20 = arith.constant 20 : index
    // expected-warning@below {{before 2026-07 refuses this: the outermost size is at most 64, and not 65}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][65, 1, 1, 8][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<65536xi32>
    scf.for %i = %c0 to %c20 step %c1 {
      %task = aiex.dma_configure_task_for @in {
        // expected-warning@below {{before 2026-07 refuses this: the innermost size is 1500 words}}
        aie.dma_bd(%a : memref<65536xi32>, 0, 3000, [<size = 2, stride = 2000>, <size = 1500, stride = 1>])
        aie.end
      } {issue_token = true}
      aiex.dma_start_task(%task)
      aiex.dma_await_task(%task)
    }
  }
}

// -----

// options: --compiler=2026-06
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.runtime_sequence(%a : memref<65536xi32>) {
    // expected-error@below {{a shim tile's BD holds at most 1023; mlir-aie takes this from 2026-07 on}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 2, 1500][0, 0, 2000, 1]) {id = 0 : i64, metadata = @in} : memref<65536xi32>
  }
}

// -----

// The newer versions may be the ones that refuse.
aie.device(npu2) {
  // expected-warning@below {{mlir-aie since 2026-05 refuses this: core tile (0, 2) needs 65536 bytes of memory and has 65536, but not once each buffer starts at a multiple of 32}}
  %tile = aie.tile(0, 2)
  %most = aie.buffer(%tile) : memref<16383xi32>
  %rest = aie.buffer(%tile) : memref<1xi32>
}

// -----

// options: --compiler=2026-05
aie.device(npu2) {
  // expected-error@below {{but not once each buffer starts at a multiple of 32 [tile-overfull]}}
  %tile = aie.tile(0, 2)
  %most = aie.buffer(%tile) : memref<16383xi32>
  %rest = aie.buffer(%tile) : memref<1xi32>
}

// -----

// options: --compiler=2026-04
aie.device(npu2) {
  %tile = aie.tile(0, 2)
  %most = aie.buffer(%tile) : memref<16383xi32>
  %rest = aie.buffer(%tile) : memref<1xi32>
}

// -----

// options: --compiler=2025-05
aie.device(npu1) {
  %tile = aie.tile(4, 2)
  %lock = aie.lock(%tile)
  aie.core(%tile) {
    aie.use_lock(%lock, Release, 1)
    aie.end
  }
}

// -----

// options: --compiler=2025-06
aie.device(npu1) {
  // expected-error@below {{npu1 has no tile (4, 2)}}
  %tile = aie.tile(4, 2)
  %lock = aie.lock(%tile)
  aie.core(%tile) {
    aie.use_lock(%lock, Release, 1)
    aie.end
  }
}

// -----

aie.device(npu2) {
  %low = aie.tile(0, 2)
  %high = aie.tile(0, 3)
  aie.trace @first(%low) {
    aie.trace.packet id = 3 type = core
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.trace @second(%high) {
    // expected-error@below {{two trace units send packets with the id 3, which mlir-aie refuses from 2026-05 on}}
    aie.trace.packet id = 3 type = core
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence() {
    aie.trace.host_config buffer_size = 64 arg_idx = 4
  }
}

// -----

// options: --compiler=2026-04
aie.device(npu2) {
  %low = aie.tile(0, 2)
  %high = aie.tile(0, 3)
  aie.trace @first(%low) {
    aie.trace.packet id = 3 type = core
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.trace @second(%high) {
    aie.trace.packet id = 3 type = core
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence() {
    aie.trace.host_config buffer_size = 64 arg_idx = 4
  }
}

// -----

// What the design uses decides whether npu1 has five columns, and not how it is spelt.
aie.device(npu1) @named {
  // expected-warning@below {{npu1 has had no column 4 since June 2025}}
  %tile = aie.tile(4, 2)
  aie.runtime_sequence() {}
}

// -----

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  // expected-error@below {{npu1 has no tile (4, 2)}}
  %tile = aie.tile(4, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aiex.runtime_sequence() {}
}
