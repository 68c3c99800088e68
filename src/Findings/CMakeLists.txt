tileproof_library(Findings
  SOURCES Finding.cpp JsonReport.cpp SourceText.cpp TextReport.cpp
  USES TileproofSupport LLVMSupport)
