tileproof_library(Files
  SOURCES ArrayFile.cpp ArrayType.cpp ChildProcess.cpp InputFile.cpp Leftover.cpp NpyHeader.cpp
          OutputFiles.cpp TemporaryFolder.cpp
  USES TileproofSupport LLVMSupport)
