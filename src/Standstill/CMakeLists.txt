tileproof_library(Standstill MLIR_HEADERS SOURCES Standstill.cpp USES TileproofCheck)
