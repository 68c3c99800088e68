// With clang 16, `c ? bfloat : 0` is ambiguous, as the class that stands for
// bfloat16 converts both to a number and from one. Its errors say where to
// write the conversion that later compilers make by themselves.

#ifndef TILEPROOF_EXEC_KERNEL_BFLOATCHOICES_H
#define TILEPROOF_EXEC_KERNEL_BFLOATCHOICES_H

#include "llvm/ADT/StringRef.h"

#include <map>
#include <string>

namespace tileproof {

/// `texts` has what the compiler has read in place of some files, and gets the
/// mended ones. False if the errors show nothing more to mend.
bool convertChoices(llvm::StringRef errors,
                    std::map<std::string, std::string> &texts);

} // namespace tileproof

#endif
