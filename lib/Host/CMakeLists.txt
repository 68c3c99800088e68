add_subdirectory(Library)
add_subdirectory(XrtLibrary)

tileproof_library(Host MLIR USES TileproofDriver)
tileproof_batch(TileproofHost
  Board.cpp Clock.cpp Copies.cpp HostMemory.cpp SwitchConfig.cpp HostServer.cpp Timeouts.cpp)
tileproof_batch(TileproofHost COLD
  DesignInterface.cpp HostRun.cpp Program.cpp SetUp.cpp StatusReport.cpp TestProgram.cpp)
tileproof_batch(TileproofHost COLD IN Xrt Handover.cpp Kernels.cpp Launch.cpp MissingFiles.cpp)
# These run in the program's process, and so are linked into the shared library.
tileproof_batch(TileproofHost IN Xrt
  CachedMemory.cpp CallSite.cpp HostTransfers.cpp LoadedContext.cpp
  PageTraps.cpp Reporter.cpp SimulatedNpu.cpp)
if(TILEPROOF_SANITIZE)
  target_compile_definitions(TileproofHost PRIVATE
    TILEPROOF_SANITIZER_RUNTIME="${TILEPROOF_SANITIZER_RUNTIME}")
  target_link_libraries(tileproof-stand-ins PRIVATE GuestSanitizerOptions)
endif()
# By its file, as the target would bring the whole of Driver a second time.
target_link_libraries(tileproof-library PRIVATE $<TARGET_FILE:TileproofHost> LLVMSymbolize)
target_link_options(tileproof-library PRIVATE LINKER:--undefined=tileproofOpenNpu)
add_dependencies(tileproof-library TileproofHost)
