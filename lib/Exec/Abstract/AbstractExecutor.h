// Runs the cores' scripts: no kernel, no input data and no native code.

#ifndef TILEPROOF_EXEC_ABSTRACT_ABSTRACTEXECUTOR_H
#define TILEPROOF_EXEC_ABSTRACT_ABSTRACTEXECUTOR_H

#include "Exec/Abstract/KnownMemory.h"
#include "Exec/Abstract/Script.h"
#include "Sim/CoreProgram.h"

namespace tileproof {

class AbstractExecutor final : public CoreExecutor {
public:
  AbstractExecutor(const Configuration &configuration,
                   std::span<const Script> scripts, KnownMemory &memory)
      : configuration(configuration), scripts(scripts), memory(memory) {}

  std::unique_ptr<CoreProgram> start(uint32_t core) override;

private:
  const Configuration &configuration;
  std::span<const Script> scripts;
  KnownMemory &memory;
};

} // namespace tileproof

#endif
