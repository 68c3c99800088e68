#include "Exec/Kernel/StructLayout.h"

#include "Exec/Kernel/SourceTokens.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace tileproof {
namespace {

bool hasAny(ArrayRef<StringRef> words,
            std::initializer_list<StringRef> wanted) {
  return any_of(words,
                [&](StringRef word) { return is_contained(wanted, word); });
}

/// The words of a declaration before its first initialiser or bound.
ArrayRef<StringRef> headOf(ArrayRef<StringRef> words) {
  return words.take_until(
      [](StringRef word) { return word == "=" || word == "["; });
}

class MemberAligner {
public:
  explicit MemberAligner(StringRef source)
      : tokens(tokenizeSource(source)), rewriter(source) {}

  std::string run() {
    size_t start = 0;
    for (auto [index, token] : enumerate(tokens)) {
      ArrayRef<StringRef> words = ArrayRef(tokens).slice(start, index - start);
      bool endsLabel = token == ":" && words.size() == 1;
      if (!endsLabel && !is_contained({";", "{", "}", "\n"}, token))
        continue;
      start = index + 1;
      if (token == ";" || token == "{")
        declare(words);
      if (token == "{")
        inRecord.push_back(opensRecord(words));
      else if (token == "}" && inRecord.size() > 1)
        inRecord.pop_back();
    }
    return rewriter.result();
  }

private:
  /// A function's head has parentheses too, but not after such a keyword.
  static bool opensRecord(ArrayRef<StringRef> words) {
    words = words.drop_until([](StringRef word) {
      return is_contained({"struct", "class", "union", "enum"}, word);
    });
    const auto *bracket = find(words, "(");
    return !words.empty() && words.front() != "enum" &&
           (bracket == words.end() || bracket[-1] == "alignas" ||
            bracket[-1] == "__attribute__");
  }

  bool namesWide(ArrayRef<StringRef> words) const {
    return !hasAny(words, {"(", "*", "&", "<", ":"}) &&
           (count(words, "long") == 2 || any_of(words, [&](StringRef word) {
              return wideNames.contains(word);
            }));
  }

  void declare(ArrayRef<StringRef> words) {
    ArrayRef<StringRef> head = headOf(words);
    if (head.size() < 2)
      return;
    if (head.front() == "using") {
      if (head.size() == 2 && namesWide(words.drop_front(2)))
        wideNames.insert(head.back());
    } else if (head.front() == "typedef") {
      if (namesWide(head))
        wideNames.insert(head.back());
    } else if (inRecord.back() && namesWide(head) &&
               !hasAny(head, {"static", "friend", "#", "operator"})) {
      rewriter.replace(head.front().take_front(0),
                       "__attribute__((packed, aligned(4))) ");
    }
  }

  std::vector<StringRef> tokens;
  SourceRewriter rewriter;
  /// For each open brace, and first for the file.
  SmallVector<bool> inRecord = {false};
  StringSet<> wideNames = {"double", "int64_t", "uint64_t", "int64", "uint64"};
};

} // namespace

std::string alignWideMembers(StringRef source) {
  return MemberAligner(source).run();
}

} // namespace tileproof
