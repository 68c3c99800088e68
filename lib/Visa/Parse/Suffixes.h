// Reads the dotted words after a mnemonic.

#ifndef TILEPROOF_VISA_PARSE_SUFFIXES_H
#define TILEPROOF_VISA_PARSE_SUFFIXES_H

#include "Visa/Model/Statement.h"
#include "Visa/Parse/Reader.h"

namespace tileproof::visa {

/// Adds those that the opcode's form has, and refuses any other.
void readSuffixes(Reader &in, Instruction &instruction);

} // namespace tileproof::visa

#endif
