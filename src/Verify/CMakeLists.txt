tileproof_library(Verify MLIR_HEADERS
  SOURCES AttributeNames.cpp Checker.cpp DescriptorRules.cpp Diagnostics.cpp
          DmaRules.cpp FifoRules.cpp LinkRules.cpp RegisterRules.cpp
          RouteRules.cpp SequenceRules.cpp Structure.cpp TileRules.cpp
          TraceRules.cpp Verify.cpp
  USES TileproofDialect TileproofFindings)
