// RUN: %expect %s --stop-after=fit

// The large object is placed first, so a small one spills to the east.
aie.device(npu2_3col) {
  %shim = aie.tile(1, 0)
  %west = aie.tile(0, 1)
  %middle = aie.tile(1, 1)
  aie.objectfifo @small(%shim, {%middle}, 2 : i32) : !aie.objectfifo<memref<75000xi32>>
  aie.objectfifo @large(%shim, {%west}, 1 : i32) : !aie.objectfifo<memref<100000xi32>>
}

// -----

// In the order of the text, a small one has taken its place.
// options: --compiler=2026-05
aie.device(npu2_3col) {
  %shim = aie.tile(1, 0)
  // expected-error@below {{mem tile (0, 1) needs 700000 bytes of memory, but has 524288}}
  %west = aie.tile(0, 1)
  %middle = aie.tile(1, 1)
  aie.objectfifo @small(%shim, {%middle}, 2 : i32) : !aie.objectfifo<memref<75000xi32>>
  aie.objectfifo @large(%shim, {%west}, 1 : i32) : !aie.objectfifo<memref<100000xi32>>
}

// -----

// No order helps here.
aie.device(npu2_2col) {
  %shim = aie.tile(0, 0)
  // expected-error@below {{mem tile (0, 1) needs 600000 bytes of memory}}
  %mem = aie.tile(0, 1)
  aie.objectfifo @in(%shim, {%mem}, 3 : i32) : !aie.objectfifo<memref<75000xi32>>
}

// -----

aie.device(npu2) {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  %c = aie.tile(0, 4)
  // expected-error@below {{measured 1056 bytes of stack, but this core reserves 1024; set stack_size to at least 1056}}
  aie.core(%a) { aie.end } {measured_stack_size = 1056 : i32, stack_size = 1024 : i32}
  // expected-error@below {{measured 4 bytes of static data, but this core reserves 0}}
  aie.core(%b) { aie.end } {data_size = 0 : i32, measured_data_size = 4 : i32}
  aie.core(%c) { aie.end } {data_size = 64 : i32, measured_data_size = 64 : i32}
}

// -----

aie.device(npu2) {
  // expected-error@below {{core tile (0, 2) needs 66560 bytes of memory}}
  %tile = aie.tile(0, 2)
  %half = aie.buffer(%tile) : memref<8192xi32>
  // expected-note@below {{the core's static data takes 32768 bytes}}
  aie.core(%tile) { aie.end } {data_size = 32768 : i32}
}

// -----

// options: --alloc-scheme=bank-aware
aie.device(npu2) {
  // expected-error@below {{its 'bank-aware' scheme cannot share them out}}
  %tile = aie.tile(0, 2)
  %half = aie.buffer(%tile) : memref<8192xi32>
}

// -----

// No compiler that reads this spelling looks at the bank of a buffer with an address.
aie.device(npu1_4col) {
  %tile = aie.tile(0, 2)
  %second = aie.buffer(%tile) {address = 20480 : i32, mem_bank = 0 : i32} : memref<8xi32>
}

// -----

// options: --compiler=2026-03
aie.device(npu1) {
  %tile = aie.tile(0, 2)
  %second = aie.buffer(%tile) {address = 20480 : i32, mem_bank = 0 : i32} : memref<8xi32>
}

// -----

aiex.scratchpad_parameter @first : i32
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.runtime_sequence(%a : memref<128xi4>) {
    // expected-error@below {{an offset_parameter counts elements of whole bytes, and these have 4 bits}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 0 : i64, metadata = @in, offset_parameter = @first} : memref<128xi4>
  }
}
