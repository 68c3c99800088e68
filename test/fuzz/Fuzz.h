// What the fuzz targets share. docs/testing.md says how to run them.

#ifndef TILEPROOF_TEST_FUZZ_FUZZ_H
#define TILEPROOF_TEST_FUZZ_FUZZ_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace tileproof {

/// Each target defines this, to treat the bytes as a user's file.
void fuzz(llvm::StringRef bytes);

/// The path of a file in memory that holds `bytes`, until the next call.
std::string fileOf(llvm::StringRef bytes);

} // namespace tileproof

#endif
