// Reads an instruction in the form that its opcode has.

#ifndef TILEPROOF_VISA_PARSE_INSTRUCTIONS_H
#define TILEPROOF_VISA_PARSE_INSTRUCTIONS_H

#include "Visa/Model/Statement.h"
#include "Visa/Parse/Reader.h"

namespace tileproof::visa {

/// Overwrites `instruction`, whose storage is reused from line to line.
void readInstruction(Reader &in, Instruction &instruction);

} // namespace tileproof::visa

#endif
