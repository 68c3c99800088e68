tileproof_library(Opt MLIR_HEADERS
  SOURCES FifoAccesses.cpp LowerFifos.cpp LowerTraces.cpp Opt.cpp Passes.cpp
          ValueNames.cpp
  USES TileproofFiles TileproofTraceDesign TileproofTransform MLIROptLib MLIRTransforms)
