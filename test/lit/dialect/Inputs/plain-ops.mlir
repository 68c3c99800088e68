// The examples of docs/ops.md: ops in their usual form, with telling names.
aie.device(npu2) @small {
  %tile = aie.tile(0, 2)
  aie.runtime_sequence() {}
}

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  %table = aie.buffer(%tile) {sym_name = "table"} : memref<4xi32> = dense<[1, 2, 3, 4]>
  %stage = aie.buffer(%mem) : memref<64xi32>
  %free = aie.lock(%tile) {init = 1 : i32, sym_name = "free"}
  %full = aie.lock(%tile)
  %one = arith.constant 1 : i32

  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.flow(%mem, DMA : 0, %tile, DMA : 1)
  aie.shim_dma_allocation @out(%shim, S2MM, 0)
  aie.packet_flow(4) {
    aie.packet_source<%tile, DMA : 0>
    aie.packet_dest<%shim, DMA : 0>
  }
  func.func private @scale(memref<16xi32>)

  aie.core(%tile) {
    %object = aie.objectfifo.acquire @in(Consume, 1) : memref<16xi32>
    func.call @scale(%object) : (memref<16xi32>) -> ()
    aie.objectfifo.release @in(Consume, 1)
    aie.end
  } {stack_size = 2048 : i32}

  aie.mem(%tile) {
    aie.dma(S2MM, 1) [{
      aie.use_lock(%free, AcquireGreaterEqual, %one)
      aie.dma_bd(%table : memref<4xi32>)
      aie.use_lock(%full, Release, %one)
    }]
    aie.end
  }
  aie.memtile_dma(%mem) {
    aie.dma_start(MM2S, 0, ^send, ^done)
  ^send:
    aie.dma_bd(%stage : memref<64xi32>)
    aie.next_bd ^send
  ^done:
    aie.end
  }

  aie.trace @watch(%tile) {
    aie.trace.packet id = 1 type = core
    aie.trace.event<"INSTR_EVENT_0">
    aie.trace.event<"LOCK_STALL">
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }

  aie.runtime_sequence(%input : memref<64xi32>, %output : memref<64xi32>) {
    aiex.npu.dma_memcpy_nd(%input[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_memcpy_nd(%output[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<64xi32>
    aiex.npu.dma_wait {symbol = @out}
  }

  aie.runtime_sequence @tasks(%input : memref<64xi32>, %output : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 8192 : i32}
    %task = aiex.dma_configure_task(%shim, S2MM, 0) {
      aie.dma_bd(%output : memref<64xi32>)
      aie.end
    } {issue_token = true}
    %fill = aiex.dma_configure_task_for @in {
      aie.dma_bd(%input : memref<64xi32> offset = 16 len = 32)
      aie.end
    }
    aiex.dma_start_task(%task)
    aiex.dma_start_task(%fill)
    aiex.dma_await_task(%task)
    aiex.dma_free_task(%fill)
  }

  aie.runtime_sequence @registers(%address : i32, %value : i32, %mask : i32, %bytes : i32, %size : i32, %first : i32, %second : i32,
                                  %column : i32, %row : i32, %direction : i32, %channel : i32) {
    aiex.npu.rtp_write(@table, 3, %value) : i32
    aiex.set_lock(%free, %value)
    aiex.npu.assert_bd_field(%size) {max = 1023 : i32} : i32
    aiex.npu.assert_bd_divisible(%size) {divisor = 2 : i32} : i32
    aiex.npu.write32(%address, %value) {column = 0 : i32, row = 2 : i32} : i32, i32
    aiex.npu.maskwrite32(%address, %value, %mask) : i32, i32, i32
    aiex.npu.maskpoll(%address, %value, %mask) : i32, i32, i32
    aiex.npu.blockwrite_values(%address : i32) values %first, %second : i32, i32
    aiex.npu.address_patch(%bytes : i32) {addr = 0x1D004 : ui32, arg_idx = 0 : i32}
    aiex.npu.sync(%column, %row, %direction, %channel, %one, %one) : i32, i32, i32, i32, i32, i32
  }
}
