#include "Visa/Model/Form.h"

namespace tileproof::visa {

std::string_view describe(OperandKind kind) {
  constexpr std::array names = {"a variable with a region",
                                "an indirect operand",
                                "an immediate",
                                "a raw operand such as V.0",
                                "an element such as V(0,0)",
                                "an address operand such as A0(0)<1>",
                                "an address such as &V",
                                "a state operand such as T6(0)",
                                "a general variable's name",
                                "an address variable's name",
                                "a predicate",
                                "a sampler",
                                "a surface",
                                "a number",
                                "a label"};
  return names[static_cast<size_t>(kind)];
}

} // namespace tileproof::visa
