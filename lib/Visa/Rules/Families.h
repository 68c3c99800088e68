// The rule families. Each has a file of its own, named after it.

#ifndef TILEPROOF_VISA_RULES_FAMILIES_H
#define TILEPROOF_VISA_RULES_FAMILIES_H

#include "Visa/Rules/Checker.h"

namespace tileproof::visa {

// Declarations.cpp
void checkDeclaration(const Context &context, Variable &variable);
void checkVariableAttribute(const Context &context, const Attribute &attribute);

// Header.cpp
void checkInput(const Context &context, const Input &input);
void checkKernelAttribute(const Context &context, const Attribute &attribute);

// Labels.cpp
void defineLabel(const Context &context, std::string_view name, Position at);
void defineFunction(const Context &context, std::string_view name, Position at);
void noteJumps(const Checker &check);
void checkJumps(const Context &context);

// For every instruction.
void checkExecution(const Checker &check);
void checkOperand(const Checker &check, const Operand &operand);
void checkRegion(const Checker &check, const Operand &operand);

// By opcode.
void checkMove(const Checker &check);
void checkArithmetic(const Checker &check);
void checkSrnd(const Checker &check);
void checkLogic(const Checker &check);
void checkCompare(const Checker &check);
void checkAddress(const Checker &check);
void checkSync(const Checker &check);
void checkSvm(const Checker &check);
void checkSampler(const Checker &check);
void checkDataport(const Checker &check);
void checkLsc(const Checker &check);
void checkLscBlock(const Checker &check);
void checkLscCaches(const Checker &check);
void checkMatrix(const Checker &check);
void checkMisc(const Checker &check);

/// Whether the rules of bf mixed mode take the place of the opcode's own.
bool isBfMixedMode(const Instruction &inst);
void checkBfMixedMode(const Checker &check);

// At the end of a kernel, these report what had to wait.
void finishSampler(const Context &context);
void finishMatrix(const Context &context);

} // namespace tileproof::visa

#endif
