add_subdirectory(Html)

tileproof_library(Driver MLIR USES TileproofTransforms TileproofVisa MLIROptLib)
tileproof_batch(TileproofDriver COLD
  Answers.cpp Choosing.cpp OpSeverities.cpp Pipeline.cpp Session.cpp)
tileproof_batch(TileproofDriver COLD LoadedDesign.cpp ArgumentFiles.cpp Device.cpp)
tileproof_batch(TileproofDriver COLD OptPipeline.cpp Describe.cpp)
tileproof_batch(TileproofDriver COLD IN Fixes
  Fixes.cpp Depths.cpp Draft.cpp Lengths.cpp LockValues.cpp OpText.cpp FixContext.cpp
  FixAttempts.cpp WaitPlaces.cpp)
tileproof_batch(TileproofDriver IN Html
  ArrayData.cpp Lanes.cpp MeasuredLanes.cpp Page.cpp PredictedLanes.cpp)
tileproof_batch(TileproofDriver COLD
  Html/ReportPage.cpp Profile/Depths.cpp Profile/Prediction.cpp Profile/Profiler.cpp)
add_dependencies(TileproofDriver PageParts)
