// What tileproof adds to MLIR's transform dialect: the normal forms of LLVM 23,
// under its spellings, and ops that ask the checker.

include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// An extension cannot add attributes to the transform dialect.
def FormsDialect : Dialect {
  let name = "tileproof";
  let cppNamespace = "::tileproof::transform";
  let summary = "The normal forms of designs";
  let useDefaultAttributePrinterParser = 1;
}

// No class is made of it; it puts ours in our namespace.
def ExtendedDialect : Dialect {
  let name = "transform";
  let cppNamespace = "::tileproof::transform";
}

def NormalFormAttrInterface : AttrInterface<"NormalFormAttrInterface"> {
  let cppNamespace = "::tileproof::transform";
  let description = "An attribute that names a property of payload IR.";
  let methods = [InterfaceMethod<
      "Fails, silenceably, at each op in `op` that lacks the property.",
      "::mlir::DiagnosedSilenceableFailure", "checkOperation",
      (ins "::mlir::Operation *":$op)>];
}

def NormalFormCheckedOpInterface : OpInterface<"NormalFormCheckedOpInterface"> {
  let cppNamespace = "::tileproof::transform";
  let description = "An op whose verifier guarantees some normal forms.";
  let methods = [InterfaceMethod<
      "Appends those forms.", "void", "getCheckedNormalForms",
      (ins "::llvm::SmallVectorImpl<NormalFormAttrInterface> &":$forms)>];
}

def NormalizedOpType : TypeDef<ExtendedDialect, "NormalizedOp",
    [DeclareTypeInterfaceMethods<TransformHandleTypeInterface>]> {
  let mnemonic = "normalized_op";
  let summary = "A handle of ops that are in all the listed forms";
  let parameters = (ins ArrayRefParameter<"NormalFormAttrInterface">:$forms);
  let assemblyFormat = "`<` $forms `>`";
  let genVerifyDecl = 1;
}

def PayloadOp : Op<ExtendedDialect, "payload",
    [NoRegionArguments, NoTerminator, OpAsmOpInterface, SingleBlock,
     DeclareOpInterfaceMethods<NormalFormCheckedOpInterface>]> {
  let summary = "Holds payload IR, which its verifier keeps in some forms";
  let arguments = (ins DefaultValuedAttr<ArrayAttr, "{}">:$normal_forms);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "attr-dict-with-keyword $body";
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    static ::llvm::StringRef getDefaultDialect() { return "builtin"; }
  }];
}

class ScriptOp<string mnemonic, list<Trait> traits = []>
    : Op<ExtendedDialect, "tileproof." # mnemonic, traits # [MatchOpInterface,
          DeclareOpInterfaceMethods<TransformOpInterface>,
          DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;

def MeasureOp : ScriptOp<"measure"> {
  let summary = "Gives one of the checker's facts for each op of a handle";
  let description = [{
    It fails, silenceably, on an op that has no such fact and in a design that
    does not fit.
  }];
  let arguments = (ins StrAttr:$fact, TransformHandleTypeInterface:$target);
  let results = (outs TransformParamTypeInterface:$result);
  let assemblyFormat = [{
    $fact `of` $target attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def ReportOp : ScriptOp<"report"> {
  let summary = "Reports a finding at each op of a handle, and goes on";
  let description = [{
    Each `{}` of the message stands for the next parameter, which has one value
    in all or one for each op.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target, StrAttr:$message,
      Variadic<TransformParamTypeInterface>:$values, UnitAttr:$warning);
  let assemblyFormat = [{
    (`warning` $warning^)? $message (`(` $values^ `)`)? `at` $target attr-dict
    `:` type($target) (`,` type($values)^)?
  }];
  let hasVerifier = 1;
}

class Form<string name, string spelling, string meaning>
    : AttrDef<FormsDialect, name,
              [DeclareAttrInterfaceMethods<NormalFormAttrInterface>]> {
  let mnemonic = spelling;
  let summary = meaning;
}

def FifoFreeAttr : Form<"FifoFree", "fifo_free", "No objectFIFO is left">;
def PlacedAttr : Form<"Placed", "placed", "No tile is logical">;
def RoutedAttr : Form<"Routed", "routed", "Switches carry every stream">;
def AddressedAttr : Form<"Addressed", "addressed", "Every buffer has an address">;
def FitsAttr : Form<"Fits", "fits", "A compiler would refuse nothing">;
def DeadlockFreeAttr
    : Form<"DeadlockFree", "deadlock_free", "The sequence finishes">;
