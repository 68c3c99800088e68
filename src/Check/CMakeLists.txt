tileproof_library(Check MLIR_HEADERS
  SOURCES AbstractBackend.cpp AbstractExecutor.cpp Check.cpp KnownMemory.cpp
          PostDominators.cpp Script.cpp Slice.cpp
  USES TileproofElaborate TileproofExplain)
