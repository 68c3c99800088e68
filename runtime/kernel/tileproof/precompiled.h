// The prelude is precompiled through this file, as clang takes no main file for
// a system header.

#include "prelude.h"
