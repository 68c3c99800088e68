// RUN: %expect %s

// The explanation follows the waits back through the core and the link.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.objectfifo @far(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @in(%mem, {%tile}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo.link [@far] -> [@in] ([] [])
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    // expected-note@below {{core (0, 2) has made 8 of @out, and is waiting here for its 9th object of @in}}
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<4xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<4xi32>
    memref.copy %x, %y : memref<4xi32> to memref<4xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<64xi32>, %b : memref<64xi32>) {
    // expected-note@below {{this is the only transfer into @far: 32 of the 64 elements needed}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 0 : i64, metadata = @far} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<64xi32>
    // expected-error@below {{the host waits for 16 objects from @out, but only 8 can be made [fifo-starved]}}
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// The last object is only partly sent.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  // expected-note@below {{@in on tile (0, 1) has 3 of the 4 elements that it passes on together}}
  aie.objectfifo @in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @out(%mem, {%shim}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo.link [@in] -> [@out] ([] [])
  aie.runtime_sequence(%a : memref<16xi32>, %b : memref<16xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 15][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<16xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<16xi32>
    // expected-error@below {{the host waits for 4 objects from @out, but only 3 can be made [fifo-starved]}}
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<256xi32>
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<4096xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 0 : i64, metadata = @in, issue_token = true} : memref<4096xi32>
    // expected-error@below {{core (0, 2) does not release @in [fifo-not-released]}}
    aiex.npu.dma_wait {symbol = @in}
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<256xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<256xi32>
    memref.copy %x, %y : memref<256xi32> to memref<256xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<4096xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 4096][0, 0, 0, 1]) {id = 0 : i64, metadata = @in, issue_token = true} : memref<4096xi32>
    // expected-error@below {{nothing drains @out [fifo-not-drained]}}
    aiex.npu.dma_wait {symbol = @in}
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.runtime_sequence(%a : memref<4xi32>) {
    // expected-note@below {{this transfer needs issue_token = true}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<4xi32>
    // expected-error@below {{the host waits for a TCT from @in, but its last transfer issues none [token-missing]}}
    aiex.npu.dma_wait {symbol = @in}
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  aie.objectfifo @in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @out(%mem, {%shim}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo.link [@in] -> [@out] ([] [])
  aie.runtime_sequence(%a : memref<4xi32>, %b : memref<4xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4xi32>
    // expected-error@below {{[wait-too-early]}}
    aiex.npu.dma_wait {symbol = @out}
    // expected-note@below {{this transfer into @in starts only after the wait}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<4xi32>
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.core(%tile) {
    affine.for %round = 0 to 5 {
      %x = aie.objectfifo.acquire @in(Consume, 1) : memref<4xi32>
      %y = aie.objectfifo.acquire @out(Produce, 1) : memref<4xi32>
      memref.copy %x, %y : memref<4xi32> to memref<4xi32>
      aie.objectfifo.release @in(Consume, 1)
      aie.objectfifo.release @out(Produce, 1)
    }
    aie.end
  }
  aie.runtime_sequence(%a : memref<32xi32>, %b : memref<32xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<32xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<32xi32>
    // expected-error@below {{only 5 can be made: core (0, 2) has finished [core-finished]}}
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// A list of depths is taken as it stands, and is not raised to what the core acquires.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, [2, 1]) : !aie.objectfifo<memref<256xi32>>
  aie.core(%tile) {
    %x:2 = aie.objectfifo.acquire @in(Consume, 2) : memref<256xi32>, memref<256xi32>
    aie.objectfifo.release @in(Consume, 2)
    aie.end
  }
  aie.runtime_sequence(%a : memref<512xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 512][0, 0, 0, 1]) {id = 0 : i64, metadata = @in, issue_token = true} : memref<512xi32>
    // expected-error@below {{core (0, 2) acquires 2 objects of @in, which has 1 [acquire-exceeds-pool]}}
    aiex.npu.dma_wait {symbol = @in}
  }
}
