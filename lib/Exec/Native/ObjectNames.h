// The object files that a design says its cores are linked with.

#ifndef TILEPROOF_EXEC_NATIVE_OBJECTNAMES_H
#define TILEPROOF_EXEC_NATIVE_OBJECTNAMES_H

#include "Elaborate/Design.h"

#include <set>

namespace tileproof {

/// Those of the core and of the functions that it calls, without their folders.
std::set<std::string> objectsOf(const CoreCode &core);

/// The names that the source of "mm.o" or "mm.cc.o" may have, likeliest first.
std::vector<std::string> sourceNamesOf(llvm::StringRef object);

} // namespace tileproof

#endif
