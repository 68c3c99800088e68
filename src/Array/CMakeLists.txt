tileproof_library(Array HOT
  SOURCES Array.cpp Channel.cpp Configuration.cpp ControlPort.cpp Core.cpp
          CoreOutline.cpp Descriptor.cpp DescriptorWords.cpp Instruction.cpp
          InstructionStream.cpp Locks.cpp Machine.cpp Port.cpp RegisterReads.cpp
          RegisterWrites.cpp Snapshot.cpp SteadyState.cpp Streams.cpp Switches.cpp
          Transfer.cpp Waits.cpp
  USES TileproofFindings TileproofTarget)
