tileproof_library(TraceDesign MLIR_HEADERS
  SOURCES DesignTrace.cpp TraceLowering.cpp
  USES TileproofElaborate TileproofTrace)
