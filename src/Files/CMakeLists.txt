tileproof_library(Files
  SOURCES ArrayFile.cpp ArrayType.cpp InputFile.cpp Leftover.cpp NpyHeader.cpp OutputFiles.cpp
          TemporaryFolder.cpp
  USES TileproofSupport LLVMSupport)
