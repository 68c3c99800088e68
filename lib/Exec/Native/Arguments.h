// The host's buffers of a run, and the files that they come from and go to.

#ifndef TILEPROOF_EXEC_NATIVE_ARGUMENTS_H
#define TILEPROOF_EXEC_NATIVE_ARGUMENTS_H

#include "Dialect/IR/TileOps.h"
#include "Support/Files/OutputFiles.h"

#include "llvm/Support/Error.h"

#include <map>

namespace tileproof {

/// Paths, by the number of the argument.
using ArgumentFiles = std::map<unsigned, std::string>;
using Arguments = std::vector<std::vector<std::byte>>;

/// Each is as long as its type, or as its file if that is longer.
llvm::Expected<Arguments> readArguments(aie::RuntimeSequenceOp sequence,
                                        const ArgumentFiles &inputs);

/// Tells, before a run, whether one of these numbers is no array's.
llvm::Error checkArgumentOutputs(aie::RuntimeSequenceOp sequence,
                                 const ArgumentFiles &outputs);

/// What `writeOutputs` needs to save them. The bytes must live until then.
std::vector<Output> argumentOutputs(aie::RuntimeSequenceOp sequence,
                                    const Arguments &arguments,
                                    const ArgumentFiles &outputs);

} // namespace tileproof

#endif
