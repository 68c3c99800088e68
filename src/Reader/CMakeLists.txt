tileproof_library(Reader MLIR_HEADERS
  SOURCES Context.cpp Reader.cpp TextLayer.cpp
  USES TileproofDialect TileproofFindings MLIRAffineDialect MLIRControlFlowDialect
       MLIRIndexDialect MLIRLLVMDialect MLIRMathDialect MLIRParser MLIRSCFDialect
       MLIRUBDialect MLIRVectorDialect)
