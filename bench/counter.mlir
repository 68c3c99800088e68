// Adds one to @count whenever the host releases @go, and then releases @done.
aie.device(xcve2802) {
  %tile = aie.tile(1, 3)
  %count = aie.buffer(%tile) {sym_name = "count"} : memref<1xi32> = dense<0>
  %go = aie.lock(%tile, 0) {init = 0 : i32, sym_name = "go"}
  %done = aie.lock(%tile, 1) {init = 0 : i32, sym_name = "done"}
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %one = arith.constant 1 : i32
    cf.br ^again
  ^again:
    aie.use_lock(%go, AcquireGreaterEqual, 1)
    %old = memref.load %count[%c0] : memref<1xi32>
    %new = arith.addi %old, %one : i32
    memref.store %new, %count[%c0] : memref<1xi32>
    aie.use_lock(%done, Release, 1)
    cf.br ^again
  }
}
