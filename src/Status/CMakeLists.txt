tileproof_library(Status
  SOURCES Clearing.cpp CoreStatus.cpp DmaStatus.cpp TileAccess.cpp
  USES TileproofTarget)
target_include_directories(TileproofStatus PUBLIC ${PROJECT_SOURCE_DIR}/runtime/host)
