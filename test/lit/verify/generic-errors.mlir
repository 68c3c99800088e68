// RUN: tileproof opt --split-input-file --verify-diagnostics --strict %s

// Each op without the operands and attributes that later checks would read.
aie.device(npu2) {
  // expected-error@below {{aie.buffer requires one result}}
  "aie.buffer"() : () -> ()
  // expected-error@below {{aie.cascade_flow expected 2 operands, but found 0}}
  "aie.cascade_flow"() : () -> ()
  // expected-error@below {{aie.configure_cascade requires a single operand}}
  "aie.configure_cascade"() : () -> ()
  // expected-error@below {{aie.core requires one region}}
  "aie.core"() : () -> ()
  // expected-error@below {{aie.debug requires a single operand}}
  "aie.debug"() : () -> ()
  // expected-error@below {{aie.device requires one region}}
  "aie.device"() : () -> ()
  // expected-error@below {{aie.end requires zero results}}
  "aie.end"() : () -> (i1, i1)
  // expected-error@below {{aie.event requires attribute 'val'}}
  "aie.event"() : () -> ()
  // expected-error@below {{aie.dma_push_queue requires attribute 'channel_dir'}}
  "aie.dma_push_queue"() : () -> ()
  // expected-error@below {{aie.dma_poll_for_queue_space requires attribute 'channel_dir'}}
  "aie.dma_poll_for_queue_space"() : () -> ()
  // expected-error@below {{aie.external_buffer requires one result}}
  "aie.external_buffer"() : () -> ()
  // expected-error@below {{aie.get_cascade requires one result}}
  "aie.get_cascade"() : () -> (i1, i1)
  // expected-error@below {{aie.get_stream requires one result}}
  "aie.get_stream"() : () -> ()
  // expected-error@below {{aie.lock requires one result}}
  "aie.lock"() : () -> ()
  // expected-error@below {{aie.logical_tile requires one result}}
  "aie.logical_tile"() : () -> ()
  // expected-error@below {{aie.put_cascade requires a single operand}}
  "aie.put_cascade"() : () -> ()
  // expected-error@below {{aie.put_stream expected 2 operands, but found 0}}
  "aie.put_stream"() : () -> ()
  // expected-error@below {{aie.runtime_sequence requires one region}}
  "aie.runtime_sequence"() : () -> ()
  // expected-error@below {{aie.tile requires one result}}
  "aie.tile"() : () -> ()
  // expected-error@below {{aie.use_lock expected 2 operands, but found 0}}
  "aie.use_lock"() : () -> ()
  // expected-error@below {{aie.bd_chain requires one region}}
  "aie.bd_chain"() : () -> ()
  // expected-error@below {{aie.dma requires one result}}
  "aie.dma"() : () -> ()
  // expected-error@below {{aie.dma_bd expected 1 or more operands, but found 0}}
  "aie.dma_bd"() : () -> ()
  // expected-error@below {{aie.dma_bd_packet requires attribute 'packet_id'}}
  "aie.dma_bd_packet"() : () -> ()
  // expected-error@below {{aie.dma_start requires one result}}
  "aie.dma_start"() : () -> ()
  // expected-error@below {{aie.mem requires one region}}
  "aie.mem"() : () -> ()
  // expected-error@below {{aie.memtile_dma requires one region}}
  "aie.memtile_dma"() : () -> ()
  // expected-error@below {{aie.next_bd requires 1 successor but found 0}}
  "aie.next_bd"() : () -> ()
  // expected-error@below {{aie.shim_dma requires one region}}
  "aie.shim_dma"() : () -> ()
  // expected-error@below {{aie.shim_dma_allocation requires a single operand}}
  "aie.shim_dma_allocation"() : () -> ()
  // expected-error@below {{aie.objectfifo expected 1 or more operands, but found 0}}
  "aie.objectfifo"() : () -> ()
  // expected-error@below {{aie.objectfifo.acquire: attribute 'size' must be an i32 of 1 or more}}
  "aie.objectfifo.acquire"() : () -> ()
  // expected-error@below {{aie.objectfifo.allocate requires a single operand}}
  "aie.objectfifo.allocate"() : () -> ()
  // expected-error@below {{aie.objectfifo.core_endpoint requires a single operand}}
  "aie.objectfifo.core_endpoint"() : () -> ()
  // expected-error@below {{aie.objectfifo.dma_endpoint requires a single operand}}
  "aie.objectfifo.dma_endpoint"() : () -> ()
  // expected-error@below {{aie.objectfifo.link requires attribute 'fifoIns'}}
  "aie.objectfifo.link"() : () -> ()
  // expected-error@below {{aie.objectfifo.pool requires one region}}
  "aie.objectfifo.pool"() : () -> ()
  // expected-error@below {{aie.objectfifo.register_external_buffers expected 1 or more operands, but found 0}}
  "aie.objectfifo.register_external_buffers"() : () -> ()
  // expected-error@below {{aie.objectfifo.register_process expected 3 operands, but found 0}}
  "aie.objectfifo.register_process"() : () -> ()
  // expected-error@below {{aie.objectfifo.release requires attribute 'objFifo_name'}}
  "aie.objectfifo.release"() : () -> ()
  // expected-error@below {{aie.objectfifo.segment expects parent op 'aie.objectfifo.pool'}}
  "aie.objectfifo.segment"() : () -> ()
  // expected-error@below {{aie.objectfifo_rearm_binding requires attribute 'channel_dirs'}}
  "aie.objectfifo_rearm_binding"() : () -> ()
  // expected-error@below {{aie.amsel requires one result}}
  "aie.amsel"() : () -> ()
  // expected-error@below {{aie.connect expects parent op to be one of 'aie.switchbox, aie.shim_mux, aie.shim_switchbox'}}
  "aie.connect"() : () -> ()
  // expected-error@below {{aie.flow expected 2 or more operands, but found 0}}
  "aie.flow"() : () -> ()
  // expected-error@below {{aie.masterset requires one result}}
  "aie.masterset"() : () -> ()
  // expected-error@below {{aie.packet_dest requires a single operand}}
  "aie.packet_dest"() : () -> ()
  // expected-error@below {{aie.packet_flow requires one region}}
  "aie.packet_flow"() : () -> ()
  // expected-error@below {{aie.packet_rules requires one region}}
  "aie.packet_rules"() : () -> ()
  // expected-error@below {{aie.packet_source requires a single operand}}
  "aie.packet_source"() : () -> ()
  // expected-error@below {{aie.plio requires one result}}
  "aie.plio"() : () -> ()
  // expected-error@below {{aie.route requires attribute 'destinations'}}
  "aie.route"() : () -> ()
  // expected-error@below {{aie.route_endpoint requires a single operand}}
  "aie.route_endpoint"() : () -> ()
  // expected-error@below {{aie.rule requires a single operand}}
  "aie.rule"() : () -> ()
  // expected-error@below {{aie.shim_mux requires one region}}
  "aie.shim_mux"() : () -> ()
  // expected-error@below {{aie.shim_switchbox requires one region}}
  "aie.shim_switchbox"() : () -> ()
  // expected-error@below {{aie.switchbox requires one region}}
  "aie.switchbox"() : () -> ()
  // expected-error@below {{aie.wire expected 2 operands, but found 0}}
  "aie.wire"() : () -> ()
  // expected-error@below {{aie.trace requires one region}}
  "aie.trace"() : () -> ()
  // expected-error@below {{aie.trace.combo_event expects parent op 'aie.trace'}}
  "aie.trace.combo_event"() : () -> ()
  // expected-error@below {{aie.trace.config requires one region}}
  "aie.trace.config"() : () -> ()
  // expected-error@below {{aie.trace.edge_event expects parent op 'aie.trace'}}
  "aie.trace.edge_event"() : () -> ()
  // expected-error@below {{aie.trace.event expects parent op 'aie.trace'}}
  "aie.trace.event"() : () -> ()
  // expected-error@below {{aie.trace.host_config expects parent op 'aie.runtime_sequence'}}
  "aie.trace.host_config"() : () -> ()
  // expected-error@below {{aie.trace.mode expects parent op 'aie.trace'}}
  "aie.trace.mode"() : () -> ()
  // expected-error@below {{aie.trace.packet expects parent op 'aie.trace'}}
  "aie.trace.packet"() : () -> ()
  // expected-error@below {{aie.trace.port expects parent op 'aie.trace'}}
  "aie.trace.port"() : () -> ()
  // expected-error@below {{aie.trace.reg expects parent op 'aie.trace.config'}}
  "aie.trace.reg"() : () -> ()
  // expected-error@below {{aie.trace.start expects parent op 'aie.trace'}}
  "aie.trace.start"() : () -> ()
  // expected-error@below {{aie.trace.start_config requires attribute 'trace_config'}}
  "aie.trace.start_config"() : () -> ()
  // expected-error@below {{aie.trace.stop expects parent op 'aie.trace'}}
  "aie.trace.stop"() : () -> ()
  // expected-error@below {{aiex.configure requires one region}}
  "aiex.configure"() : () -> ()
  // expected-error@below {{aiex.core_reset requires a single operand}}
  "aiex.core_reset"() : () -> ()
  // expected-error@below {{aiex.dma_await_task requires a single operand}}
  "aiex.dma_await_task"() : () -> ()
  // expected-error@below {{aiex.dma_bd_pool_pop requires one result}}
  "aiex.dma_bd_pool_pop"() : () -> ()
  // expected-error@below {{aiex.dma_bd_pool_push requires a single operand}}
  "aiex.dma_bd_pool_push"() : () -> ()
  // expected-error@below {{aiex.dma_channel_reset requires a single operand}}
  "aiex.dma_channel_reset"() : () -> ()
  // expected-error@below {{aiex.dma_channel_reset_for requires attribute 'objfifo'}}
  "aiex.dma_channel_reset_for"() : () -> ()
  // expected-error@below {{aiex.dma_configure_task requires one region}}
  "aiex.dma_configure_task"() : () -> ()
  // expected-error@below {{aiex.dma_configure_task_for requires one region}}
  "aiex.dma_configure_task_for"() : () -> ()
  // expected-error@below {{aiex.dma_free_task requires a single operand}}
  "aiex.dma_free_task"() : () -> ()
  // expected-error@below {{aiex.dma_start_bd_chain requires one result}}
  "aiex.dma_start_bd_chain"() : () -> ()
  // expected-error@below {{aiex.dma_start_bd_chain_for requires one result}}
  "aiex.dma_start_bd_chain_for"() : () -> ()
  // expected-error@below {{aiex.dma_start_task expected 1 or more operands, but found 0}}
  "aiex.dma_start_task"() : () -> ()
  // expected-error@below {{aiex.npu.assert_bd_divisible requires a single operand}}
  "aiex.npu.assert_bd_divisible"() : () -> ()
  // expected-error@below {{aiex.npu.assert_bd_field requires a single operand}}
  "aiex.npu.assert_bd_field"() : () -> ()
  // expected-error@below {{aiex.npu.dma_memcpy_nd expected 1 or more operands, but found 0}}
  "aiex.npu.dma_memcpy_nd"() : () -> ()
  // expected-error@below {{aiex.npu.dma_wait requires attribute 'symbol'}}
  "aiex.npu.dma_wait"() : () -> ()
  // expected-error@below {{aiex.npu.rtp_write needs the integer attribute 'value'}}
  "aiex.npu.rtp_write"() : () -> ()
  // expected-error@below {{aiex.npu.sync needs the integer attribute 'column'}}
  "aiex.npu.sync"() : () -> ()
  // expected-error@below {{aiex.run expects parent op 'aiex.configure'}}
  "aiex.run"() : () -> ()
  // expected-error@below {{aiex.set_lock expected 2 operands, but found 0}}
  "aiex.set_lock"() : () -> ()
  // expected-error@below {{aiex.buffer_clear requires a single operand}}
  "aiex.buffer_clear"() : () -> ()
  // expected-error@below {{aiex.control_packet requires attribute 'address'}}
  "aiex.control_packet"() : () -> ()
  // expected-error@below {{a patch needs an 'arg_idx' or a buffer}}
  // expected-error@below {{a patch needs the 'addr' of the register that it writes}}
  // expected-error@below {{aiex.npu.address_patch needs the integer attribute 'arg_plus'}}
  "aiex.npu.address_patch"() : () -> ()
  // expected-error@below {{aiex.npu.blockwrite requires a single operand}}
  "aiex.npu.blockwrite"() : () -> ()
  // expected-error@below {{aiex.npu.blockwrite_values expected 1 or more operands, but found 0}}
  "aiex.npu.blockwrite_values"() : () -> ()
  // expected-error@below {{aiex.npu.create_scratchpad requires attribute 'size'}}
  "aiex.npu.create_scratchpad"() : () -> ()
  // expected-error@below {{aiex.npu.load_pdi requires zero results}}
  "aiex.npu.load_pdi"() : () -> (i1, i1)
  // expected-error@below {{aiex.npu.maskpoll expected 3 operands, but found 0}}
  "aiex.npu.maskpoll"() : () -> ()
  // expected-error@below {{aiex.npu.maskwrite32 needs the integer attribute 'address'}}
  "aiex.npu.maskwrite32"() : () -> ()
  // expected-error@below {{aiex.npu.preempt requires attribute 'level'}}
  "aiex.npu.preempt"() : () -> ()
  // expected-error@below {{aiex.npu.push_queue needs the integer attribute 'repeat_count'}}
  "aiex.npu.push_queue"() : () -> ()
  // expected-error@below {{aiex.npu.update_from_scratchpad requires attribute 'address'}}
  "aiex.npu.update_from_scratchpad"() : () -> ()
  // expected-error@below {{aiex.npu.write32 needs the integer attribute 'address'}}
  "aiex.npu.write32"() : () -> ()
  // expected-error@below {{aiex.npu.write_config requires attribute 'device_ref'}}
  "aiex.npu.write_config"() : () -> ()
  // expected-error@below {{aiex.npu.write_teardown requires attribute 'device_ref'}}
  "aiex.npu.write_teardown"() : () -> ()
  // expected-error@below {{aiex.npu.writebd requires attribute 'bd_id'}}
  "aiex.npu.writebd"() : () -> ()
  // expected-error@below {{aiex.read_scratchpad_parameter requires one result}}
  "aiex.read_scratchpad_parameter"() : () -> ()
  // expected-error@below {{aiex.scratchpad_parameter requires attribute 'sym_name'}}
  "aiex.scratchpad_parameter"() : () -> ()
  // expected-error@below {{aiex.sync_scratchpad_parameters_from_host requires zero results}}
  "aiex.sync_scratchpad_parameters_from_host"() : () -> (i1, i1)
  // expected-error@below {{aiex.wait_scratchpad_parameters requires zero results}}
  "aiex.wait_scratchpad_parameters"() : () -> (i1, i1)
  // expected-error@below {{aiex.cert.apply_offset_57 expects parent op 'aiex.cert.job'}}
  "aiex.cert.apply_offset_57"() : () -> ()
  // expected-error@below {{aiex.cert.attach_to_group requires one region}}
  "aiex.cert.attach_to_group"() : () -> ()
  // expected-error@below {{aiex.cert.job requires one region}}
  "aiex.cert.job"() : () -> ()
  // expected-error@below {{aiex.cert.load_pdi expects parent op 'aiex.cert.job'}}
  "aiex.cert.load_pdi"() : () -> ()
  // expected-error@below {{aiex.cert.local_barrier expects parent op 'aiex.cert.job'}}
  "aiex.cert.local_barrier"() : () -> ()
  // expected-error@below {{aiex.cert.maskwrite32 expects parent op 'aiex.cert.job'}}
  "aiex.cert.maskwrite32"() : () -> ()
  // expected-error@below {{aiex.cert.nop requires zero results}}
  "aiex.cert.nop"() : () -> (i1, i1)
  // expected-error@below {{aiex.cert.page requires one region}}
  "aiex.cert.page"() : () -> ()
  // expected-error@below {{aiex.cert.preempt expects parent op 'aiex.cert.job'}}
  "aiex.cert.preempt"() : () -> ()
  // expected-error@below {{aiex.cert.remote_barrier expects parent op 'aiex.cert.job'}}
  "aiex.cert.remote_barrier"() : () -> ()
  // expected-error@below {{aiex.cert.section requires one region}}
  "aiex.cert.section"() : () -> ()
  // expected-error@below {{aiex.cert.uc_dma_bd expects parent op 'aiex.cert.uc_dma_chain'}}
  "aiex.cert.uc_dma_bd"() : () -> ()
  // expected-error@below {{aiex.cert.uc_dma_chain requires one region}}
  "aiex.cert.uc_dma_chain"() : () -> ()
  // expected-error@below {{aiex.cert.uc_dma_write_des_sync expects parent op 'aiex.cert.job'}}
  "aiex.cert.uc_dma_write_des_sync"() : () -> ()
  // expected-error@below {{aiex.cert.wait_tcts expects parent op 'aiex.cert.job'}}
  "aiex.cert.wait_tcts"() : () -> ()
  // expected-error@below {{aiex.cert.write32 expects parent op 'aiex.cert.job'}}
  "aiex.cert.write32"() : () -> ()
  // expected-error@below {{aiex.bp_dest requires a single operand}}
  "aiex.bp_dest"() : () -> ()
  // expected-error@below {{aiex.bp_id requires one region}}
  "aiex.bp_id"() : () -> ()
  // expected-error@below {{aiex.broadcast_packet requires one region}}
  "aiex.broadcast_packet"() : () -> ()
  // expected-error@below {{aiex.connection expected 2 operands, but found 0}}
  "aiex.connection"() : () -> ()
  // expected-error@below {{aiex.getTile requires one result}}
  "aiex.getTile"() : () -> ()
  // expected-error@below {{aiex.herd requires one result}}
  "aiex.herd"() : () -> ()
  // expected-error@below {{aiex.iter requires one result}}
  "aiex.iter"() : () -> ()
  // expected-error@below {{aiex.memcpy expected 4 operands, but found 0}}
  "aiex.memcpy"() : () -> ()
  // expected-error@below {{aiex.multi_dest requires a single operand}}
  "aiex.multi_dest"() : () -> ()
  // expected-error@below {{aiex.multicast requires one region}}
  "aiex.multicast"() : () -> ()
  // expected-error@below {{aiex.place expected 2 operands, but found 0}}
  "aiex.place"() : () -> ()
  // expected-error@below {{aiex.route expected 2 operands, but found 0}}
  "aiex.route"() : () -> ()
  // expected-error@below {{aiex.select requires one result}}
  "aiex.select"() : () -> ()
  // expected-error@below {{aiex.token requires attribute 'sym_name'}}
  "aiex.token"() : () -> ()
  // expected-error@below {{aiex.useToken requires attribute 'action'}}
  "aiex.useToken"() : () -> ()
  aie.end
}
