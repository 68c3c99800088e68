tileproof_library(TraceNames MLIR_HEADERS
  SOURCES DesignTrace.cpp
  USES TileproofElaborate TileproofTraceDesign)
