tileproof_library(Fit MLIR_HEADERS
  SOURCES Channels.cpp FifoUse.cpp Fit.cpp Survey.cpp TaskNumbers.cpp
  USES TileproofElaborate)
