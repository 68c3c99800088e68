// Builds a host program, and runs it as another process.

#ifndef TILEPROOF_HOST_PROGRAM_H
#define TILEPROOF_HOST_PROGRAM_H

#include "Support/Files/ChildProcess.h"
#include "Support/Files/TemporaryFolder.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace tileproof {

class HostProgram {
public:
  /// Compiles C++, and takes any other file as a program that is built already.
  /// The compiler's messages go to standard error.
  llvm::Error prepare(const std::string &file, const std::string &include,
                      llvm::ArrayRef<std::string> flags);

  /// `serve` gets the socket, and is to return when the program closes it.
  llvm::Expected<ChildEnding> run(llvm::ArrayRef<std::string> arguments,
                                  llvm::function_ref<void(int)> serve);

private:
  /// An error gives the cause alone.
  llvm::Error compile(const std::string &clang, const std::string &include,
                      llvm::ArrayRef<std::string> flags);

  std::string name;
  std::string executable;
  std::optional<TemporaryFolder> folder;
};

} // namespace tileproof

#endif
