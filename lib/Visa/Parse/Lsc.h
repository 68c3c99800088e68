// Reads the parts that only LSC messages have: data shapes and addresses.

#ifndef TILEPROOF_VISA_PARSE_LSC_H
#define TILEPROOF_VISA_PARSE_LSC_H

#include "Visa/Model/Statement.h"
#include "Visa/Parse/Reader.h"

namespace tileproof::visa {

/// Reads a colon and the shape after it, in a layout that suits `instruction`.
DataShape readDataShape(Reader &in, const Instruction &instruction);

/// Fills the instruction's address, and adds the operands in it.
void readLscAddress(Reader &in, Instruction &instruction);

} // namespace tileproof::visa

#endif
