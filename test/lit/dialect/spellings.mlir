// RUN: tileproof opt --split-input-file --spelling=newest --verify-diagnostics %s | FileCheck %s

// 2023, with no device.
// CHECK-LABEL: aie.device(xcvc1902)
// CHECK: aie.objectfifo @pass(%tile_1_2, {%tile_1_3}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
// CHECK: %[[OBJECTS:.*]]:2 = aie.objectfifo.acquire @pass(Produce, 2) : memref<8xi32>, memref<8xi32>
// CHECK: memref.copy %[[OBJECTS]]#1, %[[OBJECTS]]#0
// CHECK: %[[ONE:.*]] = arith.constant 1 : i32
// CHECK: aie.use_lock(%lock_1_2, Acquire, %[[ONE]])
// CHECK: aie.dma_bd(%buffer_1_2 : memref<8xi32> offset = 2 len = 4)
module {
  %a = AIE.tile(1, 2)
  %b = AIE.tile(1, 3)
  %data = AIE.buffer(%a) : memref<8xi32>
  %lock = AIE.lock(%a, 0)
  AIE.objectFifo @pass(%a, {%b}, 2 : i32) : !AIE.objectFifo<memref<8xi32>>
  AIE.core(%a) {
    %view = AIE.objectFifo.acquire @pass(Produce, 2) : !AIE.objectFifoSubview<memref<8xi32>>
    %x = AIE.objectFifo.subview.access %view[0] : !AIE.objectFifoSubview<memref<8xi32>> -> memref<8xi32>
    %y = AIE.objectFifo.subview.access %view[1] : !AIE.objectFifoSubview<memref<8xi32>> -> memref<8xi32>
    memref.copy %y, %x : memref<8xi32> to memref<8xi32>
    AIE.end
  }
  AIE.mem(%a) {
    AIE.dmaStart("MM2S", 0, ^send, ^done)
  ^send:
    AIE.useLock(%lock, "Acquire", 1)
    AIE.dmaBd(<%data : memref<8xi32>, 8, 4>, 0)
    AIE.nextBd ^done
  ^done:
    AIE.end
  }
}

// -----

// 2024.
// CHECK-LABEL: aie.device(npu1)
// CHECK: aie.objectfifo @half(%tile_0_1 dimensionsToStream [<size = 8, stride = 1>], {{.*}} {repeat_count = 3 : i32}
// CHECK: aie.objectfifo.link [@whole] -> [@half, @rest]([] [0, 8])
// CHECK: aie.objectfifo.allocate @near(%tile_0_3)
// CHECK: aie.flow(%tile_0_0, TileControl : 0,
// CHECK-NOT: memref.global
// CHECK: aie.shim_dma_allocation @raw(%tile_1_0, MM2S, 1)
// CHECK: aie.runtime_sequence @go(
// CHECK: aiex.npu.dma_memcpy_nd(%arg0[0, 0, 0, 0][1, 1, 2, 16][0, 0, 16, 1])
// CHECK: aiex.npu.rtp_write(@factor, 1, %c5_i32)
// CHECK: aiex.npu.push_queue(1, 0, MM2S : 1) bd_id %c3_i32 repeat %c0_i32
aie.device(ipu) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  %factor = aie.buffer(%a) {sym_name = "factor"} : memref<4xi32>
  aie.objectfifo @whole(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @half(%mem toStream [<size = 8, stride = 1>], {%a}, 2 : i32) {memtile_repeat = 2 : i32} : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @rest(%mem, {%b}, 2 : i32) {memtile_repeat = 2 : i32} : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo.link [@whole] -> [@half, @rest] ()
  aie.objectfifo @near(%a, {%b}, 2 : i32) {via_shared_mem = 1 : i32} : !aie.objectfifo<memref<8xi32>>
  aie.flow(%shim, Ctrl : 0, %shim, South : 0)
  memref.global "public" @raw : memref<16xi32>
  aie.shim_dma_allocation @raw(MM2S, 1, 1)
  func.func @go(%in : memref<32xi32>) {
    aiex.ipu.dma_memcpy_nd(0, 0, %in[0, 0, 0, 0][1, 1, 2, 16][0, 0, 16]) {id = 0 : i64, metadata = @whole} : memref<32xi32>
    aiex.ipu.rtp_write(0, 2, 1, 5) {buffer_sym_name = "factor"}
    aiex.ipu.shimtile_push_queue {metadata = @raw, issue_token = false, repeat_count = 0 : i32, bd_id = 3 : i32}
    return
  }
}

// -----

// 2025, when npu1 had five columns.
// CHECK-LABEL: aie.device(npu1)
// CHECK: five_columns
// expected-warning@below {{no current spelling for the npu1 of five columns}}
aie.device(npu1) {
  // expected-warning@below {{npu1 has had no column 4 since June 2025}}
  %east = aie.tile(4, 2)
  aiex.runtime_sequence() {}
}

// -----

// The summer of 2026, in generic form too.
// CHECK-LABEL: aie.device(npu2)
// CHECK: @a({{.*}} {prod_port = #aie.end_port<DMA : 1>, transport = #aie.transport<dma, packet = #aie.packet_info<pkt_type = 0, pkt_id = 3>>}
// CHECK: @b({{.*}} {cons_ports = [#aie.end_port<Core : 0>]}
// CHECK: aie.trace.host_config {buffer_size = 64 : i32, reuse_output_buffer = true}
// CHECK: aiex.npu.write32(%c16_i32, %c-1_i32)
// CHECK: aiex.npu.address_patch(%c8_i32 : i32) {addr = 4 : ui32, arg_idx = 0 : i32}
// CHECK: aiex.set_lock(%lock_0_2, %c2_i32)
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %lock = aie.lock(%tile)
  aie.objectfifo @a(%shim, {%tile}, 2 : i32) {packet, packet_id = 3 : i8, prod_dma_channel = 1 : i32} : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @b(%shim, {%tile}, 2 : i32) {aie_stream = 1 : i32, aie_stream_port = 0 : i32} : !aie.objectfifo<memref<8xi32>>
  aie.runtime_sequence(%out : memref<8xi32>) {
    aie.trace.host_config buffer_size = 64 arg_idx = -1
    "aiex.npu.write32"() <{address = 16 : ui32, value = 4294967295 : ui32}> : () -> ()
    aiex.npu.address_patch {addr = 4 : ui32, arg_idx = 0 : i32, arg_plus = 8 : i32}
    aiex.set_lock(%lock, 2)
  }
}

// -----

// The clauses of LLVM 24, and a dialect whose rules are not known.
// CHECK-LABEL: func.func @vectors
// CHECK: memref.alloca() alignment = 64 : memref<8xi32>
// CHECK: vector.extract_strided_slice %arg0 offsets = [4], sizes = [4], strides = [1] : vector<8xi32> to vector<4xi32>
// CHECK: "aievec.max"(%arg0, %arg0) : (vector<8xi32>, vector<8xi32>) -> vector<8xi32>
func.func @vectors(%v : vector<8xi32>) {
  %room = memref.alloca() alignment = 64 : memref<8xi32>
  %half = vector.extract_strided_slice %v offsets = [4], sizes = [4], strides = [1] : vector<8xi32> to vector<4xi32>
  %most = aievec.max %v, %v : vector<8xi32>
  return
}
