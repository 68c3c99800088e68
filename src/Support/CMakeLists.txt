tileproof_library(Support SOURCES Wording.cpp)

# As an object: the sanitizers' own defaults would keep it from leaving an archive.
add_library(SanitizerOptions OBJECT SanitizerOptions.cpp)
target_compile_options(SanitizerOptions PRIVATE -fPIC)
if(TILEPROOF_SANITIZE)
  target_link_libraries(TileproofSupport INTERFACE $<TARGET_OBJECTS:SanitizerOptions>)
endif()
