tileproof_library(Cure MLIR_HEADERS
  SOURCES Cure.cpp Depths.cpp Draft.cpp Lengths.cpp LockValues.cpp OpText.cpp
          Patient.cpp Trials.cpp WaitPlaces.cpp
  USES TileproofFit TileproofReader TileproofStandstill)
