// RUN: tileproof opt --split-input-file --verify-diagnostics --tileproof-fit %s

!fifo = !aie.objectfifo<memref<16xi32>>
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  // expected-error@below {{core tile (0, 2) needs 3 S2MM channels, but has 2}}
  %tile = aie.tile(0, 2)
  // expected-note@below {{it is on this tile}}
  %above = aie.tile(0, 3)
  %far = aie.tile(3, 3)
  // expected-note@below {{@a needs one}}
  aie.objectfifo @a(%shim, {%tile}, 2 : i32) : !fifo
  // expected-note@below {{@b needs one}}
  aie.objectfifo @b(%mem, {%tile}, 2 : i32) : !fifo
  // expected-note@below {{@c needs one}}
  aie.objectfifo @c(%far, {%tile}, 2 : i32) : !fifo
  // Neighbours need no channel.
  aie.objectfifo @d(%above, {%tile}, 2 : i32) : !fifo
  // expected-error@below {{@e asks for shared_mem, which needs one consumer on a tile that shares memory with the producer's}}
  aie.objectfifo @e(%above, {%far}, 2 : i32) {transport = #aie.transport<shared_mem>} : !fifo
  // expected-error@below {{the producer of @d cannot reach the memory of the tile that this names}}
  aie.objectfifo.allocate @d(%far)
  aie.core(%above) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    scf.for %i = %c0 to %c8 step %c1 {
      // expected-note@below {{this makes the core hold 1 object in all}}
      %x = aie.objectfifo.acquire @d(Produce, 1) : memref<16xi32>
      // expected-error@below {{each trip of this loop releases 1 object more of @d than it acquires}}
      aie.objectfifo.release @d(Produce, 2)
    }
    aie.end
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  // expected-note@below {{@a has channel 0}}
  aie.objectfifo @a(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  // expected-note@below {{this stream ends at channel 1}}
  aie.flow(%tile, Core : 0, %shim, DMA : 1)
  aie.trace @watch(%tile) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence() {
    // expected-error@below {{the traces need an S2MM channel of tile (0, 0), and both are in use; set egress_shim_col}}
    aie.trace.host_config {buffer_size = 64 : i32}
  }
}

// -----

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%a : memref<8xi32>) {
    %first = aiex.dma_configure_task(%shim, MM2S, 0) {
      aie.dma_bd(%a : memref<8xi32>) {bd_id = 7 : i32}
      aie.end
    }
    aiex.dma_free_task(%first)
    %second = aiex.dma_configure_task(%shim, MM2S, 0) {
      // expected-note@below {{it is taken here}}
      aie.dma_bd(%a : memref<8xi32>) {bd_id = 7 : i32}
      aie.end
    }
    // expected-error@below {{this task takes BD 7 of tile (0, 0), which is neither awaited nor freed yet}}
    %third = aiex.dma_configure_task(%shim, MM2S, 1) {
      aie.dma_bd(%a : memref<8xi32>) {bd_id = 7 : i32}
      aie.end
    }
  }
}

// -----

aie.device(npu1_1col) {
  %a = aie.logical_tile<CoreTile>(?, ?)
  %b = aie.logical_tile<CoreTile>(?, ?)
  %c = aie.logical_tile<CoreTile>(?, ?)
  %d = aie.logical_tile<CoreTile>(?, ?)
  // expected-error@below {{5 core tiles must be placed, and this is the first that does not fit in the 4 that npu1_1col has free}}
  %e = aie.logical_tile<CoreTile>(?, ?)
}

// -----

aie.device(npu2) {
  // expected-error@below {{npu2 cannot place its core tiles so that those which share memory or a cascade are neighbours, and each keeps the coordinates that it is given}}
  %a = aie.logical_tile<CoreTile>(0, ?)
  %b = aie.logical_tile<CoreTile>(2, ?)
  aie.cascade_flow(%a, %b)
}

// -----

!fifo = !aie.objectfifo<memref<16xi32>>
aie.device(npu1_1col) {
  %a = aie.logical_tile<ShimNOCTile>(?, ?)
  // expected-error@below {{the fifos need 3 MM2S channels on shim tiles, but those of npu1_1col have 2 in all}}
  %b = aie.logical_tile<ShimNOCTile>(?, ?)
  %mem = aie.tile(0, 1)
  aie.objectfifo @x(%a, {%mem}, 2 : i32) : !fifo
  aie.objectfifo @y(%a, {%mem}, 2 : i32) : !fifo
  aie.objectfifo @z(%b, {%mem}, 2 : i32) : !fifo
}

// -----

// Every kind of user counts, and the error is at the tile.
aie.device(npu2) {
  // expected-error@below {{shim tile (1, 0) needs 3 MM2S channels, but has 2}}
  %shim = aie.tile(1, 0)
  %tile = aie.tile(1, 2)
  // expected-note@below {{@named has channel 0}}
  aie.shim_dma_allocation @named(%shim, MM2S, 0)
  // expected-note@below {{this flow has channel 1}}
  aie.flow(%shim, DMA : 1, %tile, Core : 0)
  // expected-note@below {{@in needs one}}
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
}

// -----

// A task's number is followed into the branch that is taken, and by a channel's name.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.shim_dma_allocation @in(%shim, MM2S, 0)
  aie.runtime_sequence(%a : memref<8xi32>) {
    %no = arith.constant false
    %first = aiex.dma_configure_task_for @in {
      // expected-note@below {{it is taken here}}
      aie.dma_bd(%a : memref<8xi32>) {bd_id = 3 : i32}
      aie.end
    }
    scf.if %no {
      aiex.dma_free_task(%first)
    }
    // expected-error@below {{this task takes BD 3 of tile (0, 0)}}
    %second = aiex.dma_configure_task_for @in {
      aie.dma_bd(%a : memref<8xi32>) {bd_id = 3 : i32}
      aie.end
    }
  }
}

// -----

// A branch that only the host decides may free it.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  aie.runtime_sequence(%a : memref<8xi32>, %frees : i1) {
    %first = aiex.dma_configure_task(%shim, MM2S, 0) {
      aie.dma_bd(%a : memref<8xi32>) {bd_id = 3 : i32}
      aie.end
    }
    scf.if %frees {
      aiex.dma_free_task(%first)
    }
    %second = aiex.dma_configure_task(%shim, MM2S, 0) {
      aie.dma_bd(%a : memref<8xi32>) {bd_id = 3 : i32}
      aie.end
    }
  }
}
