// The instructions of a compiled runtime sequence, and the scratchpad through
// which the host passes scalars.

include "Dialect/IR/Attributes.td"

// An address is relative to `buffer`, or to the tile at `column` and `row`, or
// else it holds the tile in its upper bits.
defvar Base = (ins OptionalAttr<FlatSymbolRefAttr>:$buffer,
                   OptionalAttr<Int32>:$column, OptionalAttr<Int32>:$row);

def Write32Op : AiexOp<"npu.write32"> {
  let summary = "Writes a word: `aiex.npu.write32(%address, %value) : i32, i32`";
  let description = [{
    The address is relative to `buffer`, or to the tile at `column` and `row`.
    With neither, its upper bits give the tile.
  }];
  let arguments = !con((ins I32:$address, I32:$value), Base);
  let hasCustomAssemblyFormat = 1;
}

def MaskWrite32Op : AiexOp<"npu.maskwrite32"> {
  let summary = "As `aiex.npu.write32`, for the bits of a third operand only";
  let arguments = !con((ins I32:$address, I32:$value, I32:$mask), Base);
  let hasCustomAssemblyFormat = 1;
}

def MaskPollOp : AiexOp<"npu.maskpoll"> {
  let summary = "Waits until the masked bits of a word equal a value";
  let arguments = !con((ins I32:$address, I32:$value, I32:$mask), Base);
  let assemblyFormat = [{
    `(` $address `,` $value `,` $mask `)` attr-dict `:` type(operands)
  }];
}

def BlockWriteOp : AiexOp<"npu.blockwrite"> {
  let summary = "Writes the words of a constant memref to rising addresses";
  let arguments = !con((ins UI32Attr:$address, AnyMemRef:$data), Base);
  let assemblyFormat = "`(` $data `)` attr-dict `:` type($data)";
}

def BlockWriteValuesOp : AiexOp<"npu.blockwrite_values"> {
  let summary = "Writes computed words to rising addresses";
  let arguments = !con((ins I32:$address, Variadic<I32>:$values), Base);
  let assemblyFormat = [{
    `(` $address `:` type($address) `)` `values` $values attr-dict `:`
    type($values)
  }];
}

def WriteBdOp : AiexOp<"npu.writebd"> {
  let summary = "Writes a BD, field by field";
  let description = [{
    The attributes are the hardware's fields: lengths count words, and strides
    and `iteration_size` are stored less one. `buffer_offset` counts bytes.
  }];
  let arguments = (ins Int32:$column, Int32:$row, Int32:$bd_id,
      Int32:$buffer_length, Int32:$buffer_offset, Int32:$enable_packet,
      Int32:$out_of_order_id, Int32:$packet_id, Int32:$packet_type,
      Int32:$d0_size, Int32:$d0_stride, Int32:$d1_size, Int32:$d1_stride,
      Int32OrZero:$d2_size, Int32:$d2_stride, Int32:$iteration_current,
      Int32:$iteration_size, Int32:$iteration_stride, Int32:$next_bd,
      Int32:$use_next_bd, Int32:$valid_bd, Int32:$lock_rel_val,
      Int32:$lock_rel_id, Int32:$lock_acq_enable, Int32:$lock_acq_val,
      Int32:$lock_acq_id, Int32OrZero:$d0_zero_before,
      Int32OrZero:$d1_zero_before, Int32OrZero:$d2_zero_before,
      Int32OrZero:$d0_zero_after, Int32OrZero:$d1_zero_after,
      Int32OrZero:$d2_zero_after, Int32OrZero:$burst_length);
  let assemblyFormat = "`` custom<Fields>(attr-dict)";
}

def AddressPatchOp : AiexOp<"npu.address_patch", [AttrSizedOperandSegments]> {
  let summary = "Puts a host buffer's address into a shim BD";
  let description = [{
    `aiex.npu.address_patch(%bytes : i32) {addr = ..., arg_idx = ...}` writes
    the address of that argument, plus `%bytes`, to the register at `addr`.
    `addr %a : i32` and `buffer %b : memref<...>` may stand for the attributes.
  }];
  let arguments = (ins Optional<I32>:$addr_val, AnyTypeOf<[I32, I64]>:$arg_plus,
      Optional<AnyRankedOrUnrankedMemRef>:$buffer,
      DefaultValuedOptionalAttr<UI32Attr, "0">:$addr,
      OptionalAttr<Int32>:$arg_idx);
  let hasCustomAssemblyFormat = 1;
}

def PushQueueOp : AiexOp<"npu.push_queue"> {
  let summary = "Pushes a task on a channel's queue";
  let description = [{
    ```mlir
    aiex.npu.push_queue(0, 0, MM2S : 1) bd_id %bd repeat %more
        {issue_token = true} : i32, i32
    ```
  }];
  let arguments = (ins Int32:$column, Int32:$row, ChannelDir:$direction,
      Int32:$channel, BoolAttr:$issue_token, I32:$repeat_count, I32:$bd_id);
  let hasCustomAssemblyFormat = 1;
}

def ControlPacketOp : AiexOp<"control_packet"> {
  let summary = "A packet that reads or writes a tile's registers";
  let arguments = (ins UI32Attr:$address, OptionalAttr<Int32>:$length,
      Int32:$opcode, Int32:$stream_id, OptionalAttr<DenseI32ArrayAttr>:$data);
  let assemblyFormat = "attr-dict";
}

def PreemptOp : AiexOp<"npu.preempt"> {
  let summary = "A point at which the firmware may switch to another design";
  let arguments = (ins UI8Attr:$level);
  let assemblyFormat = "attr-dict";
}

def LoadPdiOp : AiexOp<"npu.load_pdi"> {
  let summary = "Resets the array and loads a device's configuration";
  let arguments = (ins OptionalAttr<FlatSymbolRefAttr>:$device_ref,
      Int32OrZero:$id, Int32OrZero:$size,
      DefaultValuedOptionalAttr<UI64Attr, "0">:$address,
      OptionalAttr<ExpandMode>:$expand_mode);
  let assemblyFormat = "attr-dict";
}

class DeviceWritesOp<string mnemonic> : AiexOp<mnemonic> {
  let arguments = (ins FlatSymbolRefAttr:$device_ref);
  let assemblyFormat = "$device_ref attr-dict";
}
def WriteConfigOp : DeviceWritesOp<"npu.write_config"> {
  let summary = "Loads a device's configuration by register writes";
  let description = [{
    The array must just have been reset, by `aiex.npu.load_pdi` of an empty
    device. The firmware skips a load of the device that it loaded last.
  }];
}
def WriteTeardownOp : DeviceWritesOp<"npu.write_teardown"> {
  let summary = "Undoes a device's configuration by register writes";
}

def CreateScratchpadOp : AiexOp<"npu.create_scratchpad"> {
  let summary = "Makes the table of words that the host fills on each dispatch";
  let description = "A sequence has one, of at most 128 bytes.";
  let arguments = (ins UI32Attr:$size,
                       DefaultValuedOptionalAttr<UI8Attr, "0">:$usage_type);
  let assemblyFormat = "attr-dict";
}

def UpdateFromScratchpadOp : AiexOp<"npu.update_from_scratchpad"> {
  let summary = "Adds a function of a scratchpad word to a pair of registers";
  let arguments = !con((ins UI8Attr:$state_table_idx,
      OptionalAttr<ScratchpadFunction>:$func,
      DefaultValuedOptionalAttr<UI32Attr, "0">:$func_arg, UI32Attr:$address),
      Base);
  let assemblyFormat = "(`<` $func^ `>`)? attr-dict";
}

def ParameterOp : AiexOp<"scratchpad_parameter", [Symbol]> {
  let summary = "Declares, in the module, a scalar that each dispatch sets";
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$type,
      OptionalAttr<UI8Attr>:$state_table_idx, OptionalAttr<ParameterKind>:$kind);
  let assemblyFormat = "$sym_name `:` $type attr-dict";
}

def ReadParameterOp : AiexOp<"read_scratchpad_parameter"> {
  let summary = "Gives a core the value of a parameter";
  let description = "Only 30 bits are passed, so it cannot be an `f32`.";
  let arguments = (ins FlatSymbolRefAttr:$parameter,
                       OptionalAttr<FlatSymbolRefAttr>:$buffer);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$parameter `:` type($result) attr-dict";
}

def SyncParametersOp : AiexOp<"sync_scratchpad_parameters_from_host"> {
  let summary = "Passes this dispatch's parameters to the cores";
  let assemblyFormat = "attr-dict";
}

def WaitParametersOp : AiexOp<"wait_scratchpad_parameters"> {
  let summary = "Makes a core wait for this dispatch's parameters";
  let assemblyFormat = "attr-dict";
}
