// RUN: tileproof opt --split-input-file --verify-diagnostics --strict %s

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %east = aie.tile(1, 1)
  %tile = aie.tile(0, 2)
  %data = aie.buffer(%tile) : memref<1024xi32>
  %bytes = aie.buffer(%tile) : memref<64xi8>
  %stage = aie.buffer(%mem) : memref<4096xi32>
  // expected-note@below {{this is on another tile}}
  %theirs = aie.buffer(%east) : memref<64xi32>
  %lock = aie.lock(%tile, 0)
  // expected-error@below {{aie.mem needs a core tile, and is given mem tile (0, 1)}}
  aie.mem(%mem) { aie.end }
  // expected-error@below {{aie.memtile_dma needs a mem tile, and is given core tile (0, 2)}}
  aie.memtile_dma(%tile) { aie.end }
  // expected-error@below {{aie.shim_dma needs a shim tile, and is given core tile (0, 2)}}
  aie.shim_dma(%tile) { aie.end }
  // expected-error@below {{aie.shim_dma_allocation needs a shim tile, and is given core tile (0, 2)}}
  aie.shim_dma_allocation @inner(%tile, MM2S, 0)
  // expected-note@below {{it is part of this DMA program}}
  aie.mem(%tile) {
    // expected-error@below {{core tile (0, 2) has 2 channels in each direction, and no channel 2}}
    aie.dma(S2MM, 2) [{ aie.dma_bd(%data : memref<1024xi32>) }]
    // expected-error@below {{a task can repeat 0 to 255 times, and not 256}}
    aie.dma(S2MM, 0) {repeat_count = 256 : i32} [{
      // expected-error@below {{a DMA moves whole 32-bit words, and the length is 6 elements of 1 byte}}
      aie.dma_bd(%bytes : memref<64xi8> len = 6)
    }, {
      // expected-error@below {{with elements of 1 byte the innermost stride must be 1, and not 2}}
      aie.dma_bd(%bytes : memref<64xi8> len = 8 sizes = [8] strides = [2])
    }, {
      // expected-error@below {{the innermost size is 300 words, but a core tile's BD holds at most 255}}
      aie.dma_bd(%data : memref<1024xi32> len = 600 sizes = [2, 300] strides = [512, 1])
    }, {
      // expected-error@below {{the sizes and strides reach element 1031 of a buffer of 1024}}
      aie.dma_bd(%data : memref<1024xi32> len = 16 sizes = [2, 8] strides = [1024, 1])
    }, {
      // expected-error@below {{the number of dimensions is 4, but a core tile's BD holds at most 3}}
      aie.dma_bd(%data : memref<1024xi32> len = 16 sizes = [2, 2, 2, 2] strides = [8, 4, 2, 1])
    }, {
      // expected-error@below {{only an MM2S channel of a mem tile can pad}}
      aie.dma_bd(%data : memref<1024xi32> len = 10 sizes = [8] strides = [1] pad [<const_pad_before = 1, const_pad_after = 1>])
    }, {
      // expected-error@below {{core tile (0, 2) has 16 BDs, and none with the number 16}}
      aie.dma_bd(%data : memref<1024xi32>) {bd_id = 16 : i32}
    }, {
      // expected-note@below {{the first definition is here}}
      aie.dma_bd(%data : memref<1024xi32>) {bd_id = 3 : i32}
    }, {
      // expected-error@below {{BD 3 of core tile (0, 2) is defined twice}}
      aie.dma_bd(%data : memref<1024xi32>) {bd_id = 3 : i32}
    }, {
      // expected-error@below {{only a shim tile has a burst_length}}
      aie.dma_bd(%data : memref<1024xi32>) {burst_length = 64 : i32}
    }, {
      // expected-error@below {{the iteration's size is 65, but a core tile's BD holds at most 64}}
      aie.dma_bd(%data : memref<1024xi32> len = 4) {iteration = #aie.bd_iteration<size = 65, stride = 4, current = 0>}
    }, {
      // expected-error@below {{a packet's id is 0 to 31, and not 32}}
      aie.dma_bd_packet(0, 32)
      aie.dma_bd(%data : memref<1024xi32>)
      // expected-error@below {{a block is one BD, and this is its second aie.dma_bd}}
      aie.dma_bd(%data : memref<1024xi32>)
    }, {
      // expected-note@below {{the first is here}}
      aie.use_lock(%lock, AcquireGreaterEqual, 1)
      // expected-error@below {{a BD can acquire only one lock, and this is its second}}
      aie.use_lock(%lock, AcquireGreaterEqual, 1)
      aie.dma_bd(%data : memref<1024xi32>)
    }]
    aie.end
  }
  aie.memtile_dma(%mem) {
    // expected-note@below {{the channel is started here}}
    aie.dma_start(MM2S, 4, ^far, ^next)
  ^far:
    // expected-error@below {{channel 4 of a mem tile reaches only its own tile's memory}}
    aie.dma_bd(%theirs : memref<64xi32>)
    aie.next_bd ^done
  ^next:
    // expected-error@below {{only an S2MM channel can be out_of_order}}
    aie.dma_start(MM2S, 0, ^wide, ^done) {out_of_order}
  ^wide:
    // A mem tile's sizes go up to 1023.
    aie.dma_bd(%stage : memref<4096xi32> len = 2000 sizes = [2, 1000] strides = [2048, 1])
    aie.next_bd ^done
  ^done:
    aie.end
  }
  aie.bd_chain @broken(%host : memref<8xi32>) {
    aie.dma_bd(%host : memref<8xi32>)
    aie.end
  ^unreached:
    aie.dma_bd(%host : memref<8xi32>)
    // expected-error@below {{no aie.next_bd leads to the block that ends here}}
    aie.end
  }
  aie.core(%tile) {
    // expected-error@below {{aie.dma_bd must be inside a DMA program or task}}
    aie.dma_bd(%data : memref<1024xi32>)
    // expected-error@below {{aie.next_bd must be inside a DMA program or task}}
    aie.next_bd ^out
  ^out:
    aie.end
  }
}
