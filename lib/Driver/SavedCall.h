// The file in which `tileproof python` records how a folder's design is run.
// docs/iron.md describes it.

#ifndef TILEPROOF_DRIVER_SAVEDCALL_H
#define TILEPROOF_DRIVER_SAVEDCALL_H

#include "tileproof/Device.h"

#include "llvm/Support/Error.h"

namespace tileproof {

/// If `path` is a folder with such a file, this fills in the options that are
/// not set yet. It gives the files of the arguments' bytes, by their numbers.
llvm::Expected<std::map<unsigned, std::string>>
takeSavedCall(const std::string &path, SessionOptions &session,
              LoadOptions &load);

} // namespace tileproof

#endif
