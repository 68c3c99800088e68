// The steps in which a generated aie_inc.cpp loads its design.

#ifndef TILEPROOF_STEPS_H
#define TILEPROOF_STEPS_H

namespace tileproof { // NOLINT(modernize-concat-nested-namespaces): for C++11.
namespace host {

enum class Step { Cores, Switches, Locks, Dmas, ShimDma, Cascade, Start };

} // namespace host
} // namespace tileproof

#endif
