// Programs for CERT, the microcontroller that runs a sequence on newer chips.
// They are read and verified, and not followed.

include "Dialect/IR/Attributes.td"

class CertBlockOp<string mnemonic, list<Trait> traits = []>
    : AiexOp<"cert." # mnemonic, traits # [EndsImplicitly]> {
  let regions = (region SizedRegion<1>:$body);
}
class CertStepOp<string mnemonic>
    : AiexOp<"cert." # mnemonic, [HasParent<"CertJobOp">]>;

def CertGroupOp : CertBlockOp<"attach_to_group"> {
  let summary = "The jobs of one microcontroller";
  let arguments = (ins Int32:$group_id);
  let assemblyFormat = "`(` $group_id `)` $body attr-dict";
}

def CertSectionOp : CertBlockOp<"section", [Symbol]> {
  let summary = "Named code that a load or a preemption runs";
  let arguments = (ins SymbolNameAttr:$sym_name);
  let assemblyFormat = "$sym_name $body attr-dict";
}

def CertPageOp : CertBlockOp<"page"> {
  let summary = "Jobs that are loaded together";
  let assemblyFormat = "$body attr-dict";
}

def CertJobOp : CertBlockOp<"job"> {
  let summary = "Steps that run in order";
  let arguments = (ins Int32:$job_id);
  let assemblyFormat = "`(` $job_id `)` $body attr-dict";
}

def CertDmaChainOp : CertBlockOp<"uc_dma_chain"> {
  let summary = "A chain of BDs for the microcontroller's own DMA";
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name);
  let assemblyFormat = "($sym_name^)? $body attr-dict";
}

def CertDmaBdOp : AiexOp<"cert.uc_dma_bd", [HasParent<"CertDmaChainOp">]> {
  let summary = "Copies a global's words to an address of the array";
  let arguments = (ins FlatSymbolRefAttr:$remote_address, Int32:$local_address,
                       Int32:$length, BoolAttr:$next_bd);
  let assemblyFormat = [{
    $remote_address `,` $local_address `,` $length `,` $next_bd attr-dict
  }];
}

def CertDmaWriteOp : CertStepOp<"uc_dma_write_des_sync"> {
  let summary = "Runs a chain of BDs and waits for it";
  let arguments = (ins FlatSymbolRefAttr:$symbol);
  let assemblyFormat = "`(` $symbol `)` attr-dict";
}

def CertWrite32Op : CertStepOp<"write32"> {
  let summary = "Writes a word";
  let arguments = (ins UI32Attr:$address, UI32Attr:$value);
  let assemblyFormat = "`(` $address `,` $value `)` attr-dict";
}

def CertMaskWrite32Op : CertStepOp<"maskwrite32"> {
  let summary = "Writes the bits of a word that a mask selects";
  let arguments = (ins UI32Attr:$address, UI32Attr:$mask, UI32Attr:$value);
  let assemblyFormat = "`(` $address `,` $mask `,` $value `)` attr-dict";
}

def CertApplyOffsetOp : CertStepOp<"apply_offset_57"> {
  let summary = "Adds a host buffer's address to shim BDs in a global";
  let arguments = (ins FlatSymbolRefAttr:$symbol, I16Attr:$num_entries,
                       I16Attr:$offset);
  let assemblyFormat = "`(` $symbol `,` $num_entries `,` $offset `)` attr-dict";
}

def CertWaitTokensOp : CertStepOp<"wait_tcts"> {
  let summary = "Waits for so many TCTs from a channel";
  let arguments = (ins Int32:$tile_id, Int32:$channel_id, Int32:$target_tcts);
  let assemblyFormat = [{
    `(` $tile_id `,` $channel_id `,` $target_tcts `)` attr-dict
  }];
}

def CertLocalBarrierOp : CertStepOp<"local_barrier"> {
  let summary = "Waits for other jobs of the same microcontroller";
  let arguments = (ins Int32:$local_barrier_id, Int32:$num_participants);
  let assemblyFormat = [{
    `(` $local_barrier_id `,` $num_participants `)` attr-dict
  }];
}

def CertRemoteBarrierOp : CertStepOp<"remote_barrier"> {
  let summary = "Waits for jobs of other microcontrollers";
  let arguments = (ins Int32:$remote_barrier_id, Int32:$party_mask);
  let assemblyFormat = "`(` $remote_barrier_id `,` $party_mask `)` attr-dict";
}

def CertPreemptOp : CertStepOp<"preempt"> {
  let summary = "A point of preemption, with the code that saves and restores";
  let arguments = (ins Int32:$id, FlatSymbolRefAttr:$save_section,
                       FlatSymbolRefAttr:$restore_section);
  let assemblyFormat = [{
    `(` $id `,` $save_section `,` $restore_section `)` attr-dict
  }];
}

def CertLoadPdiOp : CertStepOp<"load_pdi"> {
  let summary = "Runs the section that configures the array";
  let arguments = (ins UI32Attr:$pdi_id, FlatSymbolRefAttr:$symbol);
  let assemblyFormat = "`(` $pdi_id `,` $symbol `)` attr-dict";
}

def CertNopOp : AiexOp<"cert.nop"> {
  let summary = "Does nothing";
  let assemblyFormat = "attr-dict";
}
