// The files that a run's arguments come from and go to.

#ifndef TILEPROOF_DRIVER_ARGUMENTFILES_H
#define TILEPROOF_DRIVER_ARGUMENTFILES_H

#include "Support/Files/ArrayFile.h"
#include "tileproof/Device.h"

#include <map>

namespace tileproof {

class LoadedDesign;

/// Paths, by the number of the argument.
using ArgumentFiles = std::map<unsigned, std::string>;

// Each of these needs a design that is ready to run.

/// Binds the inputs' contents, which it gives to be kept for the run, and names
/// the outputs as results. `log` gets the warnings.
llvm::Expected<std::vector<ArrayFile>> bindFiles(LoadedDesign &loaded,
                                                 const ArgumentFiles &inputs,
                                                 const ArgumentFiles &outputs,
                                                 llvm::raw_ostream &log);

/// What `writeOutputs` needs to save them, before the next dispatch.
std::vector<Output> argumentOutputs(LoadedDesign &loaded,
                                    const ArgumentFiles &outputs);

/// The file of --trace. `log` gets what the capture leaves out.
Output captureOutput(const std::string &path, Device::Capture capture,
                     llvm::raw_ostream &log);

} // namespace tileproof

#endif
