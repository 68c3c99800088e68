#include "Dialect/Reader/OpTable.h"

#include "Dialect/Reader/Bytecode.h"
#include "Dialect/Reader/Reader.h"
#include "Dialect/Reader/TextLayer.h"
#include "Support/CrashGuard.h"

#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace tileproof {
namespace {

/// The first token of `rest`, past blanks and comments; empty at the end.
StringRef firstToken(StringRef rest) {
  for (rest = rest.ltrim(); rest.starts_with("//");)
    rest = rest.substr(rest.find('\n')).ltrim();
  if (rest.starts_with("\"")) {
    size_t end = 1;
    while (end < rest.size() && rest[end] != '"')
      end += rest[end] == '\\' ? 2 : 1;
    return rest.take_front(end + 1);
  }
  StringRef word = rest.take_while([](char each) {
    return llvm::isAlnum(each) || StringRef("_$.%@^#!-").contains(each);
  });
  return word.empty() ? rest.take_front() : word;
}

/// Whether a line that starts so goes on with the op before it.
bool continues(StringRef token) {
  return StringRef("([{:=-").contains(token.front());
}

/// Those of all the ops, in the order of their text.
SmallVector<Location> locationsOf(MLIRContext &context, StringRef text,
                                  Locations locations, bool numbered = false) {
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
  if (numbered)
    numberOps(block);
  block.walk<WalkOrder::PreOrder>(
      [&](Operation *op) { found.push_back(op->getLoc()); });
  return found;
}

} // namespace

int nestingOf(StringRef token) {
  if (StringRef("([{").contains(token.front()))
    return 1;
  return StringRef(")]}").contains(token.front()) ? -1 : 0;
}

Operation *OpTable::opOf(OpId id) const {
  if (!ops) {
    ops.emplace();
    if (root)
      root->walk<WalkOrder::PreOrder>([&](Operation *op) {
        // Reading may add constants, with the id of the op that uses them.
        Operation *&first = (*ops)[idOf(op)];
        if (!first || first->hasTrait<OpTrait::ConstantLike>())
          first = op;
      });
    ops->erase(OpId());
  }
  auto found = ops->find(id);
  return found == ops->end() ? nullptr : found->second;
}

std::vector<StringRef> OpTable::tokensOf(OpId id, size_t most) const {
  std::vector<StringRef> tokens;
  if (!id.start())
    return tokens;
  StringRef rest = source.text().substr(source.offsetOf(id.start()));
  for (int depth = 0;;) {
    StringRef token = firstToken(rest);
    if (token.empty() || tokens.size() == most || depth + nestingOf(token) < 0)
      return tokens;
    if (depth == 0 && !tokens.empty() && !continues(token) &&
        tokens.back() != ":" &&
        rest.take_front(token.begin() - rest.begin()).contains('\n'))
      return tokens;
    tokens.push_back(token);
    depth += nestingOf(token);
    rest = rest.drop_front(token.end() - rest.begin());
  }
}

// The text is parsed with its locations and without them, which gives the same
// ops in the same order.
void OpTable::readLocations() const {
  locations.emplace();
  StringRef text = source.text();
  bool numbered = isBytecode(text);
  std::string decoded;
  if (std::string problem; numbered)
    text = decoded =
        bytecodeToText(text, Locations::Keep, problem).value_or("");
  if (std::string_view(text).find("loc(") == std::string_view::npos)
    return;
  context = makeContext();
  ScopedDiagnosticHandler silence(context.get(), [](Diagnostic &) {});
  SmallVector<Location> own =
      locationsOf(*context, text, Locations::Blank, numbered);
  SmallVector<Location> stated = locationsOf(*context, text, Locations::Keep);
  if (own.size() == stated.size())
    for (auto [place, origin] : llvm::zip_equal(own, stated))
      if (place != origin)
        locations->try_emplace(idOf(place), origin);
}

std::vector<OpTable::Frame> OpTable::framesOf(OpId id) const {
  if (!locations)
    readLocations();
  std::vector<Frame> frames;
  auto found = locations->find(id);
  if (found == locations->end())
    return frames;
  // Aliases can make a location that names far more frames than any stack has.
  constexpr size_t mostParts = 4096;
  size_t parts = 0;
  StringRef name;
  found->second->walk([&](Location each) {
    auto place = dyn_cast<FileLineColRange>(each);
    if (place && place.getStartLine() != 0 && !place.getFilename().empty())
      frames.push_back({place.getFilename().str(), place.getStartLine(),
                        place.getStartColumn(), name.str()});
    auto named = dyn_cast<NameLoc>(each);
    name = named ? named.getName().getValue() : "";
    return ++parts < mostParts ? WalkResult::advance()
                               : WalkResult::interrupt();
  });
  return frames;
}

} // namespace tileproof
