// Finds what was installed with this code, whether that is in the command or in
// a library that another program has loaded.

#ifndef TILEPROOF_SUPPORT_FILES_INSTALLATION_H
#define TILEPROOF_SUPPORT_FILES_INSTALLATION_H

#include <string>

namespace tileproof {

/// The shared library that holds this code; empty if the program itself does.
const std::string &ownLibrary();

/// The path of something like "share/tileproof", installed or in a build
/// folder.
std::string installedPath(const std::string &relative);

/// The path of the command `tileproof`.
std::string commandPath();
/// For the command itself, which may have been copied or renamed.
void takeProgramForCommand();

} // namespace tileproof

#endif
