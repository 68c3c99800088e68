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

/// An external function that names its object.
struct Declaration {
  std::string object;
  std::string symbol;
  /// Its name in the source. IRON's library renames FUNCTION to DIGEST_FUNCTION
  /// after compiling it.
  std::string function;
};

/// Those of all the devices in this one's module.
std::vector<Declaration> declarationsAround(mlir::Operation *device);

} // namespace tileproof

#endif
