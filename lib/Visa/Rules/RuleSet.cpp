#include "Visa/Rules/RuleSet.h"

#include "Visa/Rules/Families.h"

namespace tileproof::visa {

void RuleSet::beginKernel() { facts = Facts(); }

void RuleSet::declare(Variable &variable) {
  checkDeclaration(context, variable);
}

void RuleSet::variableAttribute(const Attribute &attribute) {
  checkVariableAttribute(context, attribute);
}

void RuleSet::kernelAttribute(const Attribute &attribute) {
  checkKernelAttribute(context, attribute);
}

void RuleSet::input(const Input &input) { checkInput(context, input); }

void RuleSet::function(std::string_view name, Position at) {
  defineFunction(context, name, at);
}

void RuleSet::label(std::string_view name, Position at) {
  defineLabel(context, name, at);
}

void RuleSet::instruction(const Instruction &instruction) {
  // In the order of Family.
  constexpr std::array families = {
      checkMove, checkArithmetic, checkLogic, checkCompare, checkAddress,
      noteJumps, checkSync,       checkSvm,   checkSampler, checkDataport,
      checkLsc,  checkMatrix,     checkMisc};
  Checker check(context, instruction);
  // The other rules would speak of a form that the platform does not have.
  if (!check.requireFeature(instruction.opcode->needs, instruction.at,
                            instruction.name()))
    return;
  checkExecution(check);
  for (const Operand &operand : instruction.operands) {
    checkOperand(check, operand);
    checkRegion(check, operand);
  }
  bool mixed = isBfMixedMode(instruction);
  if (mixed)
    checkBfMixedMode(check);
  if (!mixed || instruction.opcode->family != Family::Arithmetic)
    families[static_cast<size_t>(instruction.opcode->family)](check);
}

void RuleSet::endKernel() {
  checkJumps(context);
  finishSampler(context);
  finishMatrix(context);
}

} // namespace tileproof::visa
