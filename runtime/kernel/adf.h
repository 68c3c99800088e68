// Kernels include this for the intrinsics. ADF graphs are not implemented.

#include "adf/intrinsics.h"
