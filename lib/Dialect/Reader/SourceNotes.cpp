// Finds what the `loc(...)` of each op says. The text is parsed with its
// locations and without them, which gives the same ops in the same order.

#include "Dialect/Reader/Reader.h"

#include "Dialect/Reader/TextLayer.h"
#include "Support/CrashGuard.h"
#include "Support/Wording.h"

#include "mlir/Parser/Parser.h"

#include <map>

using namespace mlir;

namespace tileproof {

static SmallVector<Location> locationsOf(MLIRContext &context, StringRef text,
                                         Locations locations) {
  FindingList unused;
  std::optional<std::string> prepared = prepareText(text, locations, unused);
  SmallVector<Location> found;
  Block block;
  // After a fault of any kind the block is empty.
  if (prepared)
    CrashGuard().survives([&] {
      (void)parseSourceString(
          *prepared, &block,
          ParserConfig(&context, /*verifyAfterParse=*/false));
    });
  block.walk<WalkOrder::PreOrder>(
      [&](Operation *op) { found.push_back(op->getLoc()); });
  return found;
}

/// The innermost frame that is not in the aie package, or else the innermost.
static FileLineColRange authorsLine(Location location) {
  FileLineColRange found;
  location->walk([&](Location each) {
    auto place = dyn_cast<FileLineColRange>(each);
    if (!place || place.getStartLine() == 0)
      return WalkResult::advance();
    StringRef file = place.getFilename();
    bool inLibrary = file.contains("site-packages/") || file.contains("/aie/");
    if (!found || !inLibrary)
      found = place;
    return inLibrary ? WalkResult::advance() : WalkResult::interrupt();
  });
  return found;
}

void addSourceNotes(const SourceText &source, FindingList &report) {
  if (report.findings().empty() || !source.text().contains("loc("))
    return;
  std::unique_ptr<MLIRContext> context = makeContext();
  ScopedDiagnosticHandler silence(context.get(), [](Diagnostic &) {});
  SmallVector<Location> places =
      locationsOf(*context, source.text(), Locations::Blank);
  SmallVector<Location> stated =
      locationsOf(*context, source.text(), Locations::Keep);
  if (places.size() != stated.size())
    return;
  std::map<Position, Location> origins;
  for (auto [place, origin] : llvm::zip_equal(places, stated))
    if (place != origin)
      origins.try_emplace(positionOf(place), origin);

  for (const Finding &finding : report.takeFindings()) {
    Finding &copy = report.add(finding);
    auto origin = origins.find(finding.at);
    if (origin == origins.end())
      continue;
    if (FileLineColRange line = authorsLine(origin->second))
      copy.note({}, cat("the op was written at ", line.getFilename().getValue(),
                        ":", line.getStartLine()));
  }
}

} // namespace tileproof
