tileproof_library(Elaborate MLIR_HEADERS
  SOURCES Addresses.cpp Chains.cpp Cores.cpp Design.cpp DmaPrograms.cpp
          Elaboration.cpp Endpoints.cpp Evaluator.cpp FifoDmas.cpp FifoEnds.cpp
          FifoLinks.cpp FifoPools.cpp Flows.cpp Inlining.cpp Layout.cpp Loops.cpp
          Parameters.cpp Placement.cpp Reconfiguration.cpp RegisterSequence.cpp
          Rings.cpp Routes.cpp Sequence.cpp Storage.cpp Tasks.cpp Tracing.cpp
  USES TileproofArray TileproofReader TileproofTraceDesign MLIRAffineToStandard MLIRAnalysis
       MLIRSCFToControlFlow MLIRTransformUtils)
