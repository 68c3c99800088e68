tileproof_library(Target HOT
  SOURCES Architecture.cpp Device.cpp Events.cpp Registers.cpp RegisterTable.cpp
          SwitchPorts.cpp SwitchRules.cpp
  USES TileproofSupport)
