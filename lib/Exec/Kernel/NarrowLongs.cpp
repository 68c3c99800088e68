#include "Exec/Kernel/NarrowLongs.h"

#include "Exec/Kernel/SourceTokens.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace tileproof {
namespace {

bool isSpecifier(StringRef token) {
  return is_contained({"long", "int", "double", "signed", "unsigned", "const",
                       "volatile", "static", "constexpr", "typedef"},
                      token);
}

/// What stands for a name of the C library; empty if it stays.
StringRef narrowName(StringRef name) {
  return StringSwitch<StringRef>(name)
      .Cases({"size_t", "uintptr_t"}, "unsigned")
      .Cases({"ssize_t", "ptrdiff_t", "intptr_t"}, "int")
      .Cases({"LONG_MAX", "PTRDIFF_MAX"}, "__INT_MAX__")
      .Cases({"LONG_MIN", "PTRDIFF_MIN"}, "(-__INT_MAX__ - 1)")
      .Cases({"ULONG_MAX", "SIZE_MAX"}, "0xffffffffu")
      .Default("");
}

class LongNarrower {
public:
  explicit LongNarrower(StringRef source)
      : source(source), tokens(tokenizeSource(source)), rewriter(source) {}

  NarrowedText run() {
    for (size_t i = 0; i < tokens.size(); ++i) {
      result.namesInt64 |=
          tokens[i].ends_with("int64_t") || tokens[i].ends_with("int64");
      if (isSpecifier(tokens[i]))
        i += narrowSpecifiers(
                 ArrayRef(tokens).slice(i).take_while(isSpecifier)) -
             1;
      else if (isDigit(tokens[i][0]))
        narrowLiteral(tokens[i]);
      else
        narrowLibraryName(i);
    }
    result.text = rewriter.result();
    return std::move(result);
  }

private:
  void replace(StringRef old, StringRef text, bool counts = true) {
    if (counts && result.firstLine == 0)
      result.firstLine = std::count(source.begin(), old.begin(), '\n') + 1;
    rewriter.replace(old, text);
  }

  size_t narrowSpecifiers(ArrayRef<StringRef> words) {
    auto longs = count(words, "long");
    result.namesInt64 |= longs > 1;
    if (longs == 1 && !is_contained(words, "double"))
      replace(*find(words, "long"), is_contained(words, "int") ? "" : "int");
    return words.size();
  }

  void narrowLiteral(StringRef number) {
    StringRef suffix = number.substr(number.rtrim("uUlL").size());
    bool isFloat = number.find_first_of(number.starts_with_insensitive("0x")
                                            ? "pP"
                                            : ".eE") != StringRef::npos;
    if (suffix.count('l') + suffix.count('L') == 1 && !isFloat)
      replace(suffix, suffix.trim("lL"));
  }

  void narrowLibraryName(size_t index) {
    StringRef name = tokens[index];
    if (narrowName(name).empty())
      return;
    size_t first = index;
    auto follows = [&](StringRef token) {
      return first > 0 && tokens[first - 1] == token;
    };
    first -= follows("::") ? 1 : 0;
    first -= follows("std") ? 1 : 0;
    if (follows("using"))
      return;
    for (; first < index; ++first)
      replace(tokens[first], "", /*counts=*/false);
    // These hold the host's pointers. They are narrowed only beside other
    // types, so that an address which could reach one of those is an error.
    replace(name, narrowName(name), /*counts=*/!name.ends_with("intptr_t"));
  }

  StringRef source;
  std::vector<StringRef> tokens;
  SourceRewriter rewriter;
  NarrowedText result;
};

} // namespace

NarrowedText narrowLongs(StringRef source) {
  return LongNarrower(source).run();
}

} // namespace tileproof
