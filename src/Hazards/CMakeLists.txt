tileproof_library(Hazards HOT
  SOURCES Bounds.cpp Competition.cpp HappensBefore.cpp Hazards.cpp HostOrder.cpp
          Initialization.cpp Races.cpp RouteHazards.cpp Shadow.cpp
          TraceConflicts.cpp Watch.cpp
  USES TileproofExplain)
