// The API without its functions on the ports of ADF graphs.

#include "aie.hpp"
