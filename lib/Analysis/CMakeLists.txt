tileproof_library(Analysis USES TileproofSim TileproofTrace)
tileproof_batch(TileproofAnalysis COLD IN Hangs
  Amounts.cpp Causes.cpp Hang.cpp Instructions.cpp WaitGraph.cpp WaitNotes.cpp)
tileproof_batch(TileproofAnalysis HOT IN Hazards
  Bounds.cpp Competition.cpp Coverage.cpp Hazards.cpp HostOrder.cpp Leftovers.cpp
  RouteHazards.cpp
  TraceConflicts.cpp)
tileproof_batch(TileproofAnalysis HOT IN Hazards
  HappensBefore.cpp Initialization.cpp RaceReports.cpp Races.cpp Shadow.cpp Watch.cpp)
tileproof_batch(TileproofAnalysis IN Hazards HostActions.cpp OpenLocks.cpp TraceUnits.cpp)
tileproof_batch(TileproofAnalysis IN Hazards/Witness
  Activities.cpp FlowLog.cpp Plausibility.cpp Propagation.cpp TaintMap.cpp Witnesses.cpp
  ../KernelEffects.cpp)
tileproof_batch(TileproofAnalysis IN Search Attempt.cpp Causes.cpp Check.cpp Orders.cpp Sequences.cpp)
tileproof_batch(TileproofAnalysis IN Timing Costs.cpp Signals.cpp TimingModel.cpp)
tileproof_batch(TileproofAnalysis IN Timing
  Calibration.cpp Figures.cpp ProfileReport.cpp Recording.cpp)
