#include "Command.h"

#include "Diagnostics/Render/TextReport.h"
#include "Driver/Answers.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

namespace tileproof {

ExitStatus statusOf(Verdict verdict) {
  if (verdict == Verdict::Ok)
    return ExitStatus::Ok;
  return verdict == Verdict::Faulty ? ExitStatus::Faulty
                                    : ExitStatus::Undecided;
}

void printFindings(const Report &report) {
  printText(llvm::errs(), *report.internal().source,
            report.internal().findings);
}

ExitStatus worse(ExitStatus a, ExitStatus b) {
  for (ExitStatus status :
       {ExitStatus::Usage, ExitStatus::Faulty, ExitStatus::Undecided})
    if (a == status || b == status)
      return status;
  return ExitStatus::Ok;
}

ExitStatus complain(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), "tileproof",
                         !llvm::errs().colors_enabled());
  std::string text = message.str();
  for (llvm::StringRef line :
       llvm::split(llvm::StringRef(text).rtrim('\n'), '\n'))
    llvm::errs() << printable(line) << '\n';
  return ExitStatus::Usage;
}

ExitStatus complain(llvm::Error error) {
  return complain(llvm::toString(std::move(error)));
}

} // namespace tileproof
