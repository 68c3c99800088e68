// Packets write two words at 0x400 of a tile, then read three from 0x3FC on.
// RUN: %python -c "import numpy; numpy.array([1 << 20 | 0x400, 11, 22, 2 << 24 | 1 << 22 | 2 << 20 | 0x3FC], 'u4').tofile('%t.in')"
// RUN: tileproof run %s --in=0=%t.in --out=1=%t.out
// RUN: od -An -td4 %t.out | FileCheck %s
// CHECK: 0 11 22

// RUN: %exits 3 %check < %s | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: warning: this sends control packets to tile (0, 2), and what they do is in the data
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.packet_flow(1) {
    aie.packet_source<%shim, DMA : 0>
    aie.packet_dest<%tile, TileControl : 0>
  }
  aie.packet_flow(2) {
    aie.packet_source<%tile, TileControl : 0>
    aie.packet_dest<%shim, DMA : 0>
  }
  aie.shim_dma_allocation @in(%shim, MM2S, 0, <pkt_id = 1>)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.runtime_sequence(%a : memref<4xi32>, %b : memref<3xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 3][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<4xi32>
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 3][1, 1, 1, 1][0, 0, 0, 1]) {id = 1 : i64, metadata = @in} : memref<4xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 3][0, 0, 0, 1]) {id = 2 : i64, metadata = @out} : memref<3xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
