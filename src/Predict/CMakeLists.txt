tileproof_library(Predict MLIR_HEADERS
  SOURCES Depths.cpp DesignWorkload.cpp Prediction.cpp
  USES TileproofCheck TileproofTiming)
