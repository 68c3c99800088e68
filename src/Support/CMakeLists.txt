tileproof_library(Support SOURCES Wording.cpp)
