#include "Exec/Kernel/BFloatChoices.h"

#include "Exec/Kernel/SourceTokens.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

#include <set>

using namespace llvm;

namespace tileproof {
namespace {

struct AmbiguousChoice {
  /// Of the question mark.
  unsigned line = 0;
  unsigned column = 0;
  /// The operand to convert is the one after the colon.
  bool isLast = false;
  StringRef conversion;

  auto operator<=>(const AmbiguousChoice &other) const {
    return std::pair(line, column) <=> std::pair(other.line, other.column);
  }
};

using ChoicesByFile = std::map<std::string, std::set<AmbiguousChoice>>;

ChoicesByFile ambiguousChoicesIn(StringRef errors) {
  Regex pattern("^(.*):([0-9]+):([0-9]+): error: conditional expression is "
                "ambiguous; (.*) can be converted to (.*) and vice versa$");
  ChoicesByFile found;
  for (StringRef line : split(errors, '\n')) {
    SmallVector<StringRef> parts;
    if (!pattern.match(line, &parts))
      continue;
    bool isBFloatLast = parts[5].contains("bfloat16'");
    if (isBFloatLast == parts[4].contains("bfloat16'"))
      continue;
    StringRef other = parts[isBFloatLast ? 4 : 5];
    bool widens = other.contains("float'") || other.contains("double'");
    AmbiguousChoice choice = {0, 0, widens == isBFloatLast,
                              widens ? " tileproof::widened("
                                     : " tileproof::bfloat16("};
    if (to_integer(parts[2], choice.line) &&
        to_integer(parts[3], choice.column))
      found[parts[1].str()].insert(choice);
  }
  return found;
}

/// The tokens of the operand that these start with.
ArrayRef<StringRef> leadingOperand(ArrayRef<StringRef> rest) {
  int brackets = 0;
  int questions = 0;
  return rest.take_until([&](StringRef token) {
    brackets += is_contained({"(", "[", "{"}, token) ? 1 : 0;
    brackets -= is_contained({")", "]", "}"}, token) ? 1 : 0;
    if (brackets != 0)
      return brackets < 0;
    questions += token == "?" ? 1 : 0;
    questions -= token == ":" ? 1 : 0;
    return questions < 0 || token == ";" || token == ",";
  });
}

std::string withConversions(StringRef text,
                            const std::set<AmbiguousChoice> &choices) {
  SourceMgr lines;
  unsigned file =
      lines.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(text), {});
  std::vector<StringRef> tokens = tokenizeSource(text);
  std::multimap<const char *, StringRef> insertions;
  for (const AmbiguousChoice &choice : choices) {
    const char *at =
        lines.FindLocForLineAndColumn(file, choice.line, choice.column)
            .getPointer();
    ArrayRef<StringRef> rest = ArrayRef(tokens).drop_until(
        [&](StringRef token) { return token.data() == at; });
    // The question mark may be in a macro.
    if (rest.empty() || rest.front() != "?")
      continue;
    rest = rest.drop_front();
    if (choice.isLast)
      rest = rest.drop_front(
          std::min(leadingOperand(rest).size() + 1, rest.size()));
    ArrayRef<StringRef> operand = leadingOperand(rest);
    if (operand.empty() || operand.front() == "tileproof")
      continue;
    insertions.emplace(operand.front().begin(), choice.conversion);
    insertions.emplace(operand.back().end(), ")");
  }
  SourceRewriter rewriter(text);
  for (auto [at, added] : insertions)
    rewriter.replace({at, 0}, added);
  return rewriter.result();
}

} // namespace

bool convertChoices(StringRef errors,
                    std::map<std::string, std::string> &texts) {
  bool hasChanged = false;
  for (const auto &[path, choices] : ambiguousChoicesIn(errors)) {
    std::string text;
    if (texts.contains(path))
      text = texts[path];
    else if (auto file = MemoryBuffer::getFile(path))
      text = (*file)->getBuffer();
    if (std::string mended = withConversions(text, choices); mended != text) {
      texts[path] = std::move(mended);
      hasChanged = true;
    }
  }
  return hasChanged;
}

} // namespace tileproof
