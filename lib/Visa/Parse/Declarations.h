// Reads the directives that declare things, after their first word.

#ifndef TILEPROOF_VISA_PARSE_DECLARATIONS_H
#define TILEPROOF_VISA_PARSE_DECLARATIONS_H

#include "Visa/Model/Statement.h"
#include "Visa/Parse/Reader.h"

namespace tileproof::visa {

/// `.decl`. The name is declared even if the rest has an error, so that its
/// uses are not reported too.
void readDeclaration(Reader &in, Listener &listener);

/// `.input`, or one of the `.implicit_` directives.
void readInput(Reader &in, Listener &listener, std::string_view directive);

/// `.kernel_attr`.
void readKernelAttribute(Reader &in, Listener &listener);

} // namespace tileproof::visa

#endif
