// RUN: %expect %s

// Only the input is awaited.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<256xi32>, %b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, issue_token = true, metadata = @in} : memref<256xi32>
    // expected-error@below {{so the host may read elements 0 to 255 of argument 1 too soon [result-not-awaited]}}
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @in}
  }
}

// -----

// A short result is long complete when the long one has been awaited.
// options: --dispatches=1
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  %other = aie.tile(0, 3)
  aie.objectfifo @count(%other, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.core(%other) {
    %one = arith.constant 1 : i32
    cf.br ^again
  ^again:
    %z = aie.objectfifo.acquire @count(Produce, 1) : memref<64xi32>
    affine.for %i = 0 to 64 {
      affine.store %one, %z[%i] : memref<64xi32>
    }
    aie.objectfifo.release @count(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<65536xi32>, %b : memref<65536xi32>, %c : memref<64xi32>) {
    // expected-remark@below {{if it is ten times as slow as expected [result-not-awaited]}}
    aiex.npu.dma_memcpy_nd(%c[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 2 : i64, metadata = @count} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 65536][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<65536xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 65536][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<65536xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// A result that can never be complete leads to the core that holds it up.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    // expected-note@below {{acquire}}
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @in(Consume, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<256xi32>, %b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, issue_token = true, metadata = @in} : memref<256xi32>
    // expected-error@below {{it never finishes, so the host gets elements 0 to 255 of argument 1 incomplete}}
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @in}
  }
}

// -----

// A wait for the output shows that the BD of the input is free again.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<256xi32>, %b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 128][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 128][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 128][1, 1, 1, 128][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 128][1, 1, 1, 128][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// An idle channel has read its BD by the time that the next instruction comes.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<2048xi32>, %b : memref<2048xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 2048][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<2048xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 2048][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<2048xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// A task that waits in the queue has not.
// options: --dispatches=1
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<2048xi32>, %b : memref<2048xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<2048xi32>
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 1024][1, 1, 1, 1024][0, 0, 0, 1]) {id = 1 : i64, metadata = @in} : memref<2048xi32>
    // expected-error@below {{before a task of @in can have read it; the host gets wrong data in elements 1024 to 2047 of argument 1}}
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<2048xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 1024][1, 1, 1, 1024][0, 0, 0, 1]) {id = 2 : i64, metadata = @out} : memref<2048xi32>
    aiex.npu.dma_wait {symbol = @out}
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// Silencing that leaves no doubt, as the rest of the design has been followed.
// options: --dispatches=1 --ignore=descriptor-rewritten
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<2048xi32>, %b : memref<2048xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<2048xi32>
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 1024][1, 1, 1, 1024][0, 0, 0, 1]) {id = 1 : i64, metadata = @in} : memref<2048xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<2048xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 1024][1, 1, 1, 1024][0, 0, 0, 1]) {id = 2 : i64, metadata = @out} : memref<2048xi32>
    aiex.npu.dma_wait {symbol = @out}
    aiex.npu.dma_wait {symbol = @out}
  }
}
