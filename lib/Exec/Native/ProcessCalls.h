// Stands in for the C library's ways to end, replace or signal the process.

#ifndef TILEPROOF_EXEC_NATIVE_PROCESSCALLS_H
#define TILEPROOF_EXEC_NATIVE_PROCESSCALLS_H

#include "Exec/Native/Linker.h"

namespace tileproof {

/// Each of these functions crashes the core that calls it, and nothing else.
Linker::Symbols processCalls();

} // namespace tileproof

#endif
