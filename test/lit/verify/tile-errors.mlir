// RUN: tileproof opt --split-input-file --verify-diagnostics --strict %s

aie.device(npu1) {
  // expected-error@below {{npu1 has no tile (7, 2): it has 4 columns and 6 rows}}
  %beyond = aie.tile(7, 2)
  // expected-error@below {{a shim tile has no memory, so it takes no allocation_scheme}}
  %shim = aie.tile(0, 0) {allocation_scheme = "bank-aware"}
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  %far = aie.tile(2, 2)
  // expected-error@below {{npu1 has no MemTile at (0, 3)}}
  %odd = aie.logical_tile<MemTile>(0, 3)
  // Nothing more is said of what stands on a tile that is not there.
  %lost = aie.buffer(%beyond) : memref<4xi32>
  // expected-error@below {{shim tile (0, 0) has no memory for a buffer}}
  %none = aie.buffer(%shim) : memref<4xi32>
  // expected-note@below {{the buffer is defined here}}
  %theirs = aie.buffer(%far) : memref<4xi32>
  // expected-error@below {{core tile (0, 2) has locks 0 to 15, and no lock 16}}
  %lock = aie.lock(%tile, 16)
  // expected-warning@below {{aie.lock has no attribute 'inti', so it has no effect; the nearest name is init}}
  %typo = aie.lock(%tile, 1) {inti = 1 : i32}
  // expected-note@below {{the first definition is here}}
  %first = aie.lock(%tile, 2)
  // expected-error@below {{lock 2 of core tile (0, 2) is defined twice}}
  %second = aie.lock(%tile, 2)
  %one = arith.constant 1 : i32
  // expected-error@below {{only a core or a BD can use a lock}}
  aie.use_lock(%first, Release, %one)
  // expected-error@below {{aie.put_stream must be inside an aie.core}}
  aie.put_stream(%one : i32, %one : i32)
  // expected-error@below {{aie.get_stream must be inside an aie.core}}
  %word = aie.get_stream(%one : i32) : i32
  // expected-error@below {{aie.core needs a core tile, and is given mem tile (0, 1)}}
  aie.core(%mem) { aie.end }
  // expected-note@below {{the other is here}}
  aie.core(%tile) {
    // expected-error@below {{the core of tile (0, 2) cannot reach a buffer of tile (2, 2)}}
    memref.copy %theirs, %theirs : memref<4xi32> to memref<4xi32>
    // expected-error@below {{the cascade of npu1 carries 512 bits, and i32 has 32}}
    aie.put_cascade(%one : i32)
    // expected-error@below {{the cascade of npu1 carries 512 bits, and i64 has 64}}
    %narrow = aie.get_cascade() : i64
    // expected-error@below {{aie.event: attribute 'val' must be an i32 from 0 to 1}}
    aie.event(2)
    aie.end
  }
  // expected-error@below {{core tile (0, 2) has one core, and is given two programs}}
  aie.core(%tile) { aie.end }
  // expected-error@below {{a core takes link_with or the newer lists of files, and not both}}
  aie.core(%far) { aie.end } {link_with = "a.o", link_files = ["b.o"]}
  // expected-error@below {{a cascade joins neighbours, and (0, 2) is not beside (2, 2)}}
  aie.cascade_flow(%tile, %far)
  %above = aie.tile(0, 3)
  // expected-error@below {{a cascade leads south or east, and (0, 3) is north of (0, 2)}}
  aie.cascade_flow(%tile, %above)
  // expected-error@below {{a cascade enters from North or West, and leaves to South or East}}
  aie.configure_cascade(%tile, South, East)
  // expected-error@below {{npu1 has no block floating point; the npu2 devices do}}
  %blocks = aie.buffer(%tile) : memref<4x!aiex.bfp<"v8bfp16ebs8">>
}

// -----

aie.device(xcvc1902) {
  %tile = aie.tile(1, 2)
  %bare = aie.tile(0, 0)
  %lock = aie.lock(%tile, 0)
  // expected-error@below {{shim tile (0, 0) has no DMA, and so no locks}}
  %none = aie.lock(%bare, 0)
  aie.core(%tile) {
    // expected-error@below {{the locks of xcvc1902 do not count, so there is no AcquireGreaterEqual}}
    aie.use_lock(%lock, AcquireGreaterEqual, 1)
    aie.end
  }
  // expected-error@below {{the cascades of xcvc1902 are fixed}}
  aie.configure_cascade(%tile, North, East)
}
