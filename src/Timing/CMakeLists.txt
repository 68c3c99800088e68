tileproof_library(Timing
  SOURCES Calibration.cpp Costs.cpp Figures.cpp ProfileReport.cpp Recording.cpp
          Signals.cpp Stopwatch.cpp
  USES TileproofExplain TileproofTrace)
