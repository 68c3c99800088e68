add_subdirectory(Library)

tileproof_library(Host MLIR USES TileproofDriver)
tileproof_batch(TileproofHost
  Board.cpp Clock.cpp Copies.cpp HostMemory.cpp SwitchConfig.cpp HostServer.cpp Timeouts.cpp)
tileproof_batch(TileproofHost COLD
  DesignInterface.cpp HostRun.cpp Program.cpp SetUp.cpp StatusReport.cpp)
