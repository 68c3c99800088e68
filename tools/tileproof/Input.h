// The file that a command line's argument stands for.

#ifndef TILEPROOF_TOOL_INPUT_H
#define TILEPROOF_TOOL_INPUT_H

#include "tileproof/Session.h"

namespace tileproof {

/// Opens a file, or the design in a build folder, and then says which it took.
Session openInput(const std::string &path, const SessionOptions &options);

} // namespace tileproof

#endif
