// RUN: %expect %s

aie.device(npu1) {
  %tile = aie.tile(0, 2)
  %count = aie.lock(%tile) {init = 0 : i32, sym_name = "count"}
  aie.core(%tile) {
    aie.use_lock(%count, Release, 40)
    // expected-error@below {{this release takes lock @count from 40 to 80, but a lock holds only 0 to 63}}
    aie.use_lock(%count, Release, 40)
    aie.end
  }
  aie.runtime_sequence() {}
}

// -----

// A core's amount is any integer, and the least cannot even be negated.
aie.device(npu1) {
  %tile = aie.tile(0, 2)
  %lock = aie.lock(%tile)
  aie.core(%tile) {
    %least = arith.constant -2147483648 : i32
    // expected-error@below {{core (0, 2) makes a lock request of -2147483648, but a lock holds only 0 to 63 [lock-out-of-range]}}
    aie.use_lock(%lock, AcquireGreaterEqual, %least)
    aie.end
  }
  aie.runtime_sequence() {}
}

// -----

aie.device(npu1) {
  %tile = aie.tile(0, 2)
  %lock = aie.lock(%tile)
  aie.core(%tile) {
    %least = arith.constant -2147483648 : i32
    // expected-error@below {{core (0, 2) makes a lock request of -2147483648, but a lock holds only 0 to 63 [lock-out-of-range]}}
    aie.use_lock(%lock, Release, %least)
    aie.end
  }
  aie.runtime_sequence() {}
}
