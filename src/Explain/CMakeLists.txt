tileproof_library(Explain
  SOURCES Amounts.cpp Causes.cpp Hang.cpp WaitNotes.cpp
  USES TileproofArray)
