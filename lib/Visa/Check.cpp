#include "Visa/Check.h"

#include "Visa/Parse/Scanner.h"
#include "Visa/VisaContext.h"

namespace tileproof::visa {

bool isVisa(const SourceText &source) {
  llvm::StringRef name = source.name();
  if (name.ends_with_insensitive(".visaasm") ||
      name.ends_with_insensitive(".isa") || isBinary(source.text()))
    return true;
  // No MLIR starts with a dot, and all vISA does.
  FindingList ignored;
  Scanner in(source.text(), ignored);
  return !name.ends_with_insensitive(".mlir") && in.nextStatement() &&
         in.peek() == '.' && isLetter(in.peek(1));
}

llvm::Error check(const SourceText &source, std::string_view platform,
                  FindingList &report) {
  auto choice = chooseTarget(source.text(), {platform, "--platform=NAME"});
  if (const std::string *why = std::get_if<std::string>(&choice))
    return llvm::createStringError(*why);
  VisaContext(std::get<Target>(std::move(choice)), report)
      .parser.parseFile(source.text());
  return llvm::Error::success();
}

} // namespace tileproof::visa
