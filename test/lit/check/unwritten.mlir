// RUN: %expect %s

// Half of a buffer is written, and all of it is sent.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %y = aie.buffer(%tile) {sym_name = "y"} : memref<64xi32>
  %free = aie.lock(%tile) {init = 1 : i32, sym_name = "free"}
  %full = aie.lock(%tile) {init = 0 : i32, sym_name = "full"}
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    cf.br ^again
  ^again:
    aie.use_lock(%free, AcquireGreaterEqual, 1)
    affine.for %i = 0 to 32 {
      affine.store %one, %y[%i] : memref<64xi32>
    }
    aie.use_lock(%full, Release, 1)
    cf.br ^again
  }
  aie.mem(%tile) {
    aie.dma(MM2S, 0) [{
      aie.use_lock(%full, AcquireGreaterEqual, 1)
      // expected-error@below {{reads byte 128 of @y, which nothing has written; the host gets wrong data in 128 of the elements 32 to 255 of argument 0}}
      aie.dma_bd(%y : memref<64xi32>, 0, 64)
      aie.use_lock(%free, Release, 1)
    }]
    aie.end
  }
  aie.runtime_sequence(%b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// Every other element is written.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %y = aie.buffer(%tile) {sym_name = "y"} : memref<64xi32>
  %free = aie.lock(%tile) {init = 1 : i32, sym_name = "free"}
  %full = aie.lock(%tile) {init = 0 : i32, sym_name = "full"}
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    cf.br ^again
  ^again:
    aie.use_lock(%free, AcquireGreaterEqual, 1)
    affine.for %i = 0 to 64 step 2 {
      affine.store %one, %y[%i] : memref<64xi32>
    }
    aie.use_lock(%full, Release, 1)
    cf.br ^again
  }
  aie.mem(%tile) {
    aie.dma(MM2S, 0) [{
      aie.use_lock(%full, AcquireGreaterEqual, 1)
      // expected-error@below {{128 of the elements 1 to 255 of argument 0 [unwritten-read]}}
      aie.dma_bd(%y : memref<64xi32>, 0, 64)
      aie.use_lock(%free, Release, 1)
    }]
    aie.end
  }
  aie.runtime_sequence(%b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// A sum that is never cleared spoils every result.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  %sum = aie.buffer(%tile) {sym_name = "sum"} : memref<64xi32>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    affine.for %i = 0 to 64 {
      // expected-error@below {{the host gets wrong data in elements 0 to 255 of argument 1 [unwritten-read]}}
      %s = affine.load %sum[%i] : memref<64xi32>
      %v = affine.load %x[%i] : memref<64xi32>
      %w = arith.addi %s, %v : i32
      affine.store %w, %sum[%i] : memref<64xi32>
    }
    memref.copy %sum, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @in(Consume, 1)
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

// What is copied and then overwritten does no harm.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  %old = aie.buffer(%tile) {sym_name = "old"} : memref<64xi32>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %old, %y : memref<64xi32> to memref<64xi32>
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @in(Consume, 1)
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

// Only the elements that come from the unwritten part are wrong.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  %table = aie.buffer(%tile) {sym_name = "table"} : memref<64xi32>
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    affine.for %i = 0 to 56 {
      affine.store %one, %table[%i] : memref<64xi32>
    }
    cf.br ^again
  ^again:
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    affine.for %i = 0 to 64 {
      // expected-error@below {{32 of the elements 56 to 255 of argument 0}}
      %v = affine.load %table[%i] : memref<64xi32>
      affine.store %v, %y[%i] : memref<64xi32>
    }
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// A kernel may ignore a part of an object.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %other = aie.tile(0, 4)
  // expected-warning@below {{which nothing has written [unwritten-read]}}
  aie.objectfifo @in(%other, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  func.func private @work(memref<64xi32>, memref<64xi32>)
  aie.core(%other) {
    %one = arith.constant 1 : i32
    cf.br ^again
  ^again:
    %z = aie.objectfifo.acquire @in(Produce, 1) : memref<64xi32>
    affine.for %i = 0 to 60 {
      affine.store %one, %z[%i] : memref<64xi32>
    }
    aie.objectfifo.release @in(Produce, 1)
    cf.br ^again
  }
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    func.call @work(%x, %y) : (memref<64xi32>, memref<64xi32>) -> ()
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// An access under a condition proves nothing.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %y = aie.buffer(%tile) {sym_name = "y"} : memref<64xi32>
  %free = aie.lock(%tile) {init = 1 : i32, sym_name = "free"}
  %full = aie.lock(%tile) {init = 0 : i32, sym_name = "full"}
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    %end = arith.constant 64 : index
    cf.br ^again
  ^again:
    aie.use_lock(%free, AcquireGreaterEqual, 1)
    affine.for %i = 0 to 80 {
      %in = arith.cmpi slt, %i, %end : index
      scf.if %in {
        // expected-remark@below {{'check' cannot tell which elements this access uses}}
        memref.store %one, %y[%i] : memref<64xi32>
      }
    }
    aie.use_lock(%full, Release, 1)
    cf.br ^again
  }
  aie.mem(%tile) {
    aie.dma(MM2S, 0) [{
      aie.use_lock(%full, AcquireGreaterEqual, 1)
      aie.dma_bd(%y : memref<64xi32>, 0, 64)
      aie.use_lock(%free, Release, 1)
    }]
    aie.end
  }
  aie.runtime_sequence(%b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// A transfer that leaves its buffer sends what lies behind it.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %y = aie.buffer(%tile) {sym_name = "y"} : memref<64xi32>
  %free = aie.lock(%tile) {init = 1 : i32, sym_name = "free"}
  %full = aie.lock(%tile) {init = 0 : i32, sym_name = "full"}
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    cf.br ^again
  ^again:
    aie.use_lock(%free, AcquireGreaterEqual, 1)
    affine.for %i = 0 to 64 {
      affine.store %one, %y[%i] : memref<64xi32>
    }
    aie.use_lock(%full, Release, 1)
    cf.br ^again
  }
  aie.mem(%tile) {
    aie.dma(MM2S, 0) [{
      aie.use_lock(%full, AcquireGreaterEqual, 1)
      // expected-error@below {{reads up to element 79 of @y, which has 64; the host gets wrong data in 64 of the elements 48 to 255}}
      aie.dma_bd(%y : memref<64xi32>, 16, 64)
      aie.use_lock(%free, Release, 1)
    }]
    aie.end
  }
  aie.runtime_sequence(%b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// So does a core that reads too far.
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
    affine.for %i = 0 to 64 {
      // expected-error@below {{4 of the elements 63 to 255 of argument 1 [core-out-of-bounds]}}
      %v = affine.load %x[%i + 1] : memref<64xi32>
      affine.store %v, %y[%i] : memref<64xi32>
    }
    aie.objectfifo.release @in(Consume, 1)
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

// A value that is smaller than a word is sent with padding.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<2xi16>>
  aie.core(%tile) {
    %one = arith.constant 1 : i16
    cf.br ^again
  ^again:
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<2xi16>
    affine.store %one, %y[0] : memref<2xi16>
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%b : memref<2xi16>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 2][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<2xi16>
    aiex.npu.dma_wait {symbol = @out}
  }
}
