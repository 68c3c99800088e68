tileproof_library(Lsp MLIR_HEADERS
  SOURCES Definitions.cpp Describe.cpp Document.cpp Publication.cpp Runner.cpp
          Server.cpp TraceEvents.cpp
  USES TileproofFit TileproofTrace TileproofVisa LLVMSupportLSP)
