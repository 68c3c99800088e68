add_subdirectory(IR)

tileproof_library(Dialect MLIR
  USES TileproofDiagnostics TileproofTarget MLIRAffineDialect MLIRArithDialect
       MLIRBytecodeReader MLIRControlFlowDialect MLIRDLTIDialect MLIRFuncDialect
       MLIRIndexDialect MLIRLinalgDialect MLIRLLVMDialect MLIRMathDialect
       MLIRMemRefDialect MLIRParser MLIRPtrDialect MLIRSCFDialect MLIRTensorDialect
       MLIRUBDialect MLIRVectorDialect)
tileproof_batch(TileproofDialect IN IR
  Attributes.cpp Dialects.cpp Directives.cpp Queries.cpp
  LaterAttributes.cpp Unknown.cpp VectorDialects.cpp)
tileproof_batch(TileproofDialect IN IR
  BlockFloat.cpp DmaOps.cpp FifoOps.cpp SequenceOps.cpp TileOps.cpp)
tileproof_batch(TileproofDialect COLD IN IR
  FirmwareOps.cpp RegisterOps.cpp RouteOps.cpp ShorthandOps.cpp TraceOps.cpp)
tileproof_batch(TileproofDialect IN Spellings
  Downgrade.cpp OldNames.cpp Parsers.cpp Spelling.cpp Upgrade.cpp
  UpgradeFifos.cpp UpgradeNames.cpp UpgradeSequences.cpp Ages.cpp OldMeanings.cpp)
tileproof_batch(TileproofDialect IN Verify
  AttributeNames.cpp Checker.cpp Diagnostics.cpp Structure.cpp TileRules.cpp
  TraceRules.cpp Verify.cpp)
tileproof_batch(TileproofDialect IN Verify
  DescriptorRules.cpp DmaRules.cpp FifoRules.cpp LinkRules.cpp RegisterRules.cpp
  RouteRules.cpp SequenceRules.cpp)
tileproof_batch(TileproofDialect IN Reader
  BuildFolder.cpp Bytecode.cpp Context.cpp OpTable.cpp OtherFiles.cpp ParserCrash.cpp
  IreeWrappers.cpp Reader.cpp SourceNotes.cpp TextLayer.cpp)
