#include "Exec/Kernel/NarrowLongs.h"

#include "Exec/Kernel/Prelude.h"
#include "Exec/Kernel/SourceLines.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MemoryBuffer.h"

#include <set>

using namespace llvm;

namespace tileproof {
namespace {

bool isWordCharacter(char c) {
  return isAlnum(c) || c == '_' || c == '$' || !isASCII(c);
}

/// The length of the start of `rest`, up to and with the first `last` after
/// `from` that no backslash escapes. The end of a line ends it too.
size_t lengthUpTo(StringRef rest, size_t from, char last) {
  for (size_t i = from; i < rest.size(); ++i) {
    if (rest[i] == '\n')
      return i;
    if (rest[i] == last)
      return i + 1;
    if (rest[i] == '\\')
      i += rest.substr(i + 1).starts_with("\r\n") ? 2 : 1;
  }
  return rest.size();
}

size_t lengthThrough(StringRef rest, size_t from, StringRef last) {
  return std::min(rest.find(last, from), rest.size() - last.size()) +
         last.size();
}

/// Of a word, a number, a literal, a comment, "::", or else one character.
size_t tokenLength(StringRef rest) {
  if (rest.starts_with("//"))
    return lengthUpTo(rest, 2, '\n');
  if (rest.starts_with("/*"))
    return lengthThrough(rest, 2, "*/");
  if (rest[0] == '"' || rest[0] == '\'')
    return lengthUpTo(rest, 1, rest[0]);
  if (isDigit(rest[0]))
    return rest
        .take_while(
            [](char c) { return isWordCharacter(c) || c == '.' || c == '\''; })
        .size();
  StringRef word = rest.take_while(isWordCharacter);
  if (StringRef after = rest.substr(word.size());
      word.size() <= 3 && word.ends_with('R') && after.consume_front("\"") &&
      after.contains('('))
    return lengthThrough(rest, word.size(),
                         cat(")", after.split('(').first, "\""));
  for (StringRef sign : {"::", "\\\n", "\\\r\n"})
    if (rest.starts_with(sign))
      return sign.size();
  return std::max<size_t>(word.size(), 1);
}

/// Without blanks and comments, but with the ends of directives.
std::vector<StringRef> tokenize(StringRef rest) {
  std::vector<StringRef> tokens;
  bool inDirective = false;
  rest.consume_front("\xEF\xBB\xBF");
  while (!rest.empty()) {
    StringRef token = rest.take_front(tokenLength(rest));
    if (token == "include" && !tokens.empty() && tokens.back() == "#")
      token = rest.take_front(lengthUpTo(rest, 0, '>'));
    rest = rest.drop_front(token.size());
    inDirective |= token == "#";
    if (token == "\n"
            ? std::exchange(inDirective, false)
            : !isSpace(token[0]) && token[0] != '\\' &&
                  !token.starts_with("//") && !token.starts_with("/*"))
      tokens.push_back(token);
  }
  return tokens;
}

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

/// Such as v16int32 or v32accfloat.
bool isNativeVector(StringRef name) {
  unsigned lanes = 0;
  return name.consume_front("v") && !name.consumeInteger(10, lanes) &&
         is_contained({"int", "uint", "acc", "float", "bfloat", "accfloat"},
                      name.rtrim("0123456789"));
}

class LongNarrower {
public:
  explicit LongNarrower(StringRef source)
      : source(source), tokens(tokenize(source)), copied(source.begin()) {}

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
      else if (isNativeVector(tokens[i]))
        i += spellZeroVector(ArrayRef(tokens).slice(i));
      else
        narrowLibraryName(i);
    }
    result.text.append(copied, source.end());
    return std::move(result);
  }

private:
  /// Keeps the later columns, where the new text is no longer than the old.
  void replace(StringRef old, StringRef text, bool counts = true) {
    if (counts && result.firstLine == 0)
      result.firstLine = std::count(source.begin(), old.begin(), '\n') + 1;
    result.text.append(copied, old.begin()).append(text);
    result.text.append(old.size() - std::min(old.size(), text.size()), ' ');
    copied = old.end();
  }

  size_t narrowSpecifiers(ArrayRef<StringRef> words) {
    auto longs = count(words, "long");
    result.namesInt64 |= longs > 1;
    if (longs == 1 && !is_contained(words, "double"))
      replace(*find(words, "long"), is_contained(words, "int") ? "" : "int");
    return words.size();
  }

  /// Peano's native vectors are built-in types, which `{}` and `{0}` clear.
  /// Here they are the API's classes, whose lanes start undefined. Gives the
  /// number of tokens after the type that are done with.
  size_t spellZeroVector(ArrayRef<StringRef> rest) {
    size_t next = 1;
    auto skip = [&](auto isWanted) {
      bool found = next < rest.size() && isWanted(rest[next]);
      next += found ? 1 : 0;
      return found;
    };
    auto is = [](StringRef text) {
      return [text](StringRef token) { return token == text; };
    };
    if (skip([](StringRef token) { return isWordCharacter(token[0]); }))
      skip(is("="));
    if (!skip(is("{")))
      return 0;
    StringRef inside =
        skip(is("0")) ? rest[next - 1] : rest[next - 1].substr(1);
    if (!skip(is("}")))
      return 0;
    replace(inside, cat("null_", rest[0], "()"));
    return next - 1;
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
  const char *copied;
  NarrowedText result;
};

/// The kernel's own files, as far as they are known.
struct OwnFiles {
  /// True if the compiler is now to see other text.
  bool add(ArrayRef<std::string> paths, StringRef headers) {
    size_t before = texts.size();
    for (const std::string &path : paths) {
      if (!isOwnFile(path, headers) || !seen.insert(path).second)
        continue;
      auto file = MemoryBuffer::getFile(path);
      if (!file)
        continue;
      NarrowedText narrowed = narrowLongs((*file)->getBuffer());
      namesInt64 |= narrowed.namesInt64;
      if (narrowed.firstLine > 0 && firstPlace.empty())
        firstPlace = cat(path, ":", narrowed.firstLine);
      if (narrowed.text != (*file)->getBuffer())
        pending.emplace(path, std::move(narrowed.text));
    }
    if (!firstPlace.empty())
      texts.merge(pending);
    return texts.size() > before;
  }

  std::set<std::string> seen;
  /// Changed, but with nothing that calls for narrowing so far.
  std::map<std::string, std::string> pending;
  std::map<std::string, std::string> texts;
  std::string firstPlace;
  bool namesInt64 = false;
};

StringRef firstErrorIn(StringRef log) {
  for (StringRef line : split(log, '\n'))
    if (line.contains("error: "))
      return line;
  return log.split('\n').first;
}

} // namespace

NarrowedText narrowLongs(StringRef source) {
  return LongNarrower(source).run();
}

Expected<NarrowedOutput> runNarrowed(const ClangCommand &command,
                                     const std::string &source,
                                     const std::string &headers) {
  OwnFiles own;
  own.add(source, headers);
  Expected<ClangOutput> output =
      runWithPrelude(command.reading(own.texts), headers);
  while (output && own.add(output->inputs, headers))
    output = runWithPrelude(command.reading(own.texts), headers);
  if (output)
    return NarrowedOutput{std::move(*output), !own.texts.empty(),
                          own.namesInt64 && own.pending.empty()};
  if (own.texts.empty())
    return output.takeError();

  std::string log = toString(output.takeError());
  output = runWithPrelude(command, headers);
  if (!output)
    return output.takeError();
  output->diagnostics +=
      cat(own.firstPlace,
          ": warning: 'long' and 'size_t' have 64 bits in this kernel, not the "
          "chip's 32, so a value that leaves 32 bits will differ\n",
          own.firstPlace, ": note: with 32 bits: ", firstErrorIn(log), "\n");
  return NarrowedOutput{std::move(*output)};
}

} // namespace tileproof
