// `aie::operators` comes with the rest of the API.

#ifndef TILEPROOF_AIE_API_OPERATORS_HPP
#define TILEPROOF_AIE_API_OPERATORS_HPP

#include "aie.hpp"

#endif
