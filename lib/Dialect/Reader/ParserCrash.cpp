// The parser does not tell where it was. But it reads from the start, so the
// shortest run of first lines that crashes it ends in the line that is at
// fault.

#include "Dialect/Reader/ParserCrash.h"

#include "Support/CrashGuard.h"

#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace tileproof {

static bool survives(StringRef text, const DialectRegistry &dialects) {
  MLIRContext context(dialects, MLIRContext::Threading::DISABLED);
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
  // The parser needs a zero byte at the end.
  std::string copy = text.str();
  return CrashGuard().survives([&] {
    Block block;
    (void)parseSourceString(copy, &block,
                            ParserConfig(&context, /*verifyAfterParse=*/false));
  });
}

void guardParser(StringRef text, const DialectRegistry &dialects,
                 FindingList &report, function_ref<void()> parse) {
  if (CrashGuard().survives(parse))
    return;
  SmallVector<StringRef, 0> lines;
  text.split(lines, '\n');
  const StringRef *line = llvm::partition_point(lines, [&](StringRef last) {
    return survives(text.take_front(last.end() - text.begin()), dialects);
  });
  if (line == lines.end())
    report.add(Rule::Syntax, {},
               "MLIR crashes on this file; most likely an op is malformed");
  else
    report.add(Rule::Syntax,
               Position{static_cast<uint32_t>(line - lines.begin() + 1),
                        static_cast<uint32_t>(line->size() -
                                              line->ltrim().size() + 1)},
               "MLIR's parser crashes in this line; most likely an operand, a "
               "type or an attribute is missing or of the wrong kind");
}

} // namespace tileproof
