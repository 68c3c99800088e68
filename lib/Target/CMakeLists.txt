tileproof_library(Target USES TileproofSupport)
tileproof_batch(TileproofTarget HOT
  Architecture.cpp TargetModel.cpp Events.cpp Registers.cpp SwitchPorts.cpp
  SwitchRules.cpp RegisterTable.cpp)
tileproof_batch(TileproofTarget BdLimits.cpp Compiler.cpp Splitting.cpp
  UnitRegisters.cpp)
tileproof_batch(TileproofTarget COLD IN Status
  Clearing.cpp CoreStatus.cpp DmaStatus.cpp TileAccess.cpp)
# For tileproof/status.h, which host programs include too.
target_include_directories(TileproofTarget PUBLIC ${PROJECT_SOURCE_DIR}/runtime/host)
