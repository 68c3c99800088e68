tileproof_library(Tool MLIR_HEADERS
  SOURCES CheckCommand.cpp Command.cpp Devices.cpp Progress.cpp RunCommand.cpp
          ExplainCommand.cpp OpWishes.cpp TraceCommand.cpp TraceOptions.cpp
  USES TileproofCheck TileproofRun TileproofTraceNames TileproofVisa)
target_sources(TileproofTool PRIVATE Input.cpp)
target_link_libraries(TileproofTool PUBLIC TileproofFit)

add_executable(tileproof Main.cpp)
target_compile_definitions(tileproof PRIVATE TILEPROOF_VERSION="${PROJECT_VERSION}")
target_link_libraries(tileproof PRIVATE TileproofTool)
