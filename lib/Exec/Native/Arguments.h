// The host's buffers of a run, and the files that they come from and go to.

#ifndef TILEPROOF_EXEC_NATIVE_ARGUMENTS_H
#define TILEPROOF_EXEC_NATIVE_ARGUMENTS_H

#include "Dialect/IR/TileOps.h"
#include "Support/Files/OutputFiles.h"

#include "llvm/Support/Error.h"

#include <map>

namespace tileproof {

struct Design;

/// Paths, by the number of the argument.
using ArgumentFiles = std::map<unsigned, std::string>;
using Arguments = std::vector<std::vector<std::byte>>;

/// Each is as long as its type, or as its file if that is longer. `log` gets
/// the warnings.
llvm::Expected<Arguments> readArguments(const Design &design,
                                        const ArgumentFiles &inputs,
                                        llvm::raw_ostream &log);

/// Tells, before a run, whether one of these numbers is no array's.
llvm::Error checkArgumentOutputs(aie::RuntimeSequenceOp sequence,
                                 const ArgumentFiles &outputs);

/// What `writeOutputs` needs to save them. The bytes must live until then.
std::vector<Output> argumentOutputs(aie::RuntimeSequenceOp sequence,
                                    const Arguments &arguments,
                                    const ArgumentFiles &outputs);

} // namespace tileproof

#endif
