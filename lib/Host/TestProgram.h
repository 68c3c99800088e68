// Builds a test_library program, and runs it as another process.

#ifndef TILEPROOF_HOST_TESTPROGRAM_H
#define TILEPROOF_HOST_TESTPROGRAM_H

#include "Host/Program.h"
#include "Support/Files/ChildProcess.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace tileproof {

class TestProgram {
public:
  /// `include` is the design's aie_inc.cpp.
  llvm::Error prepare(const std::string &file, const std::string &include,
                      llvm::ArrayRef<std::string> flags);

  /// `serve` gets the socket, and is to return when the program closes it.
  llvm::Expected<ChildEnding> run(llvm::ArrayRef<std::string> arguments,
                                  llvm::function_ref<void(int)> serve);

private:
  std::string name;
  std::optional<HostProgram> built;
};

} // namespace tileproof

#endif
