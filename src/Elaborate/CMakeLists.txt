tileproof_library(Elaborate MLIR_HEADERS
  SOURCES Addresses.cpp Chains.cpp Cores.cpp Design.cpp DmaPrograms.cpp
          Elaboration.cpp Evaluator.cpp FifoDmas.cpp FifoEnds.cpp FifoPools.cpp
          Inlining.cpp Layout.cpp Loops.cpp Placement.cpp Routes.cpp Sequence.cpp
          Storage.cpp SwitchGraph.cpp Tasks.cpp
  USES TileproofArray TileproofReader MLIRAffineToStandard MLIRAnalysis
       MLIRSCFToControlFlow MLIRTransformUtils)
