// What a kernel calls that was compiled with -fsanitize=undefined. Clang's own
// runtime would take over the process's signals, and knows nothing of cores.

#ifndef TILEPROOF_EXEC_NATIVE_UBSANHANDLERS_H
#define TILEPROOF_EXEC_NATIVE_UBSANHANDLERS_H

#include "Exec/Native/Linker.h"

namespace tileproof {

/// Each prints a line on the core's console, once for each place. Those that
/// must not return then crash the core.
Linker::Symbols ubsanHandlers();

} // namespace tileproof

#endif
