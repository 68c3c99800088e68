tileproof_library(TraceDesign MLIR_HEADERS
  SOURCES HostSetup.cpp TraceLowering.cpp
  USES TileproofDialect TileproofTrace)
