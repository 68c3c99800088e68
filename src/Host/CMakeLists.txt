tileproof_library(Host MLIR_HEADERS
  SOURCES Board.cpp Clock.cpp Copies.cpp DesignInterface.cpp HostMemory.cpp Patchboard.cpp
          Program.cpp Session.cpp SetUp.cpp StatusReport.cpp Timeouts.cpp
  USES TileproofRun TileproofStatus TileproofTiming)
