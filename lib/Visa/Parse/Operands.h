// Reads one operand by its looks, then holds it against the slot it is in.

#ifndef TILEPROOF_VISA_PARSE_OPERANDS_H
#define TILEPROOF_VISA_PARSE_OPERANDS_H

#include "Visa/Model/Statement.h"
#include "Visa/Parse/Reader.h"

namespace tileproof::visa {

/// Reads a region, an immediate, a raw operand, an address or a bare name.
Operand readOperand(Reader &in, const Slot &slot, std::string_view mnemonic);

/// Reads a variable with or without a byte offset: V or V.32.
Operand readPayload(Reader &in, const Slot &slot, std::string_view mnemonic);

/// Reads one value without a type or a region: V, V.2, V(0,2) or 0x40.
Operand readScalar(Reader &in, const Slot &slot, std::string_view mnemonic);

/// Whether a number with a type comes next, as opposed to a bare one.
bool atTypedLiteral(const Reader &in);

} // namespace tileproof::visa

#endif
