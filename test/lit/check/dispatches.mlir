// RUN: %expect %s

// Input that piles up is taken for that of the next dispatch.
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
  aie.runtime_sequence(%a : memref<256xi32>, %b : memref<192xi32>) {
    // expected-warning@below {{on the 2nd dispatch, each dispatch sends more into @in than the array uses}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 192][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<192xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// options: --dispatches=2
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
  aie.runtime_sequence(%a : memref<256xi32>, %b : memref<192xi32>) {
    // expected-error@below {{the host gets wrong data in elements 0 to 63 of argument 1 [input-left-over]}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 192][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<192xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// A delay line keeps as much after each dispatch.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    %z = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    affine.for %i = 0 to 64 {
      affine.store %one, %z[%i] : memref<64xi32>
    }
    aie.objectfifo.release @out(Produce, 1)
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
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// An object that is never released is read again, and that is the only finding.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.core(%tile) {
    cf.br ^again
  ^again:
    // expected-warning@below {{never releases @in, so this acquire gives it the same object each time}}
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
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

// The second half of an output lands on the first.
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
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 128][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    // expected-warning@below {{elements 0 to 127 of argument 1, and none for elements 128 to 255 of argument 1 [output-overwritten]}}
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 128][0, 0, 0, 1]) {id = 2 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// A design whose cores end serves one dispatch.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    affine.for %i = 0 to 64 {
      affine.store %one, %y[%i] : memref<64xi32>
    }
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
  aie.runtime_sequence(%b : memref<64xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<64xi32>
    // expected-remark@below {{on the 2nd dispatch, the host waits for 1 object from @out}}
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// options: --dispatches=2
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    affine.for %i = 0 to 64 {
      affine.store %one, %y[%i] : memref<64xi32>
    }
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
  aie.runtime_sequence(%b : memref<64xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<64xi32>
    // expected-error@below {{[core-finished]}}
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// One that loops for ever is meant to serve more.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  %start = aie.lock(%tile) {init = 1 : i32, sym_name = "start"}
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    cf.br ^again
  ^again:
    aie.use_lock(%start, AcquireGreaterEqual, 1)
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    affine.for %i = 0 to 64 {
      affine.store %one, %y[%i] : memref<64xi32>
    }
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%b : memref<64xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<64xi32>
    // expected-warning@below {{on the 2nd dispatch}}
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// A count that drifts by four on each dispatch is followed until it overflows.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  %count = aie.lock(%tile) {init = 0 : i32, sym_name = "count"}
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    // expected-warning@below {{on the 16th dispatch, this release takes lock @count from 63 to 64}}
    aie.use_lock(%count, Release, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<256xi32>, %b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// What cannot be followed in a later dispatch leaves the verdict to the first.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<1024xi32>>
  func.func private @fill(memref<1024xi32>) -> i1
  aie.core(%tile) {
    %first = aie.objectfifo.acquire @out(Produce, 1) : memref<1024xi32>
    %unused = func.call @fill(%first) : (memref<1024xi32>) -> i1
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  ^again:
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<1024xi32>
    %more = func.call @fill(%y) : (memref<1024xi32>) -> i1
    aie.objectfifo.release @out(Produce, 1)
    %z = aie.objectfifo.acquire @out(Produce, 1) : memref<1024xi32>
    // expected-remark@below {{on the 2nd dispatch, how core (0, 2) synchronises from here on depends on data}}
    cf.cond_br %more, ^again, ^done
  ^done:
    aie.end
  }
  aie.runtime_sequence(%b : memref<1024xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 1024][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<1024xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
