add_subdirectory(Library)

tileproof_library(Host MLIR USES TileproofExec)
tileproof_batch(TileproofHost
  Board.cpp Clock.cpp Copies.cpp HostMemory.cpp SwitchConfig.cpp HostServer.cpp Timeouts.cpp)
tileproof_batch(TileproofHost COLD
  DesignInterface.cpp Program.cpp SetUp.cpp StatusReport.cpp)
