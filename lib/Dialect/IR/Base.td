// The two dialects, and the constraints that their ops share.

#ifndef TILEPROOF_DIALECT_IR_BASE_TD
#define TILEPROOF_DIALECT_IR_BASE_TD

// The bytecode of a release stores an op's attributes by their place. So an op
// that has been released gains no attribute here: see LaterAttributes.h.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def AieDialect : Dialect {
  let name = "aie";
  let cppNamespace = "::tileproof::aie";
  let summary = "An AI Engine array as it is configured";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let extraClassDeclaration = [{
    // The first two read old spellings, and are defined with them.
    std::optional<ParseOpHook>
    getParseOperationHook(::llvm::StringRef name) const override;
    ::mlir::Type parseType(::mlir::DialectAsmParser &parser) const override;
    void printType(::mlir::Type type,
                   ::mlir::DialectAsmPrinter &printer) const override;
    ::mlir::Attribute parseAttribute(::mlir::DialectAsmParser &parser,
                                     ::mlir::Type type) const override;
    void printAttribute(::mlir::Attribute attribute,
                        ::mlir::DialectAsmPrinter &printer) const override;

    // Each is defined beside the classes that it adds.
    void addAttributesAndTypes();
    void addTileOps();
    void addDmaOps();
    void addFifoOps();
    void addRouteOps();
    void addTraceOps();

    /// Those of the context's design. Set when it is read.
    ::tileproof::Compilers compilers;
  }];
}

def AiexDialect : Dialect {
  let name = "aiex";
  let cppNamespace = "::tileproof::aiex";
  let summary = "What the host does to an AI Engine array";
  let dependentDialects = ["::tileproof::aie::AieDialect"];
  let useDefaultTypePrinterParser = 1;
  let extraClassDeclaration = [{
    std::optional<ParseOpHook>
    getParseOperationHook(::llvm::StringRef name) const override;

    // Each is defined beside the classes that it adds.
    void addBlockFloatType();
    void addSequenceOps();
    void addRegisterOps();
    void addFirmwareOps();
    void addShorthandOps();
  }];
}

class AieOp<string mnemonic, list<Trait> traits = []>
    : Op<AieDialect, mnemonic, traits>;
class AiexOp<string mnemonic, list<Trait> traits = []>
    : Op<AiexDialect, mnemonic, traits>;

defvar InDevice = HasParent<"::tileproof::aie::DeviceOp">;
defvar EndsImplicitly =
    SingleBlockImplicitTerminator<"::tileproof::aie::EndOp">;

// MLIR's own integer attributes are read as unsigned; these keep their sign.
class SignedAttr<I type> : SignlessIntegerAttrBase<
    type, "an i" # type.bitwidth> {
  let returnType = "int" # type.bitwidth # "_t";
  let convertFromStorage = "static_cast<" # returnType # ">($_self.getInt())";
}
def Int8 : SignedAttr<I8>;
def Int32 : SignedAttr<I32>;
def Int64 : SignedAttr<I64>;
def Natural : ConfinedAttr<Int32, [IntMinValue<0>]> {
  let summary = "an i32 of 0 or more";
}
def Positive : ConfinedAttr<Int32, [IntMinValue<1>]> {
  let summary = "an i32 of 1 or more";
}
class Between<int least, int most>
    : ConfinedAttr<Int32, [IntMinValue<least>, IntMaxValue<most>]> {
  let summary = "an i32 from " # least # " to " # most;
}

class Flag<string initial = "false">
    : DefaultValuedOptionalAttr<BoolAttr, initial>;
def Int32OrZero : DefaultValuedOptionalAttr<Int32, "0">;
def Int64OrZero : DefaultValuedOptionalAttr<Int64, "0">;

// A number that the host works out when it runs the sequence.
defvar RunTimeNumber = AnySignlessIntegerOrIndex;

#endif
