// vISA for the check command.

#ifndef TILEPROOF_VISA_CHECK_H
#define TILEPROOF_VISA_CHECK_H

#include "Diagnostics/Finding.h"
#include "Diagnostics/SourceText.h"

namespace tileproof::visa {

/// By the file's name, or by its first statement where the name does not tell.
bool isVisa(const SourceText &source);

/// Adds the file's findings. `platform` overrides the one that the file names,
/// unless it is empty. Fails if the file is not text, or if there is no known
/// platform to check it for.
llvm::Error check(const SourceText &source, std::string_view platform,
                  FindingList &report);

} // namespace tileproof::visa

#endif
