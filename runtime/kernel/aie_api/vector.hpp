// The whole API comes as one.

#include "aie.hpp"
