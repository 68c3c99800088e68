// A vISA file, whose trailer names its platform, and the report on it.

#include "Fuzz.h"

#include "Diagnostics/Render/TextReport.h"
#include "Visa/Check.h"

namespace tileproof {

void fuzz(llvm::StringRef bytes) {
  SourceText source("input", llvm::MemoryBuffer::getMemBufferCopy(bytes));
  FindingList report;
  if (visa::isVisa(source))
    llvm::consumeError(visa::check(source, /*platform=*/"", report));
  printText(llvm::nulls(), source, report);
}

} // namespace tileproof
