tileproof_library(Sim USES TileproofDiagnostics TileproofTarget)
tileproof_batch(TileproofSim HOT
  Array.cpp Machine.cpp Rounds.cpp Snapshot.cpp SteadyState.cpp Waits.cpp)
tileproof_batch(TileproofSim HOT
  Channel.cpp Core.cpp BufferDescriptor.cpp Locks.cpp PendingCopies.cpp Streams.cpp
  Transfer.cpp)
tileproof_batch(TileproofSim HOT
  ArrayState.cpp Configuration.cpp CoreAccess.cpp CoreOutline.cpp Port.cpp Switches.cpp)
tileproof_batch(TileproofSim HOT
  ControlPort.cpp Instruction.cpp InstructionStream.cpp
  RegisterReads.cpp RegisterWrites.cpp DescriptorWords.cpp)
