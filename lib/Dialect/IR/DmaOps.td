// DMA programs: channels and their chains of BDs.

include "Dialect/IR/Attributes.td"

class DmaProgramOp<string mnemonic> : AieOp<mnemonic> {
  let description = [{
    The body starts each channel once, with `aie.dma_start` or `aie.dma`.
  }];
  let arguments = (ins Index:$tile);
  let results = (outs Index:$result);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "`(` $tile `)` $body attr-dict";
}

def MemOp : DmaProgramOp<"mem"> {
  let summary = "The DMA program of a core tile";
}
def MemTileDmaOp : DmaProgramOp<"memtile_dma"> {
  let summary = "The DMA program of a mem tile";
}
def ShimDmaOp : DmaProgramOp<"shim_dma"> {
  let summary = "The DMA program of a shim tile";
}

def DmaStartOp : AieOp<"dma_start", [Terminator,
    ParentOneOf<["MemOp", "MemTileDmaOp", "ShimDmaOp", "::mlir::func::FuncOp"]>]> {
  let summary = "Starts a channel on a chain of BDs";
  let description = [{
    `dest` is the block of the first BD, and `chain` starts the next
    channel or ends the program. The chain runs `repeat_count` more times after
    the first. In place of a number, `@endpoint` leaves the channel to an
    `aie.route_endpoint`.
  }];
  let arguments = (ins ChannelDir:$channel_dir,
      DefaultValuedOptionalAttr<Natural, "0">:$channel_index,
      OptionalAttr<FlatSymbolRefAttr>:$endpoint, Int32OrZero:$repeat_count,
      Int32OrZero:$pad_value, UnitAttr:$out_of_order);
  let results = (outs I1:$valid);
  let successors = (successor AnySuccessor:$dest, AnySuccessor:$chain);
  let assemblyFormat = [{
    `(` $channel_dir `,` custom<Channel>($channel_index, $endpoint) `,` $dest
    `,` $chain (`,` `repeat_count` `=` $repeat_count^)? `)` attr-dict
  }];
}

def DmaOp : AieOp<"dma", [NoTerminator,
    ParentOneOf<["MemOp", "MemTileDmaOp", "ShimDmaOp"]>]> {
  let summary = "Starts a channel on a list of BDs";
  let description = [{
    Each region is one BD. The last leads back to the first unless
    `loop = false`.
  }];
  let arguments = (ins ChannelDir:$channel_dir, Natural:$channel_index,
      Flag<"true">:$loop, Int32OrZero:$repeat_count,
      OptionalAttr<StrAttr>:$sym_name, Int32OrZero:$pad_value,
      UnitAttr:$out_of_order);
  let results = (outs I1:$valid);
  let regions = (region VariadicRegion<SizedRegion<1>>:$bds);
  let assemblyFormat = [{
    `(` $channel_dir `,` $channel_index `)` attr-dict ` ` `[` $bds `]`
  }];
}

def DmaBdOp : AieOp<"dma_bd", [AttrSizedOperandSegments]> {
  let summary = "A buffer descriptor (BD): what one transfer reads or writes";
  let description = [{
    ```mlir
    aie.dma_bd(%b : memref<64xi32> offset = 0 len = 16
               sizes = [2, 8] strides = [32, 1])
    ```

    Every clause is optional and counts elements, outermost dimension first.
    The offset defaults to 0 and the length to the whole buffer. `pad [...]`
    adds padding to each dimension. In a runtime sequence a number may be a
    value. The `aie.use_lock` ops of the same block belong to the BD.
  }];
  let arguments = (ins AnyRankedOrUnrankedMemRef:$buffer,
      Optional<RunTimeNumber>:$offset, Optional<RunTimeNumber>:$len,
      Variadic<RunTimeNumber>:$sizes, Variadic<RunTimeNumber>:$strides,
      Optional<I32>:$bd_id_val,
      OptionalAttr<Int32>:$static_offset, OptionalAttr<Int32>:$static_len,
      OptionalAttr<DenseI64ArrayAttr>:$static_sizes,
      OptionalAttr<DenseI64ArrayAttr>:$static_strides,
      OptionalAttr<PaddingsAttr>:$pad_dimensions, OptionalAttr<Int32>:$bd_id,
      OptionalAttr<Int32>:$next_bd_id, OptionalAttr<PacketInfoAttr>:$packet,
      Int32OrZero:$burst_length, OptionalAttr<IterationAttr>:$iteration,
      OptionalAttr<Int32>:$out_of_order_id,
      OptionalAttr<FlatSymbolRefAttr>:$offset_parameter,
      OptionalAttr<FlatSymbolRefAttr>:$length_parameter,
      OptionalAttr<Int32>:$length_unit,
      OptionalAttr<UI8Attr>:$offset_state_table_idx);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    /// 0 if none is given.
    ::mlir::OpFoldResult getMixedOffset();
    /// The whole buffer if none is given; null if that is not static either.
    ::mlir::OpFoldResult getMixedLength();
    /// Outermost first; both are empty for a linear transfer.
    ::llvm::SmallVector<::mlir::OpFoldResult> getMixedSizes();
    ::llvm::SmallVector<::mlir::OpFoldResult> getMixedStrides();
  }];
}

def DmaBdPacketOp : AieOp<"dma_bd_packet"> {
  let summary = "Gives the BD of its block a packet header";
  let arguments = (ins Int32:$packet_type, Int32:$packet_id);
  let assemblyFormat = "`(` $packet_type `,` $packet_id `)` attr-dict";
}

def NextBdOp : AieOp<"next_bd", [Terminator]> {
  let summary = "Goes on to the next BD";
  let description = [{
    A block that holds only `aie.end` ends the chain.
  }];
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = "$dest attr-dict";
}

def DmaPushQueueOp : AieOp<"dma_push_queue"> {
  let summary = "Has a core push a task on a channel of its own tile";
  let description = [{
    `aie.dma_push_queue(MM2S : 0) bd_id 3` names the first BD by its number,
    and `{bd_tag = 7 : i32}` by the `bd_tag` of an `aie.dma_bd`. The task runs
    `repeat_count` more times after the first. A full queue drops it. An
    `aie.dma_start` with `core_pushes` writes such BDs, and starts nothing.
  }];
  let arguments = (ins ChannelDir:$channel_dir, Natural:$channel_index,
      OptionalAttr<Natural>:$bd_id, OptionalAttr<Int32>:$bd_tag,
      Int32OrZero:$repeat_count, UnitAttr:$out_of_order);
  let assemblyFormat = [{
    `(` $channel_dir `:` $channel_index `)` (`bd_id` $bd_id^)? attr-dict
  }];
}

def DmaPollQueueOp : AieOp<"dma_poll_for_queue_space"> {
  let summary = "Makes a core wait for room in a queue of its own tile";
  let arguments = (ins ChannelDir:$channel_dir, Natural:$channel_index);
  let assemblyFormat = "`(` $channel_dir `:` $channel_index `)` attr-dict";
}

def BdChainOp : AieOp<"bd_chain", [Symbol]> {
  let summary = "A chain of BDs that takes its buffers as arguments";
  let description = [{
    `aiex.dma_start_bd_chain` makes a task of it.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region MinSizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

def ShimDmaAllocationOp : AieOp<"shim_dma_allocation", [InDevice, Symbol]> {
  let summary = "Names a shim tile's channel for the runtime sequence";
  let description = [{
    `aie.shim_dma_allocation @in(%shim, MM2S, 0)`; a packet header may follow
    the channel.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, Index:$tile,
      ChannelDir:$channel_dir, Int64:$channel_index, Flag<>:$plio,
      OptionalAttr<PacketInfoAttr>:$packet);
  let hasCustomAssemblyFormat = 1;
}
