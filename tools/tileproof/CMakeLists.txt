tileproof_library(Tool MLIR
  USES TileproofDriver TileproofHost LLVMSupportLSP)
tileproof_batch(TileproofTool
  CheckCommand.cpp Command.cpp FilePlan.cpp Input.cpp Process.cpp Progress.cpp
  TraceCommand.cpp)
tileproof_batch(TileproofTool COLD
  ExplainCommand.cpp HostCommand.cpp Interruption.cpp Opt.cpp PassThrough.cpp
  RunCommand.cpp)
tileproof_batch(TileproofTool COLD XrtCommand.cpp)
tileproof_batch(TileproofTool COLD IN lsp
  Definitions.cpp Document.cpp Publication.cpp Runner.cpp Server.cpp TraceEvents.cpp)
tileproof_batch(TileproofTool COLD CompareCommand.cpp)
target_include_directories(TileproofTool PUBLIC .)

add_executable(tileproof)
# All that includes CLI11, which is slow to compile.
tileproof_batch(tileproof COLD
  Main.cpp DeviceOptions.cpp SharedOptions.cpp TraceOptions.cpp XrtOptions.cpp
  PythonCommand.cpp DataOptions.cpp RunOptions.cpp Help.cpp UsageErrors.cpp)
tileproof_precompiled(tileproof SupportHeaders)
target_compile_definitions(tileproof PRIVATE TILEPROOF_VERSION="${PROJECT_VERSION}")
target_link_libraries(tileproof PRIVATE TileproofTool)
# `tileproof host` links programs with it.
add_dependencies(tileproof tileproof-host)
install(TARGETS tileproof EXPORT tileproof)
