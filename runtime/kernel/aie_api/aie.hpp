// The AIE API on the host. The prelude has declared it already; here is only
// what depends on the kernel's own macros.

#ifndef TILEPROOF_AIE_API_AIE_HPP
#define TILEPROOF_AIE_API_AIE_HPP

#include "../tileproof/prelude.h"

#include <cassert>

#define AIE_API_PLATFORM_VERSION (__AIE_ARCH__ * 10)
#define AIE_API_ML_VERSION (__AIE_ARCH__ >= 20 ? __AIE_ARCH__ * 10 : 0)

#if AIE_API_EMULATE_BFLOAT16_MMUL_WITH_BFP16 && __AIE_ARCH__ == 21
template <>
inline constexpr bool aie::detail::multiplies_as_blocks<bfloat16> = true;
#endif

#endif
