tileproof_library(Analysis USES TileproofSim TileproofTrace)
tileproof_batch(TileproofAnalysis COLD IN Hangs
  Amounts.cpp Causes.cpp Hang.cpp Instructions.cpp WaitGraph.cpp WaitNotes.cpp)
# What every transfer and every access passes through is in one batch.
tileproof_batch(TileproofAnalysis HOT IN Hazards
  HappensBefore.cpp Hazards.cpp Leftovers.cpp Races.cpp VectorClock.cpp)
tileproof_batch(TileproofAnalysis HOT IN Hazards
  Bounds.cpp Competition.cpp Coverage.cpp HostOrder.cpp Hull.cpp Initialization.cpp
  RaceReports.cpp RouteHazards.cpp Shadow.cpp TraceConflicts.cpp Watch.cpp)
tileproof_batch(TileproofAnalysis IN Hazards HostActions.cpp OpenLocks.cpp TraceUnits.cpp)
tileproof_batch(TileproofAnalysis IN Hazards/Witness
  Activities.cpp FlowLog.cpp Plausibility.cpp Propagation.cpp TaintMap.cpp Witnesses.cpp
  ../KernelEffects.cpp)
tileproof_batch(TileproofAnalysis IN Search Attempt.cpp Causes.cpp Check.cpp Orders.cpp Sequences.cpp)
tileproof_batch(TileproofAnalysis IN Timing Costs.cpp Signals.cpp TimingModel.cpp)
tileproof_batch(TileproofAnalysis IN Timing
  CallMeter.cpp CriticalPath.cpp KernelTimes.cpp LaneTotals.cpp Throughput.cpp Timeline.cpp)
tileproof_batch(TileproofAnalysis IN Timing
  Calibration.cpp Figures.cpp ProfileReport.cpp Recording.cpp)
