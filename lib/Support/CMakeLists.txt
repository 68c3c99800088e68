tileproof_library(Support USES LLVMSupport)
tileproof_batch(TileproofSupport CrashGuard.cpp Wording.cpp)
tileproof_batch(TileproofSupport IN Files
  ArrayFile.cpp ArrayType.cpp ChildProcess.cpp InputFile.cpp Installation.cpp
  RemoveOnExit.cpp NpyHeader.cpp OutputFiles.cpp TemporaryFolder.cpp)

# As an object: the sanitizers' own defaults would keep it from leaving an archive.
add_library(SanitizerOptions OBJECT SanitizerOptions.cpp)
target_compile_options(SanitizerOptions PRIVATE -fvisibility=default)
if(TILEPROOF_SANITIZE)
  target_link_libraries(TileproofSupport INTERFACE $<TARGET_OBJECTS:SanitizerOptions>)
  add_library(GuestSanitizerOptions OBJECT SanitizerOptions.cpp)
  target_compile_options(GuestSanitizerOptions PRIVATE -fvisibility=default -fno-sanitize=all)
  target_compile_definitions(GuestSanitizerOptions PRIVATE TILEPROOF_IS_GUEST)
endif()
