#include "Dialect/Reader/TextLayer.h"

#include "Dialect/Reader/IreeWrappers.h"
#include "Dialect/Reader/Tokens.h"
#include "Support/Wording.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using llvm::StringRef;

namespace tileproof {
namespace {

/// What an alias of an attribute or a type stands for.
struct Alias {
  uint32_t depth = 0;
  uint64_t bytes = 0;
};

class Preparer {
public:
  Preparer(StringRef text, Locations locations)
      : prepared(text), text(text), tokens(text), locations(locations) {}

  /// Returns the token at which a limit is passed, and sets `problem`.
  StringRef run();

  std::string prepared;
  std::string problem;

private:
  void visitPunctuation(StringRef token);
  void visitWord(StringRef token);
  void visitAlias(StringRef token);
  void visitString(StringRef token);
  void visitResource(StringRef token);
  void reach(uint32_t depth);
  void blank(StringRef first, StringRef last);
  void braceClauses(StringRef first);
  void widenInitialValue();
  size_t offsetOf(StringRef token) const { return token.data() - text.data(); }

  StringRef text;
  Tokens tokens;
  Locations locations;
  StringRef previous;
  /// The brackets that are open.
  llvm::SmallVector<char, 32> open;
  llvm::StringMap<Alias> aliases;
  /// The alias that is being defined, if any.
  Alias *alias = nullptr;
  uint32_t operators = 0;
  /// Whether the resources at the end of the file have begun.
  bool inResources = false;
  /// The depth of the op whose clauses LLVM 24 may have left unbraced.
  std::optional<size_t> clauseDepth;
};

} // namespace

/// For the `#1` of `%name#1`. MLIR itself refuses more than 32 bits.
static bool isPastLastResult(StringRef token) {
  uint32_t number = 0;
  return token.consume_front("#") && !token.consumeInteger(10, number) &&
         number > maxResultNumber;
}

void Preparer::reach(uint32_t depth) {
  if (alias)
    alias->depth = std::max(alias->depth, depth);
  if (depth > maxNesting)
    problem = cat("this is nested more than ", maxNesting,
                  " deep, which is the limit");
}

void Preparer::visitPunctuation(StringRef token) {
  switch (char each = token.front()) {
  case '(':
  case '[':
  case '{':
  case '<':
    open.push_back(each);
    reach(open.size());
    break;
  case '>':
    // It is also half of `>=`.
    if (!open.empty() && open.back() == '<')
      open.pop_back();
    break;
  case ')':
  case ']':
  case '}':
    while (!open.empty() && open.pop_back_val() == '<') {
    }
    break;
  case '+':
  case '-':
  case '*':
    ++operators;
    break;
  case ',':
  case ':':
  case '=':
    operators = 0;
    if (each == ':' && clauseDepth == open.size())
      clauseDepth.reset();
    break;
  default:
    break;
  }
}

void Preparer::blank(StringRef first, StringRef last) {
  for (size_t at = offsetOf(first); at < offsetOf(last) + last.size(); ++at)
    if (prepared[at] != '\n')
      prepared[at] = ' ';
}

/// Turns `a = 1, b = [2]` into `{a=1,b=[2]}`, and `a(1)` likewise, in the room
/// that the spaces around them leave.
void Preparer::braceClauses(StringRef first) {
  Tokens ahead = tokens;
  std::string braced = "{";
  StringRef last;
  for (StringRef name = first;; name = ahead.next()) {
    StringRef opener = ahead.next();
    StringRef value = ahead.next();
    if ((opener != "=" && opener != "(") || value.empty())
      return;
    last = value == "[" ? ahead.skipGroup() : value;
    if (last.empty())
      return;
    braced += cat(name, "=",
                  text.slice(offsetOf(value), offsetOf(last) + last.size()));
    if (opener == "(")
      last = ahead.next();
    if (opener == "(" && last != ")")
      return;
    if (ahead.peek() != ",")
      break;
    braced += ahead.next();
  }
  // Attributes that follow join the same braces.
  bool joins = ahead.peek() == "{";
  if (joins)
    last = ahead.next();
  braced += joins ? "," : "}";

  size_t begin = offsetOf(first);
  if (begin > 0 && text[begin - 1] == ' ')
    --begin;
  StringRef room = text.slice(begin, offsetOf(last) + last.size());
  if (braced.size() > room.size() || room.contains('\n'))
    return;
  braced.resize(room.size(), ' ');
  prepared.replace(begin, room.size(), braced);
  tokens = ahead;
  if (joins)
    open.push_back('{');
}

/// IREE gives a lock `init = 1 : i8`. The wider type takes a space's room.
void Preparer::widenInitialValue() {
  Tokens ahead = tokens;
  StringRef equals = ahead.next();
  StringRef value = ahead.next();
  if (equals != "=" || ahead.next() != ":" || ahead.peek() != "i8")
    return;
  StringRef last = ahead.next();
  std::string wider = cat("=", value, ":i32");
  StringRef room = text.slice(offsetOf(equals), offsetOf(last) + last.size());
  if (wider.size() > room.size() || room.contains('\n'))
    return;
  blank(equals, last);
  prepared.replace(offsetOf(equals), wider.size(), wider);
}

void Preparer::visitWord(StringRef token) {
  if (token == "loc") {
    // After these it is an attribute's value, and no op's location.
    bool isValue =
        previous.size() == 1 && StringRef("=[(,<").contains(previous);
    if (locations == Locations::Keep || isValue || tokens.peek() != "(")
      return;
    Tokens ahead = tokens;
    ahead.next();
    if (StringRef last = ahead.skipGroup(); last == ")") {
      blank(token, last);
      tokens = ahead;
    } else {
      // The parser will refuse it; looking ahead again would be quadratic.
      locations = Locations::Keep;
    }
  } else if (token.starts_with("memref.") || token.starts_with("vector.")) {
    clauseDepth = open.size();
  } else if (clauseDepth == open.size() &&
             (token == "alignment" || token == "offsets" ||
              token == "nontemporal")) {
    clauseDepth.reset();
    braceClauses(token);
  } else if (token == "init") {
    widenInitialValue();
  } else if (token == "floordiv" || token == "ceildiv" || token == "mod") {
    ++operators;
  } else if (token == "dialect_resources" || token == "external_resources") {
    inResources = previous == "#" || inResources;
  }
}

void Preparer::visitAlias(StringRef token) {
  if (open.empty() && tokens.peek() == "=") {
    alias = &aliases[token];
    return;
  }
  auto found = aliases.find(token);
  if (found == aliases.end()) {
    if (isPastLastResult(token))
      problem = cat("this result's number is more than ", maxResultNumber,
                    ", which is the limit");
    return;
  }
  Alias used = found->second;
  reach(open.size() + used.depth);
  if (alias)
    alias->bytes += used.bytes;
  if (alias && alias->bytes > maxAliasBytes)
    problem = cat("this alias stands for more than ", maxAliasBytes >> 20,
                  " MiB of text, which is the limit");
}

void Preparer::visitResource(StringRef token) {
  uint32_t swapped = 0;
  if (!token.consume_front("\"0x") ||
      token.take_front(8).getAsInteger(16, swapped))
    return;
  if (swapped == 0 || llvm::byteswap(swapped) > maxResourceAlignment)
    problem =
        cat("this resource asks for an alignment of ", llvm::byteswap(swapped),
            " bytes, and the limits are 1 and ", maxResourceAlignment);
}

void Preparer::visitString(StringRef token) {
  if (inResources)
    visitResource(token);
  // Until August 2024 it only mattered that this attribute was there.
  if (previous == "=" && (token == "\"true\"" || token == "\"false\"") &&
      text.take_front(offsetOf(previous))
          .rtrim()
          .ends_with("keep_pkt_header")) {
    blank(token, token);
    prepared.replace(offsetOf(token), 4, "true");
  }
  if ((!token.starts_with("\"aie.") && !token.starts_with("\"aiex.")) ||
      tokens.peek() != "(")
    return;
  for (size_t at = offsetOf(token); prepared[at] != '.'; ++at)
    prepared[at] = llvm::toUpper(prepared[at]);
}

StringRef Preparer::run() {
  for (StringRef token; !(token = tokens.next()).empty(); previous = token) {
    char first = token.front();
    // An op at the top level ends the definition of an alias.
    if (alias && open.empty() &&
        (first == '%' || token == "module" || token.contains('.')) &&
        previous != "=")
      alias = nullptr;
    if (alias)
      alias->bytes += token.size();

    if (llvm::isAlpha(first))
      visitWord(token);
    else if (first == '#' || first == '!')
      visitAlias(token);
    else if (first == '"')
      visitString(token);
    else if (token.size() == 1)
      visitPunctuation(token);

    if (operators > maxAffineOperators)
      problem = cat("this expression has more than ", maxAffineOperators,
                    " operators, which is the limit");
    if (!problem.empty())
      return token;
  }
  return {};
}

std::optional<std::string> prepareText(StringRef text, Locations locations,
                                       FindingList &report) {
  std::optional<std::string> unwrapped = withoutIreeWrappers(text);
  if (unwrapped)
    text = *unwrapped;
  Preparer preparer(text, locations);
  StringRef token = preparer.run();
  if (preparer.problem.empty())
    return std::move(preparer.prepared);
  StringRef before = text.take_front(token.data() - text.data());
  Position at = {static_cast<uint32_t>(before.count('\n') + 1),
                 static_cast<uint32_t>(before.size() - before.rfind('\n'))};
  report.add(Rule::Syntax, at, preparer.problem);
  return std::nullopt;
}

} // namespace tileproof
