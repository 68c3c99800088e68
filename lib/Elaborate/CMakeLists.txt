tileproof_library(Elaborate MLIR
  USES TileproofDialect TileproofSim TileproofTrace MLIRAffineToStandard MLIRAnalysis
       MLIRSCFToControlFlow MLIRTransformUtils)
tileproof_batch(TileproofElaborate
  Design.cpp Elaboration.cpp DeviceContext.cpp ResourceUsage.cpp Routes/Flows.cpp
  Routes/Routes.cpp Tiles/Addresses.cpp Tiles/Placement.cpp Tiles/Spilling.cpp
  Tiles/Storage.cpp Routes/ControlOverlay.cpp Routes/Cuts.cpp)
tileproof_batch(TileproofElaborate IN Cores Cores.cpp Inlining.cpp Loops.cpp Narrowings.cpp
  Releases.cpp)
tileproof_batch(TileproofElaborate
  Dma/Chains.cpp Dma/DmaPrograms.cpp Dma/Layout.cpp Dma/Rings.cpp Fifos/Endpoints.cpp
  Fifos/FifoDmas.cpp Fifos/FifoEnds.cpp Fifos/FifoLinks.cpp Fifos/FifoPools.cpp
  Fifos/Sharing.cpp)
tileproof_batch(TileproofElaborate IN Sequence
  EntryPoints.cpp Evaluator.cpp Parameters.cpp Reconfiguration.cpp RegisterSequence.cpp
  Sequence.cpp TaskQueues.cpp Tasks.cpp)
tileproof_batch(TileproofElaborate COLD IN Trace
  DesignTrace.cpp HostSetup.cpp TraceLowering.cpp Tracing.cpp)
