// Every op of both dialects, in its newest form and with most of its options.
aiex.scratchpad_parameter @shift : i32
aie.device(npu2) @blank {}
aie.device(npu2) @other {
  aie.runtime_sequence @work(%data : memref<64xi32>) {}
}
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %low = aie.tile(0, 2) {allocation_scheme = "basic-sequential"}
  %high = aie.tile(0, 3)
  %any = aie.logical_tile<CoreTile>(1, ?)
  %table = aie.buffer(%low) {sym_name = "table", address = 2048 : i32} : memref<4xi32> = dense<[1, 2, 3, 4]>
  %stage = aie.buffer(%mem) {mem_bank = 1 : i32} : memref<64xi32>
  %blocks = aie.buffer(%low) : memref<8x!aiex.bfp<"v8bfp16ebs8">>
  %far = aie.external_buffer {sym_name = "far"} : memref<64xi32>
  %lock = aie.lock(%low, 3) {init = 1 : i32, sym_name = "guard"}
  %one = arith.constant 1 : i32

  aie.objectfifo @in(%shim, {%mem}, 2 : i32) {transport = #aie.transport<dma, packet = #aie.packet_info<pkt_id = 3>>} : !aie.objectfifo<memref<32xi32>>
  aie.objectfifo @left(%mem dimensionsToStream [<size = 2, stride = 8>, <size = 8, stride = 1>], {%low dimensionsFromStream [<size = 16, stride = 1>]}, [2, 3]) {prod_port = #aie.end_port<DMA : 1>} : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @right(%mem, {%high}, 2 : i32) : !aie.objectfifo<memref<16xi32>> -> !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @near(%low, {%high}, 1 : i32) : !aie.objectfifo<memref<2xi32>> = [dense<[5, 6]> : memref<2xi32>]
  aie.objectfifo.link [@in] -> [@left, @right] ([] [0, 16])
  aie.objectfifo.allocate @near(%high)
  aie.objectfifo.register_external_buffers @in(%shim, {%far}) : (memref<64xi32>)
  %pattern = arith.constant dense<[1]> : tensor<1xi32>
  %trips = arith.constant 4 : index
  func.func private @step()
  aie.objectfifo.register_process @near(Produce, %pattern : tensor<1xi32>, %pattern : tensor<1xi32>, @step, %trips)
  aie.objectfifo_rearm_binding @rearm channels(%low : index) locks(%lock : index) {channel_dirs = array<i32: 0>, channel_indices = array<i32: 0>, lock_inits = array<i32: 1>}
  aie.objectfifo.pool @pool(%low) {depth = 2 : i32} : memref<8xi32> {
    aie.objectfifo.segment @whole {offset = 0 : i32, size = 8 : i32}
  }
  aie.objectfifo.core_endpoint @reader(%low) drains @pool
  aie.objectfifo.dma_endpoint @filler(%low) fills @pool
  aie.route_endpoint @sender(%mem) DMA
  aie.route from @sender to [@filler]

  aie.core(%low) {
    %a, %b = aie.objectfifo.acquire @left(Consume, 2) : memref<16xi32>, memref<16xi32>
    aie.objectfifo.release @left(Consume, 1)
    %c = aie.objectfifo.acquire @reader(1) : memref<8xi32>
    aie.objectfifo.release @reader(1)
    aie.use_lock(%lock, AcquireGreaterEqual, %one, NonBlocking)
    aie.event(1)
    aie.dma_poll_for_queue_space(MM2S : 1)
    aie.dma_push_queue(MM2S : 1) bd_id 3 {repeat_count = 2 : i32}
    %word = aie.get_stream(%one : i32) : i32
    aie.put_stream(%one : i32, %word : i32)
    aie.debug(%word : i32)
    %wide = aie.get_cascade() : vector<16xi32>
    aie.put_cascade(%wide : vector<16xi32>)
    aiex.wait_scratchpad_parameters
    %shift = aiex.read_scratchpad_parameter @shift : i32
    aie.end
  } {stack_size = 2048 : i32, link_files = ["k.o"]}
  aie.cascade_flow(%high, %low)
  aie.configure_cascade(%low, North, East)

  aie.mem(%low) {
    aie.dma(S2MM, 1) {loop = false, repeat_count = 2 : i32} [{
      aie.use_lock(%lock, Acquire, %one)
      aie.dma_bd(%table : memref<4xi32>)
    }]
    aie.end
  }
  aie.memtile_dma(%mem) {
    aie.dma_start(MM2S, @sender, ^send, ^done, repeat_count = 1) {pad_value = 7 : i32}
  ^send:
    aie.dma_bd_packet(1, 2)
    aie.dma_bd(%stage : memref<64xi32> offset = 4 len = 20 sizes = [2, 8] strides = [16, 1] pad [<const_pad_before = 0, const_pad_after = 0>, <const_pad_before = 1, const_pad_after = 1>]) {iteration = #aie.bd_iteration<size = 2, stride = 8, current = 0>}
    aie.next_bd ^done
  ^done:
    aie.end
  }
  aie.shim_dma(%shim) { aie.end }
  aie.bd_chain @chain(%data : memref<64xi32>) {
    aie.dma_bd(%data : memref<64xi32> len = 8)
    aie.end
  }
  aie.shim_dma_allocation @back(%shim, S2MM, 0, <pkt_type = 1, pkt_id = 2>)

  aie.flow(%low, DMA : 0, %shim, DMA : 0) via (%mem : North : 0 -> South : 0)
  aie.packet_flow(4, mask = 28) {
    aie.packet_source<%low, Core : 0>
    aie.packet_dest<%high, DMA : 1>
  } {keep_pkt_header = true}
  %box = aie.switchbox(%high) {
    aie.connect<South : 0, North : 0>
    %arbiter = aie.amsel<1> (2)
    aie.masterset(DMA : 1, %arbiter)
    aie.packet_rules(South : 1) {
      aie.rule(28, 4, %arbiter)
    }
  }
  aie.shim_mux(%shim) { aie.connect<DMA : 0, North : 3> }
  aie.shim_switchbox(1) { aie.connect<South : 0, North : 0> }
  aie.wire(%high : Core, %box : Core)
  %plio = aie.plio(0)

  aie.trace @watch(%low) {
    aie.trace.mode "Event-PC"
    aie.trace.packet id = 1 type = core
    aie.trace.event<"INSTR_EVENT_0"> label = "begin"
    aie.trace.event<CoreEventAIE2P::LOCK_STALL>
    aie.trace.port<0> port = DMA channel = 0 direction = S2MM
    aie.trace.combo_event<0> <"LOCK_STALL"> AND_NOT <"STREAM_STALL">
    aie.trace.edge_event<1> event = <"LOCK_STALL"> trigger = RISING
    aie.trace.start broadcast = 15
    aie.trace.stop event = <"INSTR_EVENT_1">
  }
  aie.trace.config @lowered(%high) packet_type = core {
    aie.trace.reg register = "Trace_Control0" field = "Mode" value = 1 comment = "PC"
    aie.trace.reg register = "Trace_Event0" field = "Trace_Event0" value = "LOCK_STALL"
  }

  memref.global "private" constant @words : memref<2xi32> = dense<[1, 2]>
  aie.runtime_sequence @all(%data : memref<64xi32>, %n : i64, %m : i32) {
    aie.trace.host_config {buffer_size = 4096 : i32, egress_shim_col = 1 : i32}
    aie.trace.start_config @watch
    aiex.npu.dma_memcpy_nd(%data[0, 0, 0, 0][1, 1, %n, 8][0, 0, 8, 1], packet = <pkt_id = 3>) {id = 0 : i64, metadata = @in} : memref<64xi32>
    aiex.npu.dma_wait {symbol = @in}
    aiex.npu.sync(%m, %m, %m, %m, %one, %one) : i32, i32, i32, i32, i32, i32
    aiex.npu.rtp_write(@table, 1, %m) : i32
    aiex.set_lock(%lock, %m)
    aiex.buffer_clear(%low, 4096, 8)
    %id = aiex.dma_bd_pool_pop(0, 0) partition [0, 8) : i32
    %task = aiex.dma_configure_task(%shim, MM2S, 1, <pkt_type = 0, pkt_id = 5>) repeat %m : i32 {
      aie.dma_bd(%data : memref<64xi32> offset = %m len = %n : i64 sizes = [%n] strides = [1]) bd_id_val %id : i32
      aie.end
    } {issue_token = true}
    aiex.dma_start_task(%task) repeat %m : i32 {no_token}
    aiex.dma_await_task(%task)
    aiex.dma_bd_pool_push(0, 0) bd_id %id : i32
    %named = aiex.dma_configure_task_for @back {
      aie.dma_bd(%data : memref<64xi32>) {offset_parameter = @shift}
      aie.end
    }
    aiex.dma_free_task(%named)
    %first = aiex.dma_start_bd_chain @chain(%data) : (memref<64xi32>) on (%shim, MM2S, 1)
    %second = aiex.dma_start_bd_chain_for @chain(%data) : (memref<64xi32>) for @back
    aiex.npu.assert_bd_field(%m) {max = 1023 : i32} : i32
    aiex.npu.assert_bd_divisible(%m) {divisor = 2 : i32, allow_unit} : i32
    aiex.dma_channel_reset(%low, S2MM, 0)
    aiex.dma_channel_reset_for(@left)
    aiex.core_reset(%low)

    aiex.npu.write32(%m, %one) {column = 0 : i32, row = 2 : i32} : i32, i32
    aiex.npu.maskwrite32(%m, %one, %one) {buffer = @table} : i32, i32, i32
    aiex.npu.maskpoll(%m, %one, %one) : i32, i32, i32
    %words = memref.get_global @words : memref<2xi32>
    aiex.npu.blockwrite(%words) {address = 118784 : ui32} : memref<2xi32>
    aiex.npu.blockwrite_values(%m : i32) values %one, %m : i32, i32
    aiex.npu.writebd {column = 0 : i32, row = 0 : i32, bd_id = 2 : i32, buffer_length = 8 : i32, buffer_offset = 0 : i32, enable_packet = 0 : i32, out_of_order_id = 0 : i32, packet_id = 0 : i32, packet_type = 0 : i32, d0_size = 0 : i32, d0_stride = 0 : i32, d1_size = 0 : i32, d1_stride = 0 : i32, d2_stride = 0 : i32, iteration_current = 0 : i32, iteration_size = 0 : i32, iteration_stride = 0 : i32, next_bd = 0 : i32, use_next_bd = 0 : i32, valid_bd = 1 : i32, lock_rel_val = 0 : i32, lock_rel_id = 0 : i32, lock_acq_enable = 0 : i32, lock_acq_val = 0 : i32, lock_acq_id = 0 : i32}
    aiex.npu.address_patch(%n : i64) addr %m : i32 buffer %data : memref<64xi32>
    aiex.npu.push_queue(0, 0, MM2S : 1) bd_id %m repeat %one {issue_token = true} : i32, i32
    aiex.control_packet {address = 1024 : ui32, opcode = 0 : i32, stream_id = 0 : i32, data = array<i32: 7>}
    aiex.npu.preempt {level = 1 : ui8}
    aiex.npu.create_scratchpad {size = 8 : ui32}
    aiex.npu.update_from_scratchpad<incr> {state_table_idx = 1 : ui8, address = 118788 : ui32}
    aiex.sync_scratchpad_parameters_from_host
    aiex.npu.load_pdi {device_ref = @blank}
    aiex.npu.write_config @other
    aiex.npu.write_teardown @other
    aiex.npu.load_pdi {device_ref = @other}
    aiex.configure @other {
      aiex.run @work(%data) : (memref<64xi32>)
    }
  }

  aiex.cert.uc_dma_chain @copy {
    aiex.cert.uc_dma_bd @words, 4096, 2, false
  }
  aiex.cert.section @save {}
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

  aiex.multicast(%low, DMA : 1) { aiex.multi_dest<%high, DMA : 0> }
  aiex.broadcast_packet(%high, DMA : 0) {
    aiex.bp_id(6) { aiex.bp_dest<%low, DMA : 0> }
  }
  aiex.token(0) {sym_name = "turn"}
  aiex.useToken @turn(Acquire, 0)
  aiex.memcpy @turn(1, 2) (%low : <%table, 0, 4>, %mem : <%stage, 0, 4>) : (memref<4xi32>, memref<64xi32>)
  %computed = aiex.getTile(%trips, %trips)
  aiex.connection(%computed, DMA : 0, %low, DMA : 0)
  %herd = aiex.herd[2][1]
  aiex.place(%herd, %herd, 1, 0)
  %range = aiex.iter(0, 2, 1)
  %some = aiex.select(%herd, %range, %range)
  aiex.route(<%some, DMA : 0>, <%some, DMA : 1>)
}
