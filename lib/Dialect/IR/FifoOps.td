// objectFIFOs, and the pools that they are lowered through.

include "Dialect/IR/Attributes.td"
include "Dialect/IR/Types.td"

def FifoDepth : AnyAttrOf<[Natural, ArrayAttr]>;
def InitialObjects : TypedArrayAttrBase<ElementsAttr, "a list of contents">;
def EndPorts : TypedArrayAttrBase<EndPortAttr, "a list of ports">;

def FifoOp : AieOp<"objectfifo", [InDevice, Symbol]> {
  let summary = "A queue of objects from one tile to one or more others";
  let description = [{
    ```mlir
    aie.objectfifo @in(%shim, {%a, %b}, 2 : i32)
        : !aie.objectfifo<memref<16xi32>>
    ```

    The depth is one number, or a list with the producer's and then each
    consumer's. `dimensionsToStream [...]` after the producer and
    `dimensionsFromStream [...]` after a consumer reorder the elements.
    `-> !aie.objectfifo<...>` gives the consumers smaller objects, and
    `= [dense<...>, ...]` fills the queue at the start. `repeat_count` is how
    often each object is sent in all.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, Index:$producerTile,
      Variadic<Index>:$consumerTiles, FifoDepth:$elemNumber,
      TypeAttrOf<FifoType>:$elemType,
      OptionalAttr<TypeAttrOf<FifoType>>:$consumerElemType,
      DimensionsAttr:$dimensionsToStream,
      DimensionListsAttr:$dimensionsFromStreamPerConsumer,
      OptionalAttr<TransportAttr>:$transport,
      OptionalAttr<EndPortAttr>:$prod_port, OptionalAttr<EndPorts>:$cons_ports,
      Flag<>:$plio, Flag<>:$disable_synchronization,
      OptionalAttr<Positive>:$repeat_count, OptionalAttr<Int32>:$iter_count,
      OptionalAttr<InitialObjects>:$initValues,
      OptionalAttr<PaddingsAttr>:$padDimensions, Int32OrZero:$padValue);
  let assemblyFormat = [{
    $sym_name `(` custom<Producer>($producerTile, $dimensionsToStream) `,`
    custom<Consumers>($consumerTiles, $dimensionsFromStreamPerConsumer) `,`
    $elemNumber `)` attr-dict `:` $elemType (`->` $consumerElemType^)?
    (`=` $initValues^)?
  }];
  let extraClassDeclaration = [{
    /// The type of the producer's objects.
    ::mlir::MemRefType getObjectType();
    /// The type of the consumers' objects; most often the same.
    ::mlir::MemRefType getConsumerObjectType();
    /// Whether each end has a depth of its own.
    bool hasDepthList();
    /// End 0 is the producer, and end 1 + i is consumer i.
    int64_t getDepth(unsigned end);
    /// The port that is asked for at an end, numbered as above; may be null.
    EndPortAttr getEndPort(unsigned end);
    /// Whether that is a core's own stream port.
    bool isStreamEnd(unsigned end);
    /// Outermost first; empty if that consumer stores elements in order.
    ::llvm::ArrayRef<DimensionAttr> getDimensionsFromStream(unsigned consumer);
    TransportMode getTransportMode();
    /// Null unless the fifo is packet-switched.
    PacketInfoAttr getPacket();
  }];
}

def FifoLinkOp : AieOp<"objectfifo.link", [InDevice]> {
  let summary = "Passes objects from fifos to fifos on the tile they share";
  let description = [{
    `aie.objectfifo.link [@in] -> [@a, @b] ([] [0, 16])` distributes, and
    several inputs with offsets in the first list join. Offsets count elements.
    With `mode = #aie.link_mode<time>` whole objects take turns instead.
  }];
  let arguments = (ins FlatSymbolRefArrayAttr:$fifoIns,
      FlatSymbolRefArrayAttr:$fifoOuts, I64ArrayAttr:$src_offsets,
      I64ArrayAttr:$dst_offsets, OptionalAttr<LinkModeAttr>:$mode);
  let assemblyFormat = [{
    $fifoIns `->` $fifoOuts `(` custom<LinkOffsets>($src_offsets, $dst_offsets)
    `)` attr-dict
  }];
  let extraClassDeclaration = [{
    ::llvm::SmallVector<int64_t> getJoinOffsets();
    ::llvm::SmallVector<int64_t> getDistributeOffsets();
    bool isTimeShared() { return getMode() == LinkMode::Time; }
  }];
}

def FifoAllocateOp : AieOp<"objectfifo.allocate", [InDevice]> {
  let summary = "Puts a fifo's objects in the memory of another tile";
  let arguments = (ins FlatSymbolRefAttr:$objFifo_name, Index:$delegateTile);
  let assemblyFormat = "$objFifo_name `(` $delegateTile `)` attr-dict";
}

def FifoExternalBuffersOp
    : AieOp<"objectfifo.register_external_buffers", [InDevice]> {
  let summary = "Gives a fifo's shim end its buffers in the host's memory";
  let arguments = (ins FlatSymbolRefAttr:$objFifo_name, Index:$tile,
                       Variadic<AnyMemRef>:$externalBuffers);
  let assemblyFormat = [{
    attr-dict $objFifo_name `(` $tile `,` `{` $externalBuffers `}` `)` `:`
    `(` type($externalBuffers) `)`
  }];
}

def FifoAcquireOp : AieOp<"objectfifo.acquire"> {
  let summary = "Waits until the core holds so many objects of a fifo";
  let description = [{
    `%a, %b = aie.objectfifo.acquire @in(Consume, 2) : memref<8xi32>,
    memref<8xi32>`. The count is the total held, not how many more; the results
    are those objects, oldest first. A core endpoint takes no port.
  }];
  let arguments = (ins FlatSymbolRefAttr:$objFifo_name,
                       OptionalAttr<FifoPort>:$port, Positive:$size);
  let results = (outs Variadic<AnyMemRef>:$objects);
  let assemblyFormat = [{
    attr-dict $objFifo_name `(` custom<PortPrefix>($port) `` $size `)` `:`
    type($objects)
  }];
}

def FifoReleaseOp : AieOp<"objectfifo.release"> {
  let summary = "Hands on the oldest objects that the core holds";
  let arguments = (ins FlatSymbolRefAttr:$objFifo_name,
                       OptionalAttr<FifoPort>:$port, Positive:$size);
  let assemblyFormat = [{
    attr-dict $objFifo_name `(` custom<PortPrefix>($port) `` $size `)`
  }];
}

def FifoRegisterProcessOp : AieOp<"objectfifo.register_process"> {
  let summary = "Has the compiler write a core's loop around a function";
  let description = "mlir-aie removed this op in July 2026.";
  let arguments = (ins FifoPort:$port, FlatSymbolRefAttr:$objFifo_name,
      I32Tensor:$acquirePatternTensor, I32Tensor:$releasePatternTensor,
      FlatSymbolRefAttr:$callee, Index:$length);
  let assemblyFormat = [{
    attr-dict $objFifo_name `(` $port `,`
    $acquirePatternTensor `:` type($acquirePatternTensor) `,`
    $releasePatternTensor `:` type($releasePatternTensor) `,` $callee `,`
    $length `)`
  }];
}

def FifoRearmBindingOp : AieOp<"objectfifo_rearm_binding",
    [AttrSizedOperandSegments, InDevice, Symbol]> {
  let summary = "The channels and locks of a lowered fifo, for a reset";
  let description = [{
    Each list has one entry for each channel, or for each lock.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, Variadic<Index>:$channel_tiles,
      Variadic<Index>:$locks, DenseI32ArrayAttr:$channel_dirs,
      DenseI32ArrayAttr:$channel_indices, DenseI32ArrayAttr:$lock_inits,
      OptionalAttr<DenseI32ArrayAttr>:$head_bd_ids,
      OptionalAttr<DenseI32ArrayAttr>:$repeat_counts);
  let assemblyFormat = [{
    $sym_name `channels` `(` ($channel_tiles^ `:` type($channel_tiles))? `)`
    `locks` `(` ($locks^ `:` type($locks))? `)` attr-dict
  }];
}

def PoolOp : AieOp<"objectfifo.pool",
    [InDevice, NoTerminator, SingleBlock, Symbol, SymbolTable]> {
  let summary = "A ring of objects on one tile, which endpoints fill and drain";
  let description = [{
    The body lists the segments of each object, by rising offset.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, Index:$tile, Natural:$depth,
      TypeAttrOf<AnyStaticShapeMemRef>:$elemType,
      OptionalAttr<FlatSymbolRefArrayAttr>:$buffers,
      OptionalAttr<FlatSymbolRefArrayAttr>:$locks,
      OptionalAttr<Int32>:$repeatCount, Flag<>:$disableSynchronization,
      OptionalAttr<StrAttr>:$fifoName, OptionalAttr<InitialObjects>:$initValues);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    $sym_name `(` $tile `)` attr-dict `:` $elemType custom<Segments>($body)
  }];
}

def SegmentOp : AieOp<"objectfifo.segment", [HasParent<"PoolOp">, Symbol]> {
  let summary = "A range of each object of a pool, with locks of its own";
  let arguments = (ins SymbolNameAttr:$sym_name, Natural:$offset, Natural:$size,
      OptionalAttr<FlatSymbolRefAttr>:$produceLock,
      OptionalAttr<FlatSymbolRefAttr>:$consumeLock);
  let assemblyFormat = "$sym_name attr-dict";
}

class PoolEndpointOp<string mnemonic, dag more = (ins)>
    : AieOp<mnemonic, [InDevice, Symbol]> {
  let arguments = !con((ins SymbolNameAttr:$sym_name, Index:$tile,
      PoolRole:$role, FlatSymbolRefAttr:$pool, OptionalAttr<AnyAttr>:$segments),
      more);
  let assemblyFormat = "$sym_name `(` $tile `)` $role $pool attr-dict";
}
def CoreEndpointOp : PoolEndpointOp<"objectfifo.core_endpoint"> {
  let summary = "The name under which a core acquires a pool's objects";
}
def DmaEndpointOp : PoolEndpointOp<"objectfifo.dma_endpoint", (ins
    OptionalAttr<Int32>:$channelIndex,
    OptionalAttr<DimensionListsAttr>:$dimensions,
    OptionalAttr<PaddingListsAttr>:$padDimensions, Int32OrZero:$padValue,
    OptionalAttr<Int32>:$iterCount, OptionalAttr<PacketInfoAttr>:$packet,
    OptionalAttr<StrAttr>:$fifoName,
    OptionalAttr<FlatSymbolRefArrayAttr>:$dispatch)> {
  let summary = "A DMA channel that fills or drains a pool";
}
