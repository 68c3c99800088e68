add_subdirectory(Html)

tileproof_library(Driver MLIR USES TileproofTransforms TileproofVisa MLIROptLib)
tileproof_batch(TileproofDriver COLD
  Answers.cpp Choosing.cpp OpSeverities.cpp Pipeline.cpp Session.cpp)
tileproof_batch(TileproofDriver COLD LoadedDesign.cpp ArgumentFiles.cpp Device.cpp)
tileproof_batch(TileproofDriver COLD OptPipeline.cpp Describe.cpp)
tileproof_batch(TileproofDriver COLD CaptureSummary.cpp Repeats.cpp SavedOptions.cpp)
tileproof_batch(TileproofDriver COLD IN Fixes
  Fixes.cpp Depths.cpp Draft.cpp Lengths.cpp LockValues.cpp OpText.cpp FixContext.cpp
  FixAttempts.cpp WaitPlaces.cpp)
tileproof_batch(TileproofDriver IN Html
  ArrayData.cpp ChainData.cpp Lanes.cpp Layouts.cpp MeasuredLanes.cpp Page.cpp PredictedLanes.cpp)
tileproof_batch(TileproofDriver COLD
  Html/ReportPage.cpp Profile/Depths.cpp Profile/Prediction.cpp Profile/Profiler.cpp)
tileproof_batch(TileproofDriver COLD
  Python/Origins.cpp Python/ProgramSources.cpp ForeignInstructions.cpp SavedCall.cpp)
tileproof_batch(TileproofDriver COLD Profile/Comparison.cpp)
tileproof_batch(TileproofDriver COLD IN Data
  Catalog.cpp CoverageFile.cpp DataJson.cpp DeviceData.cpp DumpFile.cpp Inspection.cpp)
tileproof_batch(TileproofDriver COLD IN Data Layouts.cpp WayBack.cpp)
tileproof_batch(TileproofDriver IN Data History.cpp Taps.cpp Tracer.cpp)
tileproof_batch(TileproofDriver IN Data
  Elements.cpp Expectation.cpp Mismatches.cpp Regions.cpp Relations.cpp)
add_dependencies(TileproofDriver PageParts)

# What users link, and what the programs that the command starts load.
add_library(tileproof-library SHARED)
tileproof_batch(tileproof-library COLD SharedLibrary.cpp Python/CApi.cpp Python/Captures.cpp
  Python/DataMethods.cpp Python/UnsyncedWrites.cpp)
tileproof_precompiled(tileproof-library MlirHeaders)
target_compile_definitions(tileproof-library PRIVATE TILEPROOF_VERSION="${PROJECT_VERSION}")
target_link_libraries(tileproof-library PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,TileproofDriver>)
# Its threads outlive any one Session, so it cannot be unloaded.
target_link_options(tileproof-library PRIVATE -Qunused-arguments LINKER:-z,nodelete
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(NOT TILEPROOF_SANITIZE)
  target_link_options(tileproof-library PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(tileproof-library PROPERTIES
  OUTPUT_NAME tileproof EXPORT_NAME library SOVERSION 0
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

target_compile_features(tileproof-library INTERFACE cxx_std_17)
install(TARGETS tileproof-library EXPORT tileproof LIBRARY DESTINATION lib
  INCLUDES DESTINATION include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/tileproof DESTINATION include)
