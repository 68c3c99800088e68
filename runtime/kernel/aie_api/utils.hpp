// `aie::print` and the unrolling helpers come with the rest of the API.

#ifndef TILEPROOF_AIE_API_UTILS_HPP
#define TILEPROOF_AIE_API_UTILS_HPP

#include "aie.hpp"

#endif
