// RUN: tileproof opt --split-input-file --tileproof-lower-fifos --tileproof-assign-addresses %s | FileCheck %s

// Round the banks, largest first, and behind the stack in bank 0.
// CHECK: {address = 32768 : i32, sym_name = "small"}
// CHECK: {address = 1024 : i32, sym_name = "large"}
// CHECK: {address = 16384 : i32, sym_name = "medium"}
// CHECK: {address = 49152 : i32, mem_bank = 3 : i32, sym_name = "banked"}
// CHECK: {address = 49184 : i32, sym_name = "tiny"}
aie.device(npu2) {
  %tile = aie.tile(0, 2)
  %small = aie.buffer(%tile) {sym_name = "small"} : memref<16xi32>
  %large = aie.buffer(%tile) {sym_name = "large"} : memref<1024xi32>
  %medium = aie.buffer(%tile) {sym_name = "medium"} : memref<64xi32>
  %banked = aie.buffer(%tile) {sym_name = "banked", mem_bank = 3 : i32} : memref<1xi32>
  %tiny = aie.buffer(%tile) {sym_name = "tiny"} : memref<1xi32>
  %lock = aie.lock(%tile)
  aie.core(%tile) {
    // The compilers that read this spelling align buffers.
    %one = arith.constant 1 : i32
    aie.use_lock(%lock, Release, %one)
    aie.end
  }
}

// -----

// AIE1's cores load half as much at once.
// CHECK: {address = 8192 : i32, mem_bank = 1 : i32, sym_name = "first"}
// CHECK: {address = 8208 : i32, mem_bank = 1 : i32, sym_name = "second"}
aie.device(xcvc1902) {
  %tile = aie.tile(1, 3)
  %first = aie.buffer(%tile) {sym_name = "first", mem_bank = 1 : i32} : memref<2xi32>
  %second = aie.buffer(%tile) {sym_name = "second", mem_bank = 1 : i32} : memref<1xi32>
  %lock = aie.lock(%tile)
  aie.core(%tile) {
    %one = arith.constant 1 : i32
    aie.use_lock(%lock, Release, %one)
    aie.end
  }
}

// -----

// One that no bank holds has them all packed, around what is pinned.
// CHECK: {address = 8448 : i32, sym_name = "huge"}
// CHECK: {address = 8192 : i32, sym_name = "pinned"}
// CHECK: {address = 28448 : i32, sym_name = "rest"}
aie.device(npu2) {
  %tile = aie.tile(0, 2)
  %huge = aie.buffer(%tile) {sym_name = "huge"} : memref<5000xi32>
  %pinned = aie.buffer(%tile) {sym_name = "pinned", address = 8192 : i32} : memref<64xi32>
  %rest = aie.buffer(%tile) {sym_name = "rest"} : memref<8xi32>
}

// -----

// Of equal buffers, a later fifo's come first, and those declared after the tiles last.
// CHECK: {address = 0 : i32, sym_name = "out_buff_0"}
// CHECK: {address = 65536 : i32, sym_name = "in_cons_buff_0"}
// CHECK: {address = 131072 : i32, sym_name = "own"}
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %own = aie.buffer(%mem) {sym_name = "own"} : memref<8xi32>
  aie.objectfifo @in(%shim, {%mem}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @out(%mem, {%shim}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
}
