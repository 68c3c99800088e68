add_subdirectory(Html)

tileproof_library(Driver MLIR USES TileproofTransforms)
tileproof_batch(TileproofDriver COLD IN Fixes
  Fixes.cpp Depths.cpp Draft.cpp Lengths.cpp LockValues.cpp OpText.cpp FixContext.cpp
  FixAttempts.cpp WaitPlaces.cpp)
tileproof_batch(TileproofDriver IN Html
  ArrayData.cpp Lanes.cpp MeasuredLanes.cpp Page.cpp PredictedLanes.cpp)
tileproof_batch(TileproofDriver COLD IN Profile Depths.cpp Prediction.cpp)
add_dependencies(TileproofDriver PageParts)
