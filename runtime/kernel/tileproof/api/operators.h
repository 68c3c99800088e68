// Operators on vectors.

#ifndef TILEPROOF_API_OPERATORS_H
#define TILEPROOF_API_OPERATORS_H

#include "compare.h"

namespace aie {

// The compilers' own vector types have these with no `using`.

#define TILEPROOF_OPERATOR(sign, function)                                     \
  template <typename A, typename B>                                            \
    requires detail::operands<A, B>                                            \
  TILEPROOF_INLINE auto operator sign(const A &a, const B &b) {                \
    return function(a, b);                                                     \
  }
#define TILEPROOF_ASSIGNING_OPERATOR(sign, function)                           \
  TILEPROOF_OPERATOR(sign, function)                                           \
  template <Vector V, typename B>                                              \
  TILEPROOF_INLINE V &operator sign## = (V & v, const B &b) {                  \
    return v = function(v, b);                                                 \
  }
TILEPROOF_ASSIGNING_OPERATOR(+, add)
TILEPROOF_ASSIGNING_OPERATOR(-, sub)
TILEPROOF_ASSIGNING_OPERATOR(&, bit_and)
TILEPROOF_ASSIGNING_OPERATOR(|, bit_or)
TILEPROOF_ASSIGNING_OPERATOR(^, bit_xor)

template <Vector V>
TILEPROOF_INLINE V operator-(const V &v) {
  return neg(v);
}
template <Vector V>
TILEPROOF_INLINE V operator~(const V &v) {
  return bit_not(v);
}

namespace operators {

TILEPROOF_OPERATOR(<, lt)
TILEPROOF_OPERATOR(<=, le)
TILEPROOF_OPERATOR(>, gt)
TILEPROOF_OPERATOR(>=, ge)
TILEPROOF_OPERATOR(==, eq)
TILEPROOF_OPERATOR(!=, neq)
TILEPROOF_OPERATOR(<<, upshift)
TILEPROOF_OPERATOR(>>, downshift)

} // namespace operators

#undef TILEPROOF_OPERATOR
#undef TILEPROOF_ASSIGNING_OPERATOR

} // namespace aie

#endif
