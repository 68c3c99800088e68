tileproof_library(Target SOURCES Architecture.cpp Device.cpp USES TileproofSupport)
