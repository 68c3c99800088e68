tileproof_library(Tool MLIR_HEADERS
  SOURCES CheckCommand.cpp Command.cpp Devices.cpp Progress.cpp RunCommand.cpp
          ExplainCommand.cpp OpWishes.cpp TraceCommand.cpp TraceOptions.cpp
          HostCommand.cpp Input.cpp PassThrough.cpp Process.cpp Profiler.cpp
          ReportPage.cpp
  USES TileproofPredict TileproofRun TileproofTraceNames TileproofVisa
       TileproofFit TileproofLsp TileproofOpt TileproofTransform
       TileproofCure TileproofHost TileproofReport)

add_executable(tileproof Main.cpp)
target_compile_definitions(tileproof PRIVATE TILEPROOF_VERSION="${PROJECT_VERSION}")
target_link_libraries(tileproof PRIVATE TileproofTool)
# `tileproof host` links programs with it.
add_dependencies(tileproof tileproof-host)
install(TARGETS tileproof EXPORT tileproof)
