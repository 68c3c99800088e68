// RUN: %expect %s

// An object is read after its release, so the next one may be there already.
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
    aie.objectfifo.release @in(Consume, 1)
    // expected-error@below {{nothing orders the two; the host gets wrong data in elements 0 to 127 of argument 1 [data-race]}}
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<256xi32>, %b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// The same race is harmless if what is read goes nowhere.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  %scratch = aie.buffer(%tile) {sym_name = "scratch"} : memref<64xi32>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @in(Consume, 1)
    // expected-remark@below {{none of that data reaches the host [data-race]}}
    memref.copy %x, %scratch : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<256xi32>, %b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// A kernel may keep what it reads for a later call.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  func.func private @note(memref<64xi32>)
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @in(Consume, 1)
    // expected-warning@below {{nothing orders the two [data-race]}}
    func.call @note(%x) : (memref<64xi32>) -> ()
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<256xi32>, %b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// Two cores take turns in one buffer, element by element.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %other = aie.tile(0, 3)
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  %row = aie.buffer(%tile) {sym_name = "row"} : memref<64xi32>
  %go = aie.lock(%tile) {init = 0 : i32, sym_name = "go"}
  %done = aie.lock(%tile) {init = 0 : i32, sym_name = "done"}
  aie.core(%other) {
    %one = arith.constant 1 : i32
    cf.br ^again
  ^again:
    aie.use_lock(%go, AcquireGreaterEqual, 1)
    affine.for %i = 0 to 32 {
      affine.store %one, %row[%i * 2 + 1] : memref<64xi32>
    }
    aie.use_lock(%done, Release, 1)
    cf.br ^again
  }
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    cf.br ^again
  ^again:
    aie.use_lock(%go, Release, 1)
    affine.for %i = 0 to 32 {
      affine.store %one, %row[%i * 2] : memref<64xi32>
    }
    aie.use_lock(%done, AcquireGreaterEqual, 1)
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %row, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// With another stride, they meet in every sixth element.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %other = aie.tile(0, 3)
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  %row = aie.buffer(%tile) {sym_name = "row"} : memref<64xi32> = dense<0>
  %go = aie.lock(%tile) {init = 0 : i32, sym_name = "go"}
  %done = aie.lock(%tile) {init = 0 : i32, sym_name = "done"}
  aie.core(%other) {
    %one = arith.constant 1 : i32
    cf.br ^again
  ^again:
    aie.use_lock(%go, AcquireGreaterEqual, 1)
    affine.for %i = 0 to 21 {
      // expected-error@below {{the host gets wrong data in 40 of the elements 4 to 250 of argument 0 [data-race]}}
      affine.store %one, %row[%i * 3 + 1] : memref<64xi32>
    }
    aie.use_lock(%done, Release, 1)
    cf.br ^again
  }
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    cf.br ^again
  ^again:
    aie.use_lock(%go, Release, 1)
    affine.for %i = 0 to 32 {
      affine.store %one, %row[%i * 2] : memref<64xi32>
    }
    aie.use_lock(%done, AcquireGreaterEqual, 1)
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %row, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// A core fills a row at once, and another reads it very much later.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %other = aie.tile(0, 3)
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  %row = aie.buffer(%tile) {sym_name = "row"} : memref<64xi32>
  %sum = aie.buffer(%tile) {sym_name = "sum"} : memref<64xi32> = dense<0>
  %pause = aie.lock(%tile) {init = 0 : i32, sym_name = "pause"}
  aie.core(%other) {
    %one = arith.constant 1 : i32
    affine.for %i = 0 to 64 {
      affine.store %one, %row[%i] : memref<64xi32>
    }
    aie.end
  }
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    affine.for %i = 0 to 100000 {
      %v = affine.load %sum[0] : memref<64xi32>
      %w = arith.addi %v, %one : i32
      affine.store %w, %sum[0] : memref<64xi32>
    }
    aie.use_lock(%pause, Release, 1)
    cf.br ^again
  ^again:
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    // expected-remark@below {{they overlap only if one is ten times as slow as expected [data-race]}}
    memref.copy %row, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// A little later is not enough.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %other = aie.tile(0, 3)
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  %row = aie.buffer(%tile) {sym_name = "row"} : memref<64xi32>
  %sum = aie.buffer(%tile) {sym_name = "sum"} : memref<64xi32> = dense<0>
  %pause = aie.lock(%tile) {init = 0 : i32, sym_name = "pause"}
  aie.core(%other) {
    %one = arith.constant 1 : i32
    affine.for %i = 0 to 64 {
      affine.store %one, %row[%i] : memref<64xi32>
    }
    aie.end
  }
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    affine.for %i = 0 to 100 {
      %v = affine.load %sum[0] : memref<64xi32>
      %w = arith.addi %v, %one : i32
      affine.store %w, %sum[0] : memref<64xi32>
    }
    aie.use_lock(%pause, Release, 1)
    cf.br ^again
  ^again:
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    // expected-error@below {{the host gets wrong data}}
    memref.copy %row, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// In place, each word is written only after it has been read.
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
  aie.runtime_sequence(%a : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// One object further on, it is not.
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
  aie.runtime_sequence(%a : memref<320xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<320xi32>
    // expected-error@below {{byte 256 of argument 0}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 64][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<320xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// An RTP that is read too early is one warning, and no read of unwritten memory.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  %gain = aie.buffer(%tile) {sym_name = "gain"} : memref<1xi32>
  aie.core(%tile) {
    // expected-warning@below {{while the host may be writing it}}
    %g = affine.load %gain[0] : memref<1xi32>
    cf.br ^again
  ^again:
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    affine.for %i = 0 to 64 {
      affine.store %g, %y[%i] : memref<64xi32>
    }
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%b : memref<256xi32>) {
    aiex.npu.rtp_write(@gain, 0, 3)
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// Several passes may work in place, if the array holds less than one of them.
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
  aie.runtime_sequence(%a : memref<16384xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][4, 1, 64, 256][0, 0, 256, 1]) {id = 0 : i64, metadata = @in} : memref<16384xi32>
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][4, 1, 64, 256][0, 0, 256, 1]) {id = 1 : i64, metadata = @out} : memref<16384xi32>
    aiex.npu.dma_wait {symbol = @out}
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
  aie.runtime_sequence(%a : memref<512xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][4, 1, 2, 256][0, 0, 256, 1]) {id = 0 : i64, metadata = @in} : memref<512xi32>
    // expected-error@below {{nothing orders the two}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][4, 1, 2, 256][0, 0, 256, 1]) {id = 1 : i64, metadata = @out} : memref<512xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
