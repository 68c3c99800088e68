// RUN: tileproof opt --split-input-file --verify-diagnostics --strict %s

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %other = aie.tile(0, 3)
  %lock = aie.lock(%tile, 0)
  // expected-note@below {{it is this aie.objectfifo}}
  aie.objectfifo @input(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<16xi8>>
  // expected-note@below {{it is defined here}}
  aie.objectfifo @inner(%tile, {%other}, 2 : i32) : !aie.objectfifo<memref<16xi8>>
  // expected-note@below {{it is defined here}}
  // expected-note@below {{it is this aie.bd_chain}}
  aie.bd_chain @chain(%data : memref<64xi8>) {
    aie.dma_bd(%data : memref<64xi8>)
    aie.end
  }
  // expected-error@below {{aiex.set_lock must be inside an aie.runtime_sequence}}
  aiex.set_lock(%lock, 1)
  aie.runtime_sequence(%a : memref<64xi8>) {
    // expected-error@below {{@inptu is not defined; it should be an aie.objectfifo or an aie.shim_dma_allocation; the nearest name is @input}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 0 : i64, metadata = @inptu} : memref<64xi8>
    // expected-error@below {{a shim tile has 16 BDs, and none with the number 16}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 16 : i64, metadata = @input} : memref<64xi8>
    // expected-error@below {{a DMA moves whole 32-bit words, and the offset is 2 elements of 1 byte}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 2][1, 1, 1, 8][0, 0, 0, 1]) {id = 0 : i64, metadata = @input} : memref<64xi8>
    // expected-error@below {{the stride of dimension 1 (0 is the innermost) must be at least 1, and not 0}}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 2, 8][0, 0, 0, 1]) {id = 0 : i64, metadata = @input} : memref<64xi8>
    // expected-error@below {{@inner has no end on a shim tile with a DMA, so the host cannot use it}}
    aiex.npu.dma_wait {symbol = @inner}
    // expected-error@below {{a lock holds 0 to 63, and not 64}}
    aiex.set_lock(%lock, 64)
    // expected-error@below {{shim tile (0, 0) has 2 channels in each direction, and no channel 2}}
    %wide = aiex.dma_configure_task(%shim, MM2S, 2) {
      // expected-error@below {{the length is 32 elements, and the sizes come to 16}}
      aie.dma_bd(%a : memref<64xi8>, 0, 32, [<size = 2, stride = 16>, <size = 8, stride = 1>])
      aie.end
    }
    // expected-error@below {{a task needs an aie.dma_bd}}
    %empty = aiex.dma_configure_task_for @input {}
    // expected-error@below {{aiex.dma_start_task needs a task, and is given the result of aie.tile}}
    aiex.dma_start_task(%tile)
    // expected-error@below {{aiex.dma_await_task needs a task, and is given the result of aie.tile}}
    aiex.dma_await_task(%tile)
    // expected-error@below {{aiex.dma_free_task needs a task, and is given the result of aie.lock}}
    aiex.dma_free_task(%lock)
    // expected-error@below {{@chain takes 1 argument, and is given 0}}
    %few = aiex.dma_start_bd_chain @chain() : () on (%shim, MM2S, 0)
    // expected-error@below {{@input is not an aie.bd_chain}}
    %lost = aiex.dma_start_bd_chain_for @input(%a) : (memref<64xi8>) for @input
    // expected-error@below {{a partition must be a range within the 16 BDs of shim tile (0, 0), and [8, 17) is not}}
    %id = aiex.dma_bd_pool_pop(0, 0) partition [8, 17) : i32
    // expected-error@below {{npu1 has no tile (9, 0): it has 4 columns and 6 rows}}
    aiex.dma_bd_pool_push(9, 0) bd_id %id : i32
    %seven = arith.constant 7 : i32
    // expected-error@below {{this always fails: 7 is not from 0 to 3}}
    aiex.npu.assert_bd_field(%seven) {max = 3 : i32} : i32
    // expected-error@below {{this always fails: 2 does not divide 7}}
    aiex.npu.assert_bd_divisible(%seven) {divisor = 2 : i32} : i32
    // expected-error@below {{the channels of a shim tile cannot be reset}}
    aiex.dma_channel_reset(%shim, S2MM, 0)
    // expected-error@below {{@chain is not an aie.objectfifo}}
    aiex.dma_channel_reset_for(@chain)
    // expected-error@below {{aiex.core_reset needs a core tile, and is given shim tile (0, 0)}}
    aiex.core_reset(%shim)
  }
}

// -----

// expected-note@below {{it is defined here}}
aie.device(npu1) @older {}
aie.device(npu2) @loaded {
  // expected-note@below {{it is defined here}}
  aie.runtime_sequence @work(%n : i32) {}
}
aie.device(npu2) {
  aie.runtime_sequence(%n : i64) {
    // expected-error@below {{@older is for npu1, and this sequence runs on npu2}}
    aiex.configure @older {}
    aiex.configure @loaded {
      // expected-error@below {{argument 0 of @work is i32, and is given i64}}
      aiex.run @work(%n) : (i64)
    }
    aiex.configure @main {
      // expected-error@below {{@sequence runs this sequence in turn, without end}}
      aiex.run @sequence(%n) : (i64)
    }
  }
}
