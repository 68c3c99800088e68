// The transfers, tasks and waits of a runtime sequence.

include "Dialect/IR/Attributes.td"

def FourNumbers : ConfinedAttr<DenseI64ArrayAttr, [DenseArrayCount<4>]>;

def MemcpyNdOp : AiexOp<"npu.dma_memcpy_nd", [AttrSizedOperandSegments]> {
  let summary = "Queues a transfer between a host buffer and a shim channel";
  let description = [{
    ```mlir
    aiex.npu.dma_memcpy_nd(%in[0, 0, 0, 0][1, 1, 4, 16][0, 0, 64, 1])
        {id = 0 : i64, metadata = @in} : memref<256xi32>
    ```

    The lists are offsets, sizes and strides, in elements and outermost first;
    each offset is multiplied by its stride. `id` is the BD, and
    `metadata` an objectFIFO or an `aie.shim_dma_allocation`. A transfer out of
    the array always issues a TCT; one into it only with `issue_token`.
  }];
  let arguments = (ins AnyRankedOrUnrankedMemRef:$memref,
      Variadic<RunTimeNumber>:$offsets, Variadic<RunTimeNumber>:$sizes,
      Variadic<RunTimeNumber>:$strides, FourNumbers:$static_offsets,
      FourNumbers:$static_sizes, FourNumbers:$static_strides,
      OptionalAttr<PacketInfoAttr>:$packet, FlatSymbolRefAttr:$metadata,
      Int64:$id, Flag<>:$issue_token,
      Int64OrZero:$d0_zero_before, Int64OrZero:$d1_zero_before,
      Int64OrZero:$d2_zero_before, Int64OrZero:$d0_zero_after,
      Int64OrZero:$d1_zero_after, Int64OrZero:$d2_zero_after,
      Int64OrZero:$burst_length,
      OptionalAttr<FlatSymbolRefAttr>:$offset_parameter,
      OptionalAttr<FlatSymbolRefAttr>:$length_parameter,
      OptionalAttr<Int32>:$length_unit,
      OptionalAttr<UI8Attr>:$offset_state_table_idx);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    /// Four each, outermost first.
    ::llvm::SmallVector<::mlir::OpFoldResult> getMixedOffsets();
    ::llvm::SmallVector<::mlir::OpFoldResult> getMixedSizes();
    ::llvm::SmallVector<::mlir::OpFoldResult> getMixedStrides();
  }];
}

def DmaWaitOp : AiexOp<"npu.dma_wait"> {
  let summary = "Waits for a TCT from a named shim channel";
  let arguments = (ins FlatSymbolRefAttr:$symbol);
  let assemblyFormat = "attr-dict";
}

def SyncOp : AiexOp<"npu.sync"> {
  let summary = "Waits for a TCT from a channel given by numbers";
  let description = [{
    Direction 0 is S2MM and 1 is MM2S. The last two operands are the columns
    and rows of tiles that are waited for.
  }];
  let arguments = (ins I32:$column, I32:$row, I32:$direction, I32:$channel,
                       I32:$column_num, I32:$row_num);
  let hasCustomAssemblyFormat = 1;
}

def RtpWriteOp : AiexOp<"npu.rtp_write"> {
  let summary = "Writes one 32-bit word of a tile's buffer";
  let description = [{
    `aiex.npu.rtp_write(@buffer, 3, %value) : i32`; the index counts words.
  }];
  let arguments = (ins FlatSymbolRefAttr:$buffer, UI32Attr:$index, I32:$value);
  let hasCustomAssemblyFormat = 1;
}

def SetLockOp : AiexOp<"set_lock"> {
  let summary = "Overwrites a lock's value: `aiex.set_lock(%lock, %value)`";
  let arguments = (ins Index:$lock, I32:$value);
  let hasCustomAssemblyFormat = 1;
}

def BufferClearOp : AiexOp<"buffer_clear"> {
  let summary = "Sets words of a core or mem tile's memory to zero";
  let description = [{
    `aiex.buffer_clear(%tile, 4096, 8)` clears 8 words from byte 4096 on.
  }];
  let arguments = (ins Index:$tile, Natural:$address, Positive:$length);
  let assemblyFormat = "`(` $tile `,` $address `,` $length `)` attr-dict";
}

def ConfigureTaskOp : AiexOp<"dma_configure_task", [AttrSizedOperandSegments]> {
  let summary = "Writes a chain of BDs for a tile's channel";
  let description = [{
    The result names the task. Once started, the chain runs `repeat_count` more
    times after the first, and then issues a TCT if `issue_token` is set.
    `repeat %n : i32` gives the count at run time.
  }];
  let arguments = (ins Index:$tile, ChannelDir:$direction, Int32:$channel,
      Flag<>:$issue_token, Int32OrZero:$repeat_count,
      Optional<I32>:$repeat_count_val, Optional<I32>:$bd_id_val,
      OptionalAttr<PacketInfoAttr>:$packet, UnitAttr:$out_of_order);
  let results = (outs Index:$result);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = [{
    `(` $tile `,` $direction `,` $channel (`,` $packet^)? `)`
    (`repeat` $repeat_count_val^ `:` type($repeat_count_val))?
    (`bd_id` $bd_id_val^ `:` type($bd_id_val))? $body attr-dict
  }];
}

def ConfigureTaskForOp : AiexOp<"dma_configure_task_for"> {
  let summary = "Writes a chain of BDs for a named shim channel";
  let description = [{
    As `aiex.dma_configure_task`, for an objectFIFO or an
    `aie.shim_dma_allocation`.
  }];
  let arguments = (ins FlatSymbolRefAttr:$alloc, Flag<>:$issue_token,
      Int32OrZero:$repeat_count, Optional<I32>:$repeat_count_val);
  let results = (outs Index:$result);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = [{
    $alloc (`repeat` $repeat_count_val^ `:` type($repeat_count_val))? $body
    attr-dict
  }];
}

def StartTaskOp : AiexOp<"dma_start_task"> {
  let summary = "Pushes a task on its channel's queue";
  let description = [{
    A repeat count or `no_token` given here holds for this push alone.
  }];
  let arguments = (ins Index:$task, Optional<I32>:$repeat_count_val,
      OptionalAttr<Int32>:$repeat_count, UnitAttr:$no_token,
      OptionalAttr<FlatSymbolRefAttr>:$repeat_parameter);
  let assemblyFormat = [{
    `(` $task `)` (`repeat` $repeat_count_val^ `:` type($repeat_count_val))?
    attr-dict
  }];
}

def AwaitTaskOp : AiexOp<"dma_await_task"> {
  let summary = "Waits for a TCT from a task's channel, and frees the task";
  let arguments = (ins Index:$task);
  let assemblyFormat = "`(` $task `)` attr-dict";
}

def FreeTaskOp : AiexOp<"dma_free_task"> {
  let summary = "Lets later tasks reuse a task's BDs, without waiting";
  let arguments = (ins Index:$task);
  let assemblyFormat = "`(` $task `)` attr-dict";
}

defvar InSequence = HasParent<"::tileproof::aie::RuntimeSequenceOp">;

def StartBdChainOp : AiexOp<"dma_start_bd_chain"> {
  let summary = "Makes a task of an `aie.bd_chain` and starts it";
  let arguments = (ins FlatSymbolRefAttr:$symbol, Variadic<AnyType>:$args,
      Index:$tile, ChannelDir:$direction, Int32:$channel, Flag<>:$issue_token,
      Int32OrZero:$repeat_count);
  let results = (outs Index:$result);
  let assemblyFormat = [{
    $symbol `(` $args `)` `:` custom<Types>(type($args)) `on` ` ` `(` $tile
    `,` $direction `,` $channel `)` attr-dict
  }];
}

def StartBdChainForOp : AiexOp<"dma_start_bd_chain_for"> {
  let summary = "As `aiex.dma_start_bd_chain`, on a named shim channel";
  let arguments = (ins FlatSymbolRefAttr:$symbol, Variadic<AnyType>:$args,
      FlatSymbolRefAttr:$alloc, Flag<>:$issue_token, Int32OrZero:$repeat_count);
  let results = (outs Index:$result);
  let assemblyFormat = [{
    $symbol `(` $args `)` `:` custom<Types>(type($args)) `for` $alloc attr-dict
  }];
}

defvar BdPoolArguments = (ins Int32:$column, Int32:$row,
    OptionalAttr<Int32>:$partition_begin, OptionalAttr<Int32>:$partition_end);

def BdPoolPopOp : AiexOp<"dma_bd_pool_pop"> {
  let summary = "Takes a BD's number from a tile's run-time free list";
  let description = [{
    `partition [0, 16)` gives the numbers that the list holds.
  }];
  let arguments = BdPoolArguments;
  let results = (outs I32:$bd_id);
  let assemblyFormat = [{
    `(` $column `,` $row `)` ``
    custom<Partition>($partition_begin, $partition_end) attr-dict `:`
    type($bd_id)
  }];
}

def BdPoolPushOp : AiexOp<"dma_bd_pool_push"> {
  let summary = "Returns a BD's number to a tile's run-time free list";
  let arguments = !con(BdPoolArguments, (ins I32:$bd_id));
  let assemblyFormat = [{
    `(` $column `,` $row `)` ``
    custom<Partition>($partition_begin, $partition_end) `bd_id` $bd_id attr-dict
    `:` type($bd_id)
  }];
}

def AssertBdFieldOp : AiexOp<"npu.assert_bd_field"> {
  let summary = "Refuses the dispatch unless a value is from 0 to `max`";
  let arguments = (ins I32:$value, Int32:$max);
  let assemblyFormat = "`(` $value `)` attr-dict `:` type($value)";
}

def AssertBdDivisibleOp : AiexOp<"npu.assert_bd_divisible"> {
  let summary = "Refuses the dispatch unless `divisor` divides a value";
  let description = "With `allow_unit`, 1 passes too.";
  let arguments = (ins I32:$value, Positive:$divisor, UnitAttr:$allow_unit);
  let assemblyFormat = "`(` $value `)` attr-dict `:` type($value)";
}

def ChannelResetOp : AiexOp<"dma_channel_reset"> {
  let summary = "Empties the queue of a core or mem tile's channel";
  let description = "Locks keep their values.";
  let arguments = (ins Index:$tile, ChannelDir:$direction, Natural:$channel);
  let assemblyFormat = "`(` $tile `,` $direction `,` $channel `)` attr-dict";
}

def ChannelResetForOp : AiexOp<"dma_channel_reset_for"> {
  let summary = "Resets a fifo's channels and locks, and restarts its chains";
  let arguments = (ins FlatSymbolRefAttr:$objfifo);
  let assemblyFormat = "`(` $objfifo `)` attr-dict";
}

def CoreResetOp : AiexOp<"core_reset"> {
  let summary = "Restarts a core's program";
  let arguments = (ins Index:$tile);
  let assemblyFormat = "`(` $tile `)` attr-dict";
}

def ConfigureOp : AiexOp<"configure", [InSequence, NoTerminator]> {
  let summary = "Loads another device of the module, then runs the body on it";
  let description = "Both devices are for the same chip.";
  let arguments = (ins FlatSymbolRefAttr:$symbol,
                       OptionalAttr<ExpandMode>:$expand_mode);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$symbol $body attr-dict";
}

def RunOp : AiexOp<"run", [HasParent<"ConfigureOp">]> {
  let summary = "Runs a sequence of the device that was just loaded";
  let arguments = (ins FlatSymbolRefAttr:$runtime_sequence_symbol,
                       Variadic<AnyType>:$args);
  let assemblyFormat = [{
    $runtime_sequence_symbol `(` $args `)` `:` custom<Types>(type($args))
    attr-dict
  }];
}
