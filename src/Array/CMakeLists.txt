tileproof_library(Array
  SOURCES Array.cpp Channel.cpp Configuration.cpp Core.cpp CoreOutline.cpp
          Descriptor.cpp Locks.cpp Port.cpp Streams.cpp Transfer.cpp Waits.cpp
  USES TileproofFindings TileproofTarget)
