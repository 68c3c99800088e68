// RUN: %expect %s --dispatches=1

// An RTP past its buffer.
aie.device(npu2) {
  %tile = aie.tile(0, 2)
  %rtp = aie.buffer(%tile) {sym_name = "rtp", address = 4096 : i32} : memref<2xi32>
  %next = aie.buffer(%tile) {sym_name = "next", address = 4104 : i32} : memref<2xi32>
  aie.runtime_sequence() {
    aiex.npu.rtp_write(@rtp, 1, 7)
    // expected-error@below {{this writes word 2 of @rtp, which has 2, and so writes into @next [rtp-out-of-bounds]}}
    aiex.npu.rtp_write(@rtp, 2, 7)
    aiex.npu.write32 {address = 4108 : ui32, column = 0 : i32, row = 2 : i32, value = 7 : ui32}
    // expected-warning@below {{no buffer holds address 0x1010 of tile (0, 2): this writes word 2 of @next, which has 2}}
    aiex.npu.write32 {address = 4112 : ui32, column = 0 : i32, row = 2 : i32, value = 7 : ui32}
  }
}

// -----

// A task takes a BD of a fifo.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %table = aie.buffer(%mem) : memref<8xi32> = dense<1>
  // expected-note@below {{this BD of @in is the one that is overwritten}}
  aie.objectfifo @in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.runtime_sequence() {
    %task = aiex.dma_configure_task(%mem, MM2S, 2) {
      // expected-error@below {{this takes BD 1 of tile (0, 1) for MM2S 2 of tile (0, 1), but @in still runs it}}
      aie.dma_bd(%table : memref<8xi32> offset = 0 len = 8) {bd_id = 1 : i32}
      aie.end
    }
    aiex.dma_start_task(%task)
  }
}

// -----

// So do register writes.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %table = aie.buffer(%mem) : memref<8xi32> = dense<1>
  // expected-note@below {{this BD of @in is the one that is overwritten}}
  aie.objectfifo @in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.runtime_sequence() {
    // expected-error@below {{this takes BD 0 of tile (0, 1) for MM2S 2}}
    aiex.npu.write32 {address = 0xA0000 : ui32, column = 0 : i32, row = 1 : i32, value = 4 : ui32}
    aiex.npu.push_queue(0, 1, MM2S : 2) {bd_id = 0 : i32, issue_token = false, repeat_count = 0 : i32}
  }
}

// -----

// A ring's BD may be changed for the ring itself. If that hangs, a note says so.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  aie.objectfifo @in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @out(%mem, {%shim}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo.link [@in] -> [@out] ([] [])
  aie.runtime_sequence(%a : memref<16xi32>, %b : memref<16xi32>) {
    // This is the word with the locks of BD 1, which then gives none.
    // expected-note@below {{this overwrites BD 1, which @in on tile (0, 1) runs}}
    aiex.npu.maskwrite32 {address = 0xA003C : ui32, column = 0 : i32, row = 1 : i32, mask = 0x7F000000 : ui32, value = 0 : ui32}
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<16xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 16][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<16xi32>
    // expected-error@below {{the host waits for 2 objects from @out, but only 1 can be made}}
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// The first column of npu2 has nothing to its west.
aie.device(npu2) {
  aie.runtime_sequence() {
    // The address and the length of BD 0, and then its valid bit.
    aiex.npu.write32 {address = 0xA0000 : ui32, column = 0 : i32, row = 1 : i32, value = 8 : ui32}
    aiex.npu.write32 {address = 0xA0004 : ui32, column = 0 : i32, row = 1 : i32, value = 0 : ui32}
    // expected-error@below {{uses the memory west of mem tile (0, 1), where npu2 has none}}
    aiex.npu.write32 {address = 0xA001C : ui32, column = 0 : i32, row = 1 : i32, value = 0x80000000 : ui32}
    aiex.npu.push_queue(0, 1, S2MM : 0) {bd_id = 0 : i32, issue_token = false, repeat_count = 0 : i32}
  }
}

// -----

// That of npu1 has.
aie.device(npu1) {
  aie.runtime_sequence() {
    // The address and the length of BD 0, and then its valid bit.
    aiex.npu.write32 {address = 0xA0000 : ui32, column = 0 : i32, row = 1 : i32, value = 8 : ui32}
    aiex.npu.write32 {address = 0xA0004 : ui32, column = 0 : i32, row = 1 : i32, value = 0 : ui32}
    aiex.npu.write32 {address = 0xA001C : ui32, column = 0 : i32, row = 1 : i32, value = 0x80000000 : ui32}
    aiex.npu.push_queue(0, 1, S2MM : 0) {bd_id = 0 : i32, issue_token = false, repeat_count = 0 : i32}
  }
}

// -----

// A transfer that runs from the last column's own memory into the next.
aie.device(npu2) {
  aie.runtime_sequence() {
    // The address and the length of BD 0, and then its valid bit.
    aiex.npu.write32 {address = 0xA0000 : ui32, column = 7 : i32, row = 1 : i32, value = 8 : ui32}
    aiex.npu.write32 {address = 0xA0004 : ui32, column = 7 : i32, row = 1 : i32, value = 0x3FFFC : ui32}
    // expected-error@below {{uses the memory east of mem tile (7, 1)}}
    aiex.npu.write32 {address = 0xA001C : ui32, column = 7 : i32, row = 1 : i32, value = 0x80000000 : ui32}
    aiex.npu.push_queue(7, 1, S2MM : 0) {bd_id = 0 : i32, issue_token = false, repeat_count = 0 : i32}
  }
}

// -----

// A fifo's pattern stays within its object.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  // expected-error@below {{the dimensions of @out reach element 27 of an object that has 16}}
  aie.objectfifo @out(%mem dimensionsToStream [<size = 4, stride = 8>, <size = 4, stride = 1>], {%shim}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
}

// -----

// A hang leads to the other acquire of a lock.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %y = aie.buffer(%tile) : memref<8xi32> = dense<1>
  %full = aie.lock(%tile) {init = 1 : i32, sym_name = "full"}
  %free = aie.lock(%tile) {sym_name = "free"}
  aie.flow(%tile, DMA : 0, %shim, DMA : 0)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.core(%tile) {
    aie.use_lock(%free, AcquireGreaterEqual, 1)
    aie.use_lock(%full, Release, 1)
    // expected-note@below {{core (0, 2) also acquires lock @full here}}
    aie.use_lock(%full, AcquireGreaterEqual, 1)
    aie.end
  }
  aie.mem(%tile) {
    aie.dma(MM2S, 0) [{
      aie.use_lock(%full, AcquireGreaterEqual, 1)
      aie.dma_bd(%y : memref<8xi32>)
      aie.use_lock(%free, Release, 1)
    }]
    aie.end
  }
  aie.runtime_sequence(%b : memref<24xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 24][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<24xi32>
    // expected-error@below {{the host waits for 24 elements from @out}}
    aiex.npu.dma_wait {symbol = @out}
  }
}

// -----

// An overfull tile accounts for all its bytes.
aie.device(npu2) {
  // expected-error@below {{needs 66000 bytes of memory}}
  %tile = aie.tile(0, 2)
  %a = aie.buffer(%tile) {sym_name = "a"} : memref<4000xi32>
  %b = aie.buffer(%tile) {sym_name = "b"} : memref<4000xi32>
  %c = aie.buffer(%tile) {sym_name = "c"} : memref<4000xi32>
  %d = aie.buffer(%tile) {sym_name = "d"} : memref<4000xi32>
  // expected-note@below {{@e takes 2000 bytes}}
  %e = aie.buffer(%tile) {sym_name = "e"} : memref<500xi32>
}
