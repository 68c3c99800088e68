tileproof_library(Files
  SOURCES ArrayFile.cpp ArrayType.cpp InputFile.cpp NpyHeader.cpp OutputFiles.cpp
  USES TileproofSupport LLVMSupport)
