// objectFIFOs, and the pools that they are lowered through.

include "Dialect/Attributes.td"
include "Dialect/Types.td"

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
