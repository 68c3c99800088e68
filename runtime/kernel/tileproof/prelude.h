// Stands before every kernel, as the AI Engine's compilers give theirs a
// dialect with no include. The whole API is here too, to be precompiled.

#ifndef TILEPROOF_PRELUDE_H
#define TILEPROOF_PRELUDE_H

// A kernel's warning flags are not meant for these headers.
#pragma clang system_header

#include <stdint.h>

#include "control.h"

#ifdef __cplusplus
#include "api/compare.h"
#include "api/elementary.h"
#include "api/fft.h"
#include "api/iterators.h"
#include "api/lookup.h"
#include "api/mmul.h"
#include "api/operators.h"
#include "api/reduce.h"
#include "api/sliding.h"
#include "api/streams.h"
#include "api/tensors.h"
#include "api/tile.h"
#include "api/traits.h"
#include "api/utilities.h"
#include "intrinsics/accumulators.h"
#include "intrinsics/addresses.h"
#include "intrinsics/ports.h"
#include "intrinsics/products.h"
#include "intrinsics/selected_products.h"
#include "intrinsics/shuffles.h"
#include "intrinsics/vectors.h"

// After the intrinsics, which export the same names but only for vectors.
#include "api/scalars.h"
#endif

// Last, so that no macro reaches the standard library's headers.
#include "annotations.h"

#endif
