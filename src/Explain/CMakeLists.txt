tileproof_library(Explain
  SOURCES Amounts.cpp Causes.cpp Hang.cpp Instructions.cpp WaitNotes.cpp
  USES TileproofArray)
