module {
  aiex.scratchpad_parameter @shift : i32
  aie.device(npu2) @blank {
  }
  aie.device(npu2) @other {
    aie.runtime_sequence @work(%arg0: memref<64xi32>) {
    }
  }
  aie.device(npu2) {
    %tile_0_0 = aie.tile(0, 0)
    %tile_0_1 = aie.tile(0, 1)
    %tile_0_2 = aie.tile(0, 2) {allocation_scheme = "basic-sequential"}
    %tile_0_3 = aie.tile(0, 3)
    %logical_tile = aie.logical_tile<CoreTile> (1, ?)
    %table = aie.buffer(%tile_0_2) {address = 2048 : i32, sym_name = "table"} : memref<4xi32> = dense<[1, 2, 3, 4]>
    %buffer_0_1 = aie.buffer(%tile_0_1) {mem_bank = 1 : i32} : memref<64xi32>
    %buffer_0_2 = aie.buffer(%tile_0_2) : memref<8x!aiex.bfp<"v8bfp16ebs8">>
    %far = aie.external_buffer {sym_name = "far"} : memref<64xi32>
    %guard = aie.lock(%tile_0_2, 3) {init = 1 : i32, sym_name = "guard"}
    %c1_i32 = arith.constant 1 : i32
    aie.objectfifo @in(%tile_0_0, {%tile_0_1}, 2 : i32) {transport = #aie.transport<dma, packet = #aie.packet_info<pkt_type = 0, pkt_id = 3>>} : !aie.objectfifo<memref<32xi32>>
    aie.objectfifo @left(%tile_0_1 dimensionsToStream [<size = 2, stride = 8>, <size = 8, stride = 1>], {%tile_0_2 dimensionsFromStream [<size = 16, stride = 1>]}, [2, 3]) {prod_port = #aie.end_port<DMA : 1>} : !aie.objectfifo<memref<16xi32>>
    aie.objectfifo @right(%tile_0_1, {%tile_0_3}, 2 : i32) : !aie.objectfifo<memref<16xi32>> -> !aie.objectfifo<memref<8xi32>>
    aie.objectfifo @near(%tile_0_2, {%tile_0_3}, 1 : i32) : !aie.objectfifo<memref<2xi32>> = [dense<[5, 6]> : memref<2xi32>]
    aie.objectfifo.link [@in] -> [@left, @right]([] [0, 16])
    aie.objectfifo.allocate @near(%tile_0_3)
    aie.objectfifo.register_external_buffers @in(%tile_0_0, {%far}) : (memref<64xi32>)
    %cst = arith.constant dense<1> : tensor<1xi32>
    %c4 = arith.constant 4 : index
    func.func private @step()
    aie.objectfifo.register_process @near(Produce, %cst : tensor<1xi32>, %cst : tensor<1xi32>, @step, %c4)
    aie.objectfifo_rearm_binding @rearm channels(%tile_0_2 : index) locks(%guard : index) {channel_dirs = array<i32: 0>, channel_indices = array<i32: 0>, lock_inits = array<i32: 1>}
    aie.objectfifo.pool @pool(%tile_0_2) {depth = 2 : i32} : memref<8xi32> {
      aie.objectfifo.segment @whole {offset = 0 : i32, size = 8 : i32}
    }
    aie.objectfifo.core_endpoint @reader(%tile_0_2) drains @pool
    aie.objectfifo.dma_endpoint @filler(%tile_0_2) fills @pool
    aie.route_endpoint @sender(%tile_0_1) DMA
    aie.route from [@sender] to [@filler]
    %core_0_2 = aie.core(%tile_0_2) {
      %11:2 = aie.objectfifo.acquire @left(Consume, 2) : memref<16xi32>, memref<16xi32>
      aie.objectfifo.release @left(Consume, 1)
      %12 = aie.objectfifo.acquire @reader(1) : memref<8xi32>
      aie.objectfifo.release @reader(1)
      aie.use_lock(%guard, AcquireGreaterEqual, %c1_i32, NonBlocking)
      aie.event(1)
      %13 = aie.get_stream(%c1_i32 : i32) : i32
      aie.put_stream(%c1_i32 : i32, %13 : i32)
      aie.debug(%13 : i32)
      %14 = aie.get_cascade() : vector<16xi32>
      aie.put_cascade(%14 : vector<16xi32>)
      aiex.wait_scratchpad_parameters
      %15 = aiex.read_scratchpad_parameter @shift : i32
      aie.end
    } {link_files = ["k.o"], stack_size = 2048 : i32}
    aie.cascade_flow(%tile_0_3, %tile_0_2)
    aie.configure_cascade(%tile_0_2, North, East)
    %0 = aie.mem(%tile_0_2) {
      %11 = aie.dma(S2MM, 1) {loop = false, repeat_count = 2 : i32} [{
        aie.use_lock(%guard, Acquire, %c1_i32)
        aie.dma_bd(%table : memref<4xi32>)
      }]
      aie.end
    }
    %1 = aie.memtile_dma(%tile_0_1) {
      %11 = aie.dma_start(MM2S, @sender, ^bb1, ^bb2, repeat_count = 1) {pad_value = 7 : i32}
    ^bb1:  // pred: ^bb0
      aie.dma_bd_packet(1, 2)
      aie.dma_bd(%buffer_0_1 : memref<64xi32> offset = 4 len = 20 sizes = [2, 8] strides = [16, 1] pad [<const_pad_before = 0, const_pad_after = 0>, <const_pad_before = 1, const_pad_after = 1>]) {iteration = #aie.bd_iteration<size = 2, stride = 8, current = 0>}
      aie.next_bd ^bb2
    ^bb2:  // 2 preds: ^bb0, ^bb1
      aie.end
    }
    %2 = aie.shim_dma(%tile_0_0) {
      aie.end
    }
    aie.bd_chain @chain(%arg0: memref<64xi32>) {
      aie.dma_bd(%arg0 : memref<64xi32> len = 8)
      aie.end
    }
    aie.shim_dma_allocation @back(%tile_0_0, S2MM, 0, <pkt_type = 1, pkt_id = 2>)
    aie.flow(%tile_0_2, DMA : 0, %tile_0_0, DMA : 0) via (%tile_0_1 : North : 0 -> South : 0)
    aie.packet_flow(4, mask = 28) {
      aie.packet_source<%tile_0_2, Core : 0>
      aie.packet_dest<%tile_0_3, DMA : 1>
    } {keep_pkt_header = true}
    %3 = aie.switchbox(%tile_0_3) {
      aie.connect<South : 0, North : 0>
      %11 = aie.amsel<1> (2)
      %12 = aie.masterset(DMA : 1, %11)
      aie.packet_rules(South : 1) {
        aie.rule(28, 4, %11)
      }
    }
    %4 = aie.shim_mux(%tile_0_0) {
      aie.connect<DMA : 0, North : 3>
    }
    %5 = aie.shim_switchbox(1) {
      aie.connect<South : 0, North : 0>
    }
    aie.wire(%tile_0_3 : Core, %3 : Core)
    %6 = aie.plio(0)
    aie.trace @watch(%tile_0_2) {
      aie.trace.mode "Event-PC"
      aie.trace.packet id = 1 type = core
      aie.trace.event<"INSTR_EVENT_0"> label = "begin"
      aie.trace.event<"CoreEventAIE2P::LOCK_STALL">
      aie.trace.port<0> port = DMA channel = 0 direction = S2MM
      aie.trace.combo_event<0> <"LOCK_STALL"> AND_NOT <"STREAM_STALL">
      aie.trace.edge_event<1> event = <"LOCK_STALL"> trigger = RISING
      aie.trace.start broadcast = 15
      aie.trace.stop event = <"INSTR_EVENT_1">
    }
    aie.trace.config @lowered(%tile_0_3) packet_type = core {
      aie.trace.reg register = "Trace_Control0" field = "Mode" value = 1 comment = "PC"
      aie.trace.reg register = "Trace_Event0" field = "Trace_Event0" value = "LOCK_STALL"
    }
    memref.global "private" constant @words : memref<2xi32> = dense<[1, 2]>
    aie.runtime_sequence @all(%arg0: memref<64xi32>, %arg1: i64, %arg2: i32) {
      aie.trace.host_config {buffer_size = 4096 : i32, egress_shim_col = 1 : i32}
      aie.trace.start_config @watch
      aiex.npu.dma_memcpy_nd(%arg0[0, 0, 0, 0][1, 1, %arg1, 8][0, 0, 8, 1], packet = <pkt_type = 0, pkt_id = 3>) {id = 0 : i64, metadata = @in} : memref<64xi32>
      aiex.npu.dma_wait {symbol = @in}
      aiex.npu.sync(%arg2, %arg2, %arg2, %arg2, %c1_i32, %c1_i32) : i32, i32, i32, i32, i32, i32
      aiex.npu.rtp_write(@table, 1, %arg2) : i32
      aiex.set_lock(%guard, %arg2)
      %11 = aiex.dma_bd_pool_pop(0, 0) partition [0, 8) : i32
      %12 = aiex.dma_configure_task(%tile_0_0, MM2S, 1, <pkt_type = 0, pkt_id = 5>) repeat %arg2 : i32 {
        aie.dma_bd(%arg0 : memref<64xi32> offset = %arg2 len = %arg1 : i64 sizes = [%arg1] strides = [1]) bd_id_val %11 : i32
        aie.end
      } {issue_token = true}
      aiex.dma_start_task(%12) repeat %arg2 : i32 {no_token}
      aiex.dma_await_task(%12)
      aiex.dma_bd_pool_push(0, 0) bd_id %11 : i32
      %13 = aiex.dma_configure_task_for @back {
        aie.dma_bd(%arg0 : memref<64xi32>) {offset_parameter = @shift}
        aie.end
      }
      aiex.dma_free_task(%13)
      %14 = aiex.dma_start_bd_chain @chain(%arg0) : (memref<64xi32>) on (%tile_0_0, MM2S, 1)
      %15 = aiex.dma_start_bd_chain_for @chain(%arg0) : (memref<64xi32>) for @back
      aiex.npu.assert_bd_field(%arg2) {max = 1023 : i32} : i32
      aiex.npu.assert_bd_divisible(%arg2) {allow_unit, divisor = 2 : i32} : i32
      aiex.dma_channel_reset(%tile_0_2, S2MM, 0)
      aiex.dma_channel_reset_for(@left)
      aiex.core_reset(%tile_0_2)
      aiex.npu.write32(%arg2, %c1_i32) {column = 0 : i32, row = 2 : i32} : i32, i32
      aiex.npu.maskwrite32(%arg2, %c1_i32, %c1_i32) {buffer = @table} : i32, i32, i32
      aiex.npu.maskpoll(%arg2, %c1_i32, %c1_i32) : i32, i32, i32
      %16 = memref.get_global @words : memref<2xi32>
      aiex.npu.blockwrite(%16) {address = 118784 : ui32} : memref<2xi32>
      aiex.npu.blockwrite_values(%arg2 : i32) values %c1_i32, %arg2 : i32, i32
      aiex.npu.writebd {bd_id = 2 : i32, buffer_length = 8 : i32, buffer_offset = 0 : i32, column = 0 : i32, d0_size = 0 : i32, d0_stride = 0 : i32, d0_zero_after = 0 : i32, d0_zero_before = 0 : i32, d1_size = 0 : i32, d1_stride = 0 : i32, d1_zero_after = 0 : i32, d1_zero_before = 0 : i32, d2_size = 0 : i32, d2_stride = 0 : i32, d2_zero_after = 0 : i32, d2_zero_before = 0 : i32, enable_packet = 0 : i32, iteration_current = 0 : i32, iteration_size = 0 : i32, iteration_stride = 0 : i32, lock_acq_enable = 0 : i32, lock_acq_id = 0 : i32, lock_acq_val = 0 : i32, lock_rel_id = 0 : i32, lock_rel_val = 0 : i32, next_bd = 0 : i32, out_of_order_id = 0 : i32, packet_id = 0 : i32, packet_type = 0 : i32, row = 0 : i32, use_next_bd = 0 : i32, valid_bd = 1 : i32}
      aiex.npu.address_patch(%arg1 : i64) addr %arg2 : i32 buffer %arg0 : memref<64xi32>
      aiex.npu.push_queue(0, 0, MM2S : 1) bd_id %arg2 repeat %c1_i32 {issue_token = true} : i32, i32
      aiex.control_packet {address = 1024 : ui32, data = array<i32: 7>, opcode = 0 : i32, stream_id = 0 : i32}
      aiex.npu.preempt {level = 1 : ui8}
      aiex.npu.create_scratchpad {size = 8 : ui32}
      aiex.npu.update_from_scratchpad<incr> {address = 118788 : ui32, state_table_idx = 1 : ui8}
      aiex.sync_scratchpad_parameters_from_host
      aiex.npu.load_pdi {device_ref = @blank}
      aiex.npu.write_config @other
      aiex.npu.write_teardown @other
      aiex.npu.load_pdi {device_ref = @other}
      aiex.configure @other {
        aiex.run @work(%arg0) : (memref<64xi32>)
      }
    }
    aiex.cert.uc_dma_chain @copy {
      aiex.cert.uc_dma_bd @words, 4096, 2, false
    }
    aiex.cert.section @save {
    }
    aiex.cert.attach_to_group(0) {
      aiex.cert.page {
        aiex.cert.job(1) {
          aiex.cert.uc_dma_write_des_sync(@copy)
          aiex.cert.write32(4096, 1)
          aiex.cert.maskwrite32(4096, 3, 1)
          aiex.cert.apply_offset_57(@words, 1, 0)
          aiex.cert.wait_tcts(0, 6, 1)
          aiex.cert.local_barrier(0, 2)
          aiex.cert.remote_barrier(1, 3)
          aiex.cert.preempt(0, @save, @save)
          aiex.cert.load_pdi(1, @save)
          aiex.cert.nop
        }
      }
    }
    aiex.multicast(%tile_0_2, DMA : 1) {
      aiex.multi_dest<%tile_0_3, DMA : 0>
    }
    aiex.broadcast_packet(%tile_0_3, DMA : 0) {
      aiex.bp_id(6) {
        aiex.bp_dest<%tile_0_2, DMA : 0>
      }
    }
    aiex.token(0) {sym_name = "turn"}
    aiex.useToken @turn(Acquire, 0)
    aiex.memcpy @turn(1, 2) (%tile_0_2 : <%table, 0, 4>, %tile_0_1 : <%buffer_0_1, 0, 4>) : (memref<4xi32>, memref<64xi32>)
    %7 = aiex.getTile(%c4, %c4)
    aiex.connection(%7, DMA : 0, %tile_0_2, DMA : 0)
    %8 = aiex.herd[2] [1]
    aiex.place(%8, %8, 1, 0)
    %9 = aiex.iter(0, 2, 1)
    %10 = aiex.select(%8, %9, %9)
    aiex.route(<%10, DMA : 0>, <%10, DMA : 1>)
  }
}

