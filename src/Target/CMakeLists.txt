tileproof_library(Target
  SOURCES Architecture.cpp Device.cpp Events.cpp SwitchPorts.cpp SwitchRules.cpp
  USES TileproofSupport)
