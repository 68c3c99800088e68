tileproof_library(Check MLIR_HEADERS HOT
  SOURCES AbstractBackend.cpp AbstractExecutor.cpp Attempt.cpp Causes.cpp Check.cpp
          Footprints.cpp KnownMemory.cpp MemoryUses.cpp Orders.cpp
          PostDominators.cpp Script.cpp Slice.cpp Slopes.cpp
  USES TileproofElaborate TileproofHazards)
