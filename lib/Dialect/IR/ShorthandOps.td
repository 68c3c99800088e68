// Experimental ops that passes of mlir-aie expand into flows, locks and DMA
// programs. They are read and verified, and not followed.

include "Dialect/IR/Attributes.td"

class FanOutOp<string mnemonic> : AiexOp<mnemonic, [EndsImplicitly]> {
  let arguments = (ins Index:$tile, WireBundle:$bundle, Int32:$channel);
  let regions = (region SizedRegion<1>:$ports);
  let assemblyFormat = [{
    `(` $tile `,` custom<Port>($bundle, $channel) `)` $ports attr-dict
  }];
}
class FanOutDestOp<string mnemonic, string parent>
    : AiexOp<mnemonic, [HasParent<parent>]> {
  let arguments = (ins Index:$tile, WireBundle:$bundle, Int32:$channel);
  let assemblyFormat = [{
    `<` $tile `,` custom<Port>($bundle, $channel) `>` attr-dict
  }];
}

def MulticastOp : FanOutOp<"multicast"> {
  let summary = "Flows from one port to each port in the body";
}
def MultiDestOp : FanOutDestOp<"multi_dest", "MulticastOp"> {
  let summary = "A destination of a multicast";
}

def BroadcastPacketOp : FanOutOp<"broadcast_packet"> {
  let summary = "Packet flows from one port, one for each id in the body";
}
def BroadcastIdOp : AiexOp<"bp_id", [EndsImplicitly]> {
  let summary = "The destinations of the packets with one id";
  let arguments = (ins Int8:$ID);
  let regions = (region SizedRegion<1>:$ports);
  let assemblyFormat = "`(` $ID `)` $ports attr-dict";
}
def BroadcastDestOp : FanOutDestOp<"bp_dest", "BroadcastIdOp"> {
  let summary = "A destination of packets";
}

def TokenOp : AiexOp<"token", [Symbol]> {
  let summary = "A counter that orders work, from which locks are derived";
  let arguments = (ins Int32:$value, SymbolNameAttr:$sym_name);
  let assemblyFormat = "`(` $value `)` attr-dict";
}

def UseTokenOp : AiexOp<"useToken"> {
  let summary = "Waits for a token to have a value, or gives it one";
  let arguments = (ins FlatSymbolRefAttr:$tokenName, Int32:$value,
                       LockAction:$action);
  let assemblyFormat = "$tokenName `(` $action `,` $value `)` attr-dict";
}

def MemcpyOp : AiexOp<"memcpy"> {
  let summary = "Copies between two tiles' buffers, ordered by a token";
  let arguments = (ins FlatSymbolRefAttr:$tokenName, Int32:$acqValue,
      Int32:$relValue, Index:$srcTile, AnyMemRef:$srcBuf, Int32:$srcOffset,
      Int32:$srcLen, Index:$dstTile, AnyMemRef:$dstBuf, Int32:$dstOffset,
      Int32:$dstLen);
  let assemblyFormat = [{
    $tokenName `(` $acqValue `,` $relValue `)`
    `(` $srcTile `:` `<` $srcBuf `,` $srcOffset `,` $srcLen `>` `,`
    $dstTile `:` `<` $dstBuf `,` $dstOffset `,` $dstLen `>` `)` attr-dict `:`
    `(` type($srcBuf) `,` type($dstBuf) `)`
  }];
}

let description = "mlir-aie removed this op in July 2026." in {
def GetTileOp : AiexOp<"getTile"> {
  let summary = "The tile at a computed column and row";
  let arguments = (ins Index:$col, Index:$row);
  let results = (outs Index:$result);
  let assemblyFormat = "`(` $col `,` $row `)` attr-dict";
}

defvar TwoPorts = (ins Index:$source, WireBundle:$sourceBundle,
    Int32:$sourceChannel, Index:$dest, WireBundle:$destBundle,
    Int32:$destChannel);

def ConnectionOp : AiexOp<"connection"> {
  let summary = "A flow between computed tiles";
  let arguments = TwoPorts;
  let assemblyFormat = [{
    `(` $source `,` custom<Port>($sourceBundle, $sourceChannel) `,`
    $dest `,` custom<Port>($destBundle, $destChannel) `)` attr-dict
  }];
}

def HerdOp : AiexOp<"herd"> {
  let summary = "A rectangle of tiles";
  let arguments = (ins Int32:$width, Int32:$height);
  let results = (outs Index:$result);
  let assemblyFormat = "`[` $width `]` `[` $height `]` attr-dict";
}

def PlaceOp : AiexOp<"place"> {
  let summary = "Places one herd relative to another";
  let arguments = (ins Index:$sourceHerd, Index:$destHerd, Int32:$distX,
                       Int32:$distY);
  let assemblyFormat = [{
    `(` $sourceHerd `,` $destHerd `,` $distX `,` $distY `)` attr-dict
  }];
}

def IterOp : AiexOp<"iter"> {
  let summary = "A range of a herd's columns or rows";
  let arguments = (ins Int32:$start, Int32:$end, Int32:$stride);
  let results = (outs Index:$result);
  let assemblyFormat = "`(` $start `,` $end `,` $stride `)` attr-dict";
}

def SelectOp : AiexOp<"select"> {
  let summary = "The tiles of a herd that two ranges pick";
  let arguments = (ins Index:$startHerd, Index:$iterX, Index:$iterY);
  let results = (outs Index:$result);
  let assemblyFormat = "`(` $startHerd `,` $iterX `,` $iterY `)` attr-dict";
}

def HerdRouteOp : AiexOp<"route"> {
  let summary = "Flows from each tile of one selection to its like in another";
  let arguments = TwoPorts;
  let assemblyFormat = [{
    `(` `<` $source `,` custom<Port>($sourceBundle, $sourceChannel) `>` `,`
    `<` $dest `,` custom<Port>($destBundle, $destChannel) `>` `)` attr-dict
  }];
}
}
