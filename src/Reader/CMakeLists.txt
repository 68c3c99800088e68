tileproof_library(Reader MLIR_HEADERS
  SOURCES BuildFolder.cpp Bytecode.cpp Context.cpp OtherFiles.cpp
          ParserCrash.cpp Reader.cpp SourceNotes.cpp TextLayer.cpp
  USES TileproofDialect TileproofFindings TileproofVerify MLIRAffineDialect
       MLIRBytecodeReader MLIRControlFlowDialect MLIRDLTIDialect MLIRIndexDialect
       MLIRLinalgDialect MLIRLLVMDialect MLIRMathDialect MLIRParser
       MLIRPtrDialect MLIRSCFDialect MLIRTensorDialect MLIRUBDialect
       MLIRVectorDialect)
