// Vitis declares the intrinsics here. The prelude has them already.

#include "../tileproof/prelude.h"
